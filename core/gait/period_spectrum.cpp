#include "core/gait/period_spectrum.h"

#include <algorithm>
#include <bit>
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

// For each lag, the mean squared difference between the motion and itself that much later, over the
// mean of that at all shorter lags: the measure of de Cheveigné and Kawahara's YIN, summed over the
// joints. It is 0 at a period and about 1 for noise, and pauses and drift hardly move it.
std::vector<double> mismatch_by_lag(Poses poses) {
  poses.centre();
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

std::optional<double> rough_period(const Motion& motion) {
  const std::vector<double> mismatch = mismatch_by_lag(motion.evenly(motion.step()));
  const double best = std::ranges::min(mismatch);
  if (best > 0.8) return std::nullopt;
  // Every multiple of the period fits too, so take the first dip that is nearly as deep.
  const double enough = best + std::min(0.015 + best / 4, (1 - best) / 4);
  const auto first = std::ranges::find_if(mismatch, [&](double value) { return value <= enough; });
  const auto reach = std::min((first - mismatch.begin()) / 3 + 1, mismatch.end() - first);
  const auto dip = std::min_element(first, first + reach);
  if (dip + 1 == mismatch.end()) return std::nullopt;  // still falling
  return static_cast<double>(dip - mismatch.begin()) * motion.step() / lags_per_row;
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

  // A gait may lack a harmonic or three; after more in a row that drown in noise, so do the rest.
  int last = 1;
  for (int k = 2; k < harmonics && k <= last + 4; ++k) {
    if (signal[k] > 4 * noise[k]) last = k;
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
