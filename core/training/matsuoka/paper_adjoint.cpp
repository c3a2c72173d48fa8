#include "core/training/matsuoka/paper_adjoint.h"

#include <algorithm>
#include <array>

#include <Eigen/Core>
#include <experimental/simd>

namespace gaitsmith {
namespace {

namespace simd = std::experimental;
using Pack = simd::native_simd<float>;
using Matrix = Eigen::MatrixXf;
using MatrixView = Eigen::Map<const Matrix>;
constexpr int lanes = Pack::size();

Pack load(const float* first) { return {first, simd::element_aligned}; }
int packs_for(int neurons) { return (neurons + lanes - 1) / lanes; }

// The derivative of the loss by a state. Lanes past the last neuron stay zero.
struct Costate {
  std::vector<Pack> u, v;

  explicit Costate(int packs) : u(packs, 0), v(packs, 0) {}
};

// The transpose of the Jacobian of eqs. 1-5, and the sums from which the derivatives by the shared
// parameters follow.
class Adjoint {
 public:
  explicit Adjoint(const MatsuokaNetwork& network)
      : neurons_(2 * network.units()),
        packs_(packs_for(neurons_)),
        rise_(static_cast<float>(1 / network.rise_time)),
        adaptation_(static_cast<float>(1 / network.adaptation_time)),
        beta_(static_cast<float>(network.adaptation_gain)),
        inhibition_(packs_ * neurons_, 0) {
    const auto connect = [&](int i, int j, double weight) {
      inhibition_[i / lanes * neurons_ + j][i % lanes] += static_cast<float>(weight);
      inhibition_[j / lanes * neurons_ + i][j % lanes] += static_cast<float>(weight);
    };
    const int units = network.units();
    for (int i = 0; i < units; ++i) connect(i, units + i, network.mutual_inhibition);
    for (const auto& [first, second, weight] : network.couplings) {
      connect(first, second, weight);
      connect(units + first, units + second, weight);
    }
  }

  // Takes `by_end`, the derivative by something + h * rates(state), back to one by `state`.
  void pull(const float* state, float h, const Costate& by_end, Costate& by_state, float* firing,
            float* by_drive) {
    for (int p = 0; p < packs_; ++p) {
      (h * rise_ * by_end.u[p]).copy_to(by_drive + p * lanes, simd::element_aligned);
    }
    for (int p = 0; p < packs_; ++p) {
      const Pack* const weights = &inhibition_[p * neurons_];
      Pack even = 0;  // two sums, since each addition waits for the one before
      Pack odd = 0;
      for (int j = 0; j < neurons_; j += 2) {
        even += weights[j] * by_drive[j];
        odd += weights[j + 1] * by_drive[j + 1];
      }
      const Pack u = load(state + p * lanes);
      const Pack v = load(state + neurons_ + p * lanes);
      const Pack drive = load(by_drive + p * lanes);
      const Pack fatigue = h * adaptation_ * by_end.v[p];
      Pack g = 0;
      Pack through_rectifier = 0;
      where(u > 0, g) = u;
      where(u > 0, through_rectifier) = fatigue - (even + odd);
      g.copy_to(firing + p * lanes, simd::element_aligned);
      by_state.u[p] = through_rectifier - drive;
      by_state.v[p] = -beta_ * drive - fatigue;
      leak_sum += drive * (1 - u);
      beta_sum -= drive * v;
      adaptation_sum += fatigue * (g - v);
    }
  }

  Pack leak_sum = 0;
  Pack beta_sum = 0;
  Pack adaptation_sum = 0;

 private:
  int neurons_;
  int packs_;
  float rise_;
  float adaptation_;
  float beta_;
  std::vector<Pack> inhibition_;  // the symmetric matrix A of eq. 12, in bands of rows
};

// `by_inhibition` is the derivative by each entry of A.
void fill_in_dynamics(MatsuokaNetwork& gradient, const MatsuokaNetwork& network,
                      const Adjoint& adjoint, const Matrix& by_inhibition) {
  const auto both_ways = [&](int i, int j) { return by_inhibition(i, j) + by_inhibition(j, i); };
  const int units = network.units();
  gradient.adaptation_gain = simd::reduce(adjoint.beta_sum);
  for (int i = 0; i < units; ++i) gradient.mutual_inhibition += both_ways(i, units + i);

  // 1 / Tr multiplies every term of eq. 1, so its derivative is made of theirs.
  double by_log_rate = simd::reduce(adjoint.leak_sum) +
                       network.adaptation_gain * gradient.adaptation_gain +
                       network.mutual_inhibition * gradient.mutual_inhibition;
  for (const auto& [first, second, weight] : network.couplings) {
    const double by_weight = both_ways(first, second) + both_ways(units + first, units + second);
    gradient.couplings.push_back({first, second, by_weight});
    by_log_rate += weight * by_weight;
  }
  gradient.rise_time = -by_log_rate / network.rise_time;
  gradient.adaptation_time = -simd::reduce(adjoint.adaptation_sum) / network.adaptation_time;
}

}  // namespace

std::span<const float> MatsuokaTape::forward(const MatsuokaNetwork& network, int ignored,
                                             int steps) {
  ignored_ = ignored;
  steps_ = steps;
  runtime::Matsuoka sizes = runtime_sizes(network);
  sizes.substeps = 1;  // each is kept
  const std::vector<float> table = runtime_table(network);
  const int size = sizes.states();
  constexpr std::array<float, 2> inputs{1, 1};
  // The last pack of the last state reads on past its end.
  states_.resize((2 * (ignored + steps) * network.substeps + 1) * size + lanes);
  outputs_.resize(steps * sizes.outputs);

  std::vector<float> state(network.start.begin(), network.start.end());
  std::vector<float> scratch(2 * size);
  const auto middle = std::span(scratch).last(size);
  auto kept = std::ranges::copy(state, states_.begin()).out;
  for (int step = -ignored; step < steps; ++step) {
    for (int substep = 0; substep < network.substeps; ++substep) {
      sizes.advance(table.data(), state.data(), inputs.data(), scratch.data());
      kept = std::ranges::copy(state, std::ranges::copy(middle, kept).out).out;
    }
    if (step >= 0) sizes.read_out(table.data(), state.data(), &outputs_[step * sizes.outputs]);
  }
  return outputs_;
}

MatsuokaNetwork MatsuokaTape::backward(const MatsuokaNetwork& network,
                                       std::span<const float> by_outputs) {
  const int neurons = 2 * network.units();
  const int size = 2 * neurons;
  const int packs = packs_for(neurons);
  const int padded = packs * lanes;
  const int outputs = static_cast<int>(network.bias.size());
  const int per_step = 2 * network.substeps;  // evaluations of the rates
  const int evaluations = (ignored_ + steps_) * per_step;

  // Eq. 6.
  MatsuokaNetwork gradient;
  const Matrix by_y = MatrixView(by_outputs.data(), outputs, steps_);
  const Matrix u = Eigen::Map<const Matrix, 0, Eigen::OuterStride<>>(
      &states_[(ignored_ + 1) * per_step * size], neurons, steps_,
      Eigen::OuterStride<>(per_step * size));
  const Matrix by_readout = u * by_y.transpose();
  const Eigen::VectorXf by_bias = by_y.rowwise().sum();
  gradient.readout.assign(by_readout.data(), by_readout.data() + by_readout.size());
  gradient.bias.assign(by_bias.begin(), by_bias.end());
  Matrix readout = Matrix::Zero(padded, outputs);
  readout.topRows(neurons) =
      Eigen::Map<const Eigen::MatrixXd>(network.readout.data(), neurons, outputs).cast<float>();
  const Matrix by_u = readout * by_y;

  // The midpoint rule, from the last substep to the first.
  firing_.resize(evaluations * padded);
  by_drive_.resize(evaluations * padded);
  Adjoint adjoint(network);
  Costate by_state(packs);
  Costate by_middle(packs);
  Costate through_middle(packs);
  const auto h = static_cast<float>(network.step / network.substeps);
  for (int end = evaluations; end > 0; end -= 2) {
    if (const int step = end / per_step - ignored_ - 1; step >= 0 && end % per_step == 0) {
      for (int p = 0; p < packs; ++p) by_state.u[p] += load(&by_u(p * lanes, step));
    }
    const auto pull = [&](int at, float time, const Costate& from, Costate& to) {
      adjoint.pull(&states_[at * size], time, from, to, &firing_[at * padded],
                   &by_drive_[at * padded]);
    };
    pull(end - 1, h, by_state, by_middle);
    pull(end - 2, h / 2, by_middle, through_middle);
    for (int p = 0; p < packs; ++p) {
      by_state.u[p] += by_middle.u[p] + through_middle.u[p];
      by_state.v[p] += by_middle.v[p] + through_middle.v[p];
    }
  }

  const Matrix by_inhibition =
      -MatrixView(by_drive_.data(), padded, evaluations) *
      MatrixView(firing_.data(), padded, evaluations).topRows(neurons).transpose();
  fill_in_dynamics(gradient, network, adjoint, by_inhibition);
  return gradient;
}

}  // namespace gaitsmith
