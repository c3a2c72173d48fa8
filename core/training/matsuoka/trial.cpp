#include "core/training/matsuoka/trial.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <random>
#include <ranges>

#include "core/optimize/lanes.h"

namespace gaitsmith {
namespace {

// Lane 0 has the network's own start.
std::vector<Lanes> starts_of(const MatsuokaNetwork& network, std::uint32_t seed) {
  std::mt19937 random(seed);
  std::vector<Lanes> state(network.start.size());
  for (int i = 0; i < std::ssize(state); ++i) {
    std::uniform_real_distribution<float> draw(i < 2 * network.units() ? -1 : 0, 1);
    std::array<float, Lanes::count> values{static_cast<float>(network.start[i])};
    std::generate(values.begin() + 1, values.end(), [&] { return draw(random); });
    state[i].values.copy_from(values.data(), std::experimental::element_aligned);
  }
  return state;
}

// From the polygon through the cycle's rows.
std::vector<double> distances(const std::vector<Lanes>& state, const Samples& cycle) {
  Lanes::Values least(INFINITY);
  for (int row = 0; row < cycle.rows(); ++row) {
    const std::span<const float> from = cycle.row(row);
    const std::span<const float> to = cycle.row((row + 1) % cycle.rows());
    Lanes::Values square(0);
    Lanes::Values along(0);
    float length = 1e-12F;  // squared
    for (int i = 0; i < cycle.width; ++i) {
      const Lanes::Values offset = state[i].values - from[i];
      const float side = to[i] - from[i];
      square += offset * offset;
      along += offset * side;
      length += side * side;
    }
    const Lanes::Values share = clamp(along / length, Lanes::Values(0), Lanes::Values(1));
    least = min(least, square - share * (2 * along - share * length));
  }
  double size = 0;
  for (const float u : cycle.values) size += u * u;
  std::vector<double> result;
  for (int lane = 1; lane < Lanes::count; ++lane) {
    result.push_back(std::sqrt(std::abs(float{least[lane]}) * cycle.rows() / size));
  }
  return result;
}

}  // namespace

std::optional<Trial> run_trial(const MatsuokaNetwork& network, int cycles, int rows,
                               std::uint32_t seed) {
  runtime::Matsuoka sizes = runtime_sizes(network);
  sizes.substeps = 1;
  const std::vector<float> table = runtime_table(network);
  const double substep = network.step / network.substeps;
  std::vector<Lanes> state = starts_of(network, seed);
  std::vector<Lanes> scratch(2 * state.size());
  const std::array inputs{Lanes(1), Lanes(1)};

  RhythmCounter rhythm;
  Samples last{sizes.neurons()};  // from the last cycle but one
  long first_row = 0;
  const auto advance = [&] {
    sizes.advance(table.data(), state.data(), inputs.data(), scratch.data());
    rhythm.add(state[0].values[0], state[sizes.units].values[0]);
    if (std::ssize(rhythm.beats()) < cycles - 2) {
      ++first_row;
      return;
    }
    for (int i = 0; i < last.width; ++i) last.values.push_back(state[i].values[0]);
  };
  for (long left = std::lround(2 * cycles * network.period / substep);
       std::ssize(rhythm.beats()) < cycles; --left) {
    if (left == 0) return std::nullopt;
    advance();
  }
  const double begin = rhythm.beats()[cycles - 2] - static_cast<double>(first_row);
  const double length = rhythm.beats()[cycles - 1] - rhythm.beats()[cycles - 2];
  advance();  // the spline looks ahead

  Trial trial{length * substep,
              {last.width, 0, std::vector<float>(rows * last.values.size() / last.rows())}};
  for (int row = 0; row < rows; ++row) {
    last.interpolate(begin + length * row / rows,
                     std::span(trial.activity.values).subspan(row * last.width, last.width));
  }
  for (const Lanes& lanes : state) trial.end.push_back(float{lanes.values[0]});
  trial.strays = distances(state, trial.activity);
  return trial;
}

}  // namespace gaitsmith
