#include "core/gait/period_spectrum.h"

#include <algorithm>
#include <bit>
#include <cmath>
#include <complex>

#include <unsupported/Eigen/FFT>

namespace gaitsmith {
namespace {

using Spectrum = std::vector<std::complex<double>>;

constexpr int lags_per_row = 4;
constexpr double longest_lag = 0.56;  // as a share of the recording

class Fourier {
 public:
  Fourier() { fft_.SetFlag(Eigen::FFT<double>::HalfSpectrum); }

  // Of one joint, padded with zeros to `size`.
  const Spectrum& forward(const Poses& poses, int joint, int size) {
    values_.assign(size, 0);
    for (int i = 0, count = poses.moments(); i < count; ++i) values_[i] = poses[i][joint];
    spectrum_.resize(size / 2 + 1);
    fft_.fwd(spectrum_.data(), values_.data(), size);
    return spectrum_;
  }

  const std::vector<double>& inverse(const Spectrum& spectrum) {
    values_.resize(2 * (spectrum.size() - 1));
    fft_.inv(values_.data(), spectrum.data(), std::ssize(values_));
    return values_;
  }

 private:
  Eigen::FFT<double> fft_;
  std::vector<double> values_;
  Spectrum spectrum_;
};

// Centred, and scaled so that a joint counts by its amplitude and not by the square of it: a small
// slow joint then still tells, and the noise of a still one does not.
Poses balanced(Poses poses) {
  poses.centre();
  const int rows = poses.moments();
  std::vector<double> scales(poses.joints);
  for (int i = 0; i < rows; ++i) {
    for (int j = 0; j < poses.joints; ++j) scales[j] += poses[i][j] * poses[i][j];
  }
  for (double& scale : scales) scale = scale > 0 ? std::pow(scale, -0.25) : 0;
  for (int i = 0; i < rows; ++i) {
    for (int j = 0; j < poses.joints; ++j) poses[i][j] *= scales[j];
  }
  return poses;
}

// For each lag, the mean squared difference between the motion and itself that much later, over the
// mean of that at all shorter lags: the measure of de Cheveigné and Kawahara's YIN, summed over the
// joints. It is 0 at a period and about 1 for noise, and pauses and drift hardly move it.
std::vector<double> mismatch_by_lag(const Poses& poses) {
  const int rows = poses.moments();
  const int size = static_cast<int>(std::bit_ceil(static_cast<unsigned>(rows * 1.6)));
  Fourier fourier;
  Spectrum power(lags_per_row * size / 2 + 1);  // the zeros interpolate between whole rows
  for (int j = 0; j < poses.joints; ++j) {
    const Spectrum& spectrum = fourier.forward(poses, j, size);
    for (int k = 0; k <= size / 2; ++k) power[k] += std::norm(spectrum[k]);
  }
  power[size / 2] /= 2;
  const std::vector<double>& products = fourier.inverse(power);

  std::vector<double> energy{0};  // of the rows before each
  for (int i = 0; i < rows; ++i) energy.push_back(energy.back() + dot(poses[i], poses[i]));
  const auto overlap = [&](int shift) {
    return energy[rows - shift] + energy[rows] - energy[shift];
  };

  std::vector<double> mismatch(static_cast<int>(longest_lag * rows * lags_per_row), 1);
  double sum = 0;
  for (int lag = 1; lag < std::ssize(mismatch); ++lag) {
    const int whole = lag / lags_per_row;
    const double shift = static_cast<double>(lag) / lags_per_row;
    const double squares = std::lerp(overlap(whole), overlap(whole + 1), shift - whole);
    const double difference =
        std::max(0.0, squares - 2 * lags_per_row * products[lag]) / (rows - shift);
    sum += difference;
    if (shift >= 2 && sum > 0) mismatch[lag] = difference * lag / sum;
  }
  return mismatch;
}

}  // namespace

std::vector<double> rough_periods(const Motion& motion) {
  constexpr double loose = 0.8;
  const std::vector<double> mismatch = mismatch_by_lag(balanced(motion.evenly(motion.step())));
  const auto first_dip_under = [&](double level) {
    const auto first = std::ranges::find_if(mismatch, [&](double value) { return value <= level; });
    const auto reach = std::min((first - mismatch.begin()) / 2 + 1, mismatch.end() - first);
    const auto lag = std::min_element(first, first + reach) - mismatch.begin();
    const bool still_falling = lag + 1 >= std::ssize(mismatch);
    return still_falling ? 0 : static_cast<double>(lag) * motion.step() / lags_per_row;
  };
  const double best = std::ranges::min(mismatch);
  if (best > loose) return {};
  // Every multiple of the period fits too, so take the first dip that is nearly as deep.
  const double close = first_dip_under(best + std::min(0.015 + best / 4, (1 - best) / 4));
  const double early = first_dip_under(loose);
  std::vector<double> periods;
  if (close > 0) periods.push_back(close);
  if (early > 0 && (close == 0 || 2.5 * early < close)) periods.push_back(early);
  return periods;
}

Poses steady_mean(const std::vector<Poses>& cycles) {
  const int size = cycles[0].moments();
  const int joints = cycles[0].joints;
  const int harmonics = size / 2 + 1;
  const auto count = static_cast<double>(cycles.size());

  // Each harmonic's mean, and the variance of that mean.
  Fourier fourier;
  std::vector<Spectrum> means(joints, Spectrum(harmonics));
  std::vector<std::vector<double>> doubts(joints, std::vector<double>(harmonics));
  for (const Poses& cycle : cycles) {
    for (int j = 0; j < joints; ++j) {
      const Spectrum& spectrum = fourier.forward(cycle, j, size);
      for (int k = 0; k < harmonics; ++k) {
        means[j][k] += spectrum[k] / count;
        doubts[j][k] += std::norm(spectrum[k]) / count;
      }
    }
  }
  std::vector<double> signal(harmonics), noise(harmonics);
  for (int j = 0; j < joints; ++j) {
    for (int k = 0; k < harmonics; ++k) {
      doubts[j][k] = std::max(0.0, doubts[j][k] - std::norm(means[j][k])) / (count - 1);
      signal[k] += std::norm(means[j][k]);
      noise[k] += doubts[j][k];
    }
  }

  // A gait may lack a harmonic or three; after more in a row that drown in noise, so do the rest,
  // unless one stands out as noise would once in 10,000 times (by the F distribution).
  const double beyond_doubt = (count - 1) * (std::pow(1e4, 1 / (count - 1)) - 1);
  int last = 1;
  for (int k = 2; k < harmonics; ++k) {
    if (signal[k] > (k <= last + 4 ? 4 : beyond_doubt) * noise[k]) last = k;
  }
  Poses mean(size, joints);
  for (int j = 0; j < joints; ++j) {
    for (int k = 1; k < harmonics; ++k) {
      const double power = std::norm(means[j][k]);
      means[j][k] *= k <= last && power > doubts[j][k] ? 1 - doubts[j][k] / power : 0;  // Wiener
    }
    const std::vector<double>& angles = fourier.inverse(means[j]);
    for (int i = 0; i < size; ++i) mean[i][j] = angles[i];
  }
  return mean;
}

}  // namespace gaitsmith
