#include "core/analysis/floquet.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <functional>
#include <limits>

#include <Eigen/Eigenvalues>

namespace gaitsmith {
namespace {

using Vector = Eigen::VectorXd;
using Matrix = Eigen::MatrixXd;

// Before the first attempt, and before a second for a cycle that attracts only weakly.
constexpr std::array relaxing_cycles{12, 500};
constexpr int newton_rounds = 8;
constexpr double closed_gap = 1e-6;  // of the distance that the state would cover in a period

// The field's solutions, by classical Runge-Kutta steps that never straddle a corner. The field is
// continuous there, so a tangent passes a corner unchanged.
class Flow {
 public:
  Flow(const VectorField& field, std::span<const double> inputs) : field_(field), inputs_(inputs) {
    for (int i = 0; i < field.dimension(); ++i) {
      if (field.switches_at_zero(i)) switching_.push_back(i);
    }
  }

  Vector rates(const Vector& state) const {
    Vector result(state.size());
    const auto size = static_cast<std::size_t>(state.size());
    field_.rates({state.data(), size}, inputs_, {result.data(), size});
    return result;
  }

  // Each state is moved away from zero, so that no difference reaches across a corner.
  Matrix jacobian(Vector state) const {
    const Vector here = rates(state);
    Matrix result(state.size(), state.size());
    for (int i = 0; i < state.size(); ++i) {
      const double value = state[i];
      state[i] += (value > 0 ? 1e-7 : -1e-7) * (1 + std::abs(value));
      result.col(i) = (rates(state) - here) / (state[i] - value);
      state[i] = value;
    }
    return result;
  }

  Vector step(const Vector& state, double h) const {
    const Vector a = rates(state);
    const Vector b = rates(state + h / 2 * a);
    const Vector c = rates(state + h / 2 * b);
    const Vector d = rates(state + h * c);
    return state + h / 6 * (a + 2 * (b + c) + d);
  }

  // Moves the state on, and returns the derivative of its end by its beginning.
  Matrix follow(Vector& state, double seconds, double longest, const std::stop_token& stop) const {
    Matrix tangents = Matrix::Identity(state.size(), state.size());
    Matrix term;
    for (double left = seconds; left > 0 && !stop.stop_requested();) {
      const double h = step_to_corner(state, std::min(left, longest));
      // exp(h J) with J from mid-step: of fourth order where the field is linear between corners,
      // and of second order otherwise.
      const Matrix change = h * jacobian(step(state, h / 2));
      term = tangents;
      for (int order = 1; order <= 4; ++order) {
        term = (change * term).eval() / order;
        tangents += term;
      }
      state = step(state, h);
      left -= h;
    }
    return tangents;
  }

 private:
  // Just past the first corner, or `h` if there is none that soon.
  double step_to_corner(const Vector& state, double h) const {
    const auto crosses = [&](double tried) {
      const Vector next = step(state, tried);
      return std::ranges::any_of(switching_, [&](int i) {
        return (state[i] > 0) != (next[i] > 0) && std::abs(next[i]) > 1e-12;
      });
    };
    if (!crosses(h)) return h;
    double before = 0;
    for (int halving = 0; halving < 20; ++halving) {
      const double middle = (before + h) / 2;
      (crosses(middle) ? h : before) = middle;
    }
    return h;
  }

  const VectorField& field_;
  std::span<const double> inputs_;
  std::vector<int> switching_;
};

// When the flow comes nearest to `start` again, between 0.6 and 1.5 rough periods on.
double return_time(const Flow& flow, const Vector& start, double h, int steps_per_cycle) {
  Vector state = start;
  double nearest = std::numeric_limits<double>::infinity();
  double time = 0;
  for (int i = 1; i <= 1.5 * steps_per_cycle; ++i) {
    state = flow.step(state, h);
    const double distance = (state - start).norm();
    if (i < 0.6 * steps_per_cycle || distance >= nearest) continue;
    nearest = distance;
    const Vector along = flow.rates(state);
    time = i * h + std::clamp(along.dot(start - state) / along.squaredNorm(), -h, h);
  }
  return time;
}

// Newton's correction of the start and, in the last place, of the period. The start moves only
// across the flow. A little damping leaves alone the directions that do not matter, such as the
// phase between two oscillators that are not coupled.
Vector correction(const Matrix& monodromy, const Vector& along, const Vector& gap) {
  const Eigen::Index n = gap.size();
  Matrix system = Matrix::Zero(n + 1, n + 1);
  system.topLeftCorner(n, n) = monodromy - Matrix::Identity(n, n);
  system.col(n).head(n) = along.normalized();
  system.row(n).head(n) = along.normalized().transpose();
  Vector wanted = Vector::Zero(n + 1);
  wanted.head(n) = -gap;
  const Matrix turned = system.transpose();
  Matrix normal = turned * system;
  normal.diagonal().array() += 1e-8;
  Vector result = normal.ldlt().solve(Vector(turned * wanted));
  result[n] /= along.norm();
  return result;
}

std::vector<double> moduli_of(const Matrix& monodromy) {
  const Vector moduli = Eigen::EigenSolver<Matrix>(monodromy, false).eigenvalues().cwiseAbs();
  std::vector<double> result(moduli.begin(), moduli.end());
  std::ranges::sort(result, std::greater());
  return result;
}

// Newton's method, from a state near a cycle of about `steps` steps.
std::optional<Floquet> close_orbit(const Flow& flow, Vector start, double h, int steps,
                                   const std::stop_token& stop) {
  double period = return_time(flow, start, h, steps);
  double last_gap = std::numeric_limits<double>::infinity();
  for (int round = 0; round < newton_rounds; ++round) {
    // A state at rest returns to itself too, but it is no cycle.
    const double travel = flow.rates(start).norm() * period;
    const bool plausible = period > steps * h / 2 && period < 2 * steps * h;
    if (!plausible || !(travel > 1e-4 * (1 + start.norm()))) break;

    Vector end = start;
    const Matrix monodromy = flow.follow(end, period, h, stop);
    const double gap = (end - start).norm();
    if (stop.stop_requested() || !monodromy.allFinite() || gap > 2 * last_gap) break;
    if (gap < closed_gap * travel) return Floquet{period, moduli_of(monodromy)};
    const Vector change = correction(monodromy, flow.rates(end), end - start);
    start += change.head(start.size());
    period += change[start.size()];
    last_gap = gap;
  }
  return std::nullopt;
}

}  // namespace

double Floquet::slowest() const {
  const auto trivial =
      std::ranges::min_element(multipliers, {}, [](double value) { return std::abs(value - 1); });
  return multipliers.at(trivial == multipliers.begin() ? 1 : 0);
}

std::optional<Floquet> floquet(const VectorField& field, std::vector<double> state,
                               std::span<const double> inputs, double rough_period,
                               const std::stop_token& stop) {
  const Flow flow(field, inputs);
  Vector start = Eigen::Map<Vector>(state.data(), field.dimension());
  const double stiffness = flow.jacobian(start).cwiseAbs().rowwise().sum().maxCoeff();
  if (!std::isfinite(stiffness)) return std::nullopt;
  const int steps = static_cast<int>(std::clamp(rough_period * stiffness, 256.0, 8192.0));
  const double h = rough_period / steps;

  for (const int cycles : relaxing_cycles) {
    for (int i = 0; i < cycles * steps && !stop.stop_requested(); ++i) start = flow.step(start, h);
    if (auto found = close_orbit(flow, start, h, steps, stop)) return found;
  }
  return std::nullopt;
}

std::optional<Floquet> floquet(const SettledCycle& settled, const std::stop_token& stop) {
  const auto* const field = settled.start.controller()->as<VectorField>();
  if (field == nullptr || settled.period == 0) return std::nullopt;
  const std::span<const float> state = settled.start.state().first(field->dimension());
  const std::vector<double> inputs(settled.start.inputs().begin(), settled.start.inputs().end());
  return floquet(*field, {state.begin(), state.end()}, inputs, settled.period, stop);
}

}  // namespace gaitsmith
