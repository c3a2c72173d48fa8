#include <algorithm>
#include <array>
#include <cmath>
#include <complex>

#include <Eigen/Cholesky>

#include "core/robot/kinematics.h"
#include "core/runtime/sine_net.h"
#include "core/training/sine_net/search_space.h"

namespace gaitsmith {
namespace {

using Eigen::MatrixXd;
using Eigen::VectorXd;
using Runtime = runtime::SineNet;

constexpr int no_sensor = -1;
constexpr int harmonics = 4;              // counting the constant
constexpr double lowest_frequency = 0.9;  // Hz; any slower, and a foot lifts too seldom
enum Axis { forwards, outwards, upwards };

// sensor * cos(harmonic * angle - lag), where the angle goes round once in a cycle.
struct Wave {
  int sensor;
  int harmonic;
  double lag;
};

// To first order in the sensors, any output is a sum of waves. These are its coefficients.
VectorXd spectrum_of(const Wave& wave) {
  VectorXd spectrum = VectorXd::Zero(2 * harmonics * (Runtime::yaw + 2));
  const int at = 2 * (harmonics * (wave.sensor + 1) + wave.harmonic);
  spectrum[at] = std::cos(wave.lag);
  spectrum[at + 1] = wave.harmonic > 0 ? std::sin(wave.lag) : 0;
  return spectrum;
}

// Has a row for each output: its weight on each neuron, and then its bias.
MatrixXd readout_of(const SineWeights& weights) {
  const Eigen::Index outputs = std::ssize(weights.bias);
  MatrixXd readout(outputs, weights.neurons.size() + 1);
  for (int n = 0; n < readout.cols() - 1; ++n) {
    readout.col(n) = VectorXd::Map(weights.neurons[n].readout.data(), outputs);
  }
  readout.rightCols<1>() = VectorXd::Map(weights.bias.data(), outputs);
  return readout;
}

void set_readout(SineWeights& weights, const MatrixXd& unbounded) {
  const MatrixXd readout = unbounded.cwiseMax(-SineWeights::largest).cwiseMin(SineWeights::largest);
  for (int n = 0; n < readout.cols(); ++n) {
    (n < readout.cols() - 1 ? weights.neurons[n].readout : weights.bias)
        .assign_range(readout.col(n));
  }
}

// Translates between the motions of feet and the readout.
class FootMotions {
 public:
  FootMotions(const Robot& robot, const SineWeights& weights)
      : robot_(robot), readout_(readout_of(weights)) {
    spectra_.resize(spectrum_of({}).size(), readout_.cols());
    for (int n = 0; n < std::ssize(weights.neurons); ++n) {
      const SineNeuron& neuron = weights.neurons[n];
      const auto harmonic = static_cast<int>(neuron.multiple);
      spectra_.col(n) = spectrum_of({no_sensor, harmonic, pi / 2 - neuron.phase});
      for (int i = 0; i < weights.sensors(); ++i) {
        spectra_.col(n) += neuron.sensing[i] * spectrum_of({i, harmonic, -neuron.phase});
      }
    }
    spectra_.rightCols<1>() = spectrum_of({no_sensor, 0, 0});
    to_neurons_ = damped_inverse(spectra_, 1e-6);

    for (int leg = 0; leg < std::ssize(robot.legs); ++leg) {
      jacobians_.push_back(jacobian_of(leg));
      to_joints_.push_back(damped_inverse(jacobians_.back(), 0.03));
    }
  }

  double side(int leg) const { return robot_.legs[leg].is_left() ? 1 : -1; }

  // The foot's motion at the rhythm's own frequency: its size in leg lengths, and its lag.
  std::complex<double> swing(int leg, Axis axis) const {
    const VectorXd neurons = readout_.transpose() * VectorXd(jacobians_[leg].row(axis));
    const VectorXd spectrum = spectra_ * neurons;
    return {spectrum.dot(spectrum_of({no_sensor, 1, 0})),
            spectrum.dot(spectrum_of({no_sensor, 1, pi / 2}))};
  }

  // The change of the readout that moves a foot by that wave, in leg lengths. It is zero if the leg
  // cannot move that way, or the network lacks the neurons.
  MatrixXd change(int leg, Axis axis, const Wave& wave) const {
    const VectorXd joints = to_joints_[leg].col(axis);
    const VectorXd neurons = to_neurons_ * spectrum_of(wave);
    const bool possible =
        jacobians_[leg].row(axis).dot(joints) > 0.1 && VectorXd(spectra_ * neurons).norm() > 0.3;
    return (possible ? 1.0 : 0.0) * joints * neurons.transpose();
  }

 private:
  static MatrixXd damped_inverse(const MatrixXd& matrix, double damping) {
    MatrixXd gram = matrix * matrix.transpose();
    gram.diagonal().array() += damping * damping;
    return MatrixXd(gram.ldlt().solve(matrix)).transpose();
  }

  // Of the standing robot's foot, by every joint.
  MatrixXd jacobian_of(int leg) const {
    const Posture posture = posture_of(robot_, robot_.standing_angles());
    const Leg& limb = robot_.legs[leg];
    MatrixXd jacobian = MatrixXd::Zero(3, readout_.rows());
    for (int j = robot_.first_joint(leg); const Joint& joint : limb.joints) {
      const Eigen::Isometry3d& frame = posture.links[j];
      const Eigen::Vector3d axis = frame.linear() * to_eigen(joint.axis);
      jacobian.block<3, 1>(0, j++) =
          axis.cross(posture.feet[leg] - frame.translation()) / limb.length();
    }
    jacobian.row(outwards) *= side(leg);
    return jacobian;
  }

  const Robot& robot_;
  MatrixXd readout_;
  MatrixXd spectra_;  // one column for each neuron, and one for the bias
  MatrixXd to_neurons_;
  std::vector<MatrixXd> jacobians_, to_joints_;
};

// A kind of motion to try, and a first step in it along each axis: leg lengths for each unit of the
// sensor.
struct Trait {
  int sensor;
  int harmonic;
  std::array<double, 3> steps;
};

const std::array traits{
    Trait{no_sensor, 0, {0.04, 0.02, 0.025}},    Trait{no_sensor, 1, {0.03, 0.01, 0.02}},
    Trait{no_sensor, 2, {0.015, 0, 0.01}},       Trait{Runtime::yaw, 1, {0.06, 0, 0}},
    Trait{Runtime::roll, 0, {0.05, 0, 0.08}},    Trait{Runtime::pitch, 0, {0.08, 0, 0.08}},
    Trait{Runtime::roll_rate, 0, {0, 0, 0.016}}, Trait{Runtime::pitch_rate, 0, {0.016, 0, 0.016}},
    Trait{Runtime::roll, 1, {0, 0, 0.04}},       Trait{Runtime::pitch, 1, {0, 0, 0.04}},
};

// In a mirror these sensors change their sign.
bool is_handed(int sensor) {
  return sensor == Runtime::roll || sensor == Runtime::roll_rate || sensor == Runtime::yaw;
}

// Changes of the readout. The rows of legs move in modes: all alike, front against back, and so on.
std::vector<MatrixXd> directions_for(const Robot& robot, const SineWeights& origin,
                                     bool with_sensors) {
  const FootMotions motions(robot, origin);
  const auto legs = static_cast<int>(robot.legs.size());
  int rows = 0;
  bool stands = true;
  std::vector<double> peaks;  // the angle at which each foot is highest
  for (int leg = 0; leg < legs; ++leg) {
    rows = std::max(rows, robot.row_of(leg) + 1);
    const std::complex<double> lift = motions.swing(leg, upwards);
    const bool lifts = std::abs(lift) > 1e-3;
    stands = stands && !lifts;
    peaks.push_back(lifts ? std::arg(lift) : (robot.legs[leg].is_left() ? 0 : pi));
  }

  std::vector<MatrixXd> directions;
  const auto add = [&](const Trait& trait, Axis axis, double lag, int mode) {
    MatrixXd direction = MatrixXd::Zero(origin.bias.size(), origin.neurons.size() + 1);
    for (int leg = 0; leg < legs; ++leg) {
      const Wave wave{trait.sensor, trait.harmonic, lag + trait.harmonic * peaks[leg]};
      direction += std::cos(pi * mode * (robot.row_of(leg) + 0.5) / rows) *
                   (is_handed(trait.sensor) ? motions.side(leg) : 1) *
                   motions.change(leg, axis, wave);
    }
    // Once the legs have their phases, what is good for one row is mostly good for all.
    direction *= trait.steps[axis] * (mode > 0 && stands ? std::numbers::sqrt2 : 1);
    if (direction.norm() > 1e-9) directions.push_back(std::move(direction));
  };
  for (const Trait& trait : traits) {
    if (trait.sensor != no_sensor && !with_sensors) continue;
    for (const Axis axis : {forwards, outwards, upwards}) {
      for (int mode = 0; mode < rows; ++mode) {
        add(trait, axis, 0, mode);
        if (trait.harmonic > 0) add(trait, axis, pi / 2, mode);
      }
    }
  }
  return directions;
}

}  // namespace

SearchSpace foot_space(const Robot& robot, const SineWeights& origin, bool with_sensors,
                       double reach, double highest_frequency) {
  const std::vector<MatrixXd> directions = directions_for(robot, origin, with_sensors);
  const double first = std::clamp(origin.frequency, lowest_frequency, highest_frequency);
  const auto network_at = [=](std::span<const double> point) {
    SineWeights weights = origin;
    weights.frequency =
        std::clamp(first * std::exp(0.06 * reach * point[0]), lowest_frequency, highest_frequency);
    MatrixXd readout = readout_of(origin);
    for (std::size_t i = 0; i < directions.size(); ++i) {
      readout += reach * point[i + 1] * directions[i];
    }
    set_readout(weights, readout);
    return weights;
  };
  return {static_cast<int>(directions.size()) + 1, network_at};
}

void add_course_holding(const Robot& robot, SineWeights& weights) {
  constexpr double gain = 1;  // the stride's relative change for each radian off course
  const auto steers = [](const SineNeuron& neuron) {
    return neuron.sensing[Runtime::yaw] != 0 &&
           std::ranges::any_of(neuron.readout,
                               [](double weight) { return std::abs(weight) > 1e-6; });
  };
  if (!weights.has_yaw || std::ranges::any_of(weights.neurons, steers)) return;
  const FootMotions motions(robot, weights);
  MatrixXd readout = readout_of(weights);
  for (int leg = 0; leg < std::ssize(robot.legs); ++leg) {
    const std::complex<double> stride = motions.swing(leg, forwards);
    readout += gain * motions.side(leg) * std::abs(stride) *
               motions.change(leg, forwards, {Runtime::yaw, 1, std::arg(stride)});
  }
  set_readout(weights, readout);
}

}  // namespace gaitsmith
