#include "core/training/matsuoka/trial.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <random>
#include <ranges>

#include <oneapi/tbb/parallel_for.h>

#include "core/analysis/recovery.h"
#include "core/optimize/lanes.h"

namespace gaitsmith {
namespace {

static_assert(trial_starts + 1 == Lanes::count);

// One run of the network in each lane, substep by substep.
class Runs {
 public:
  Runs(const MatsuokaNetwork& network, const std::vector<Start>& starts)
      : sizes_(runtime_sizes(network)),
        table_(runtime_table(network)),
        state_(sizes_.states()),
        scratch_(2 * state_.size()) {
    sizes_.substeps = 1;
    for (std::size_t i = 0; i < state_.size(); ++i) {
      state_[i] = Lanes::Values([&](std::size_t lane) { return starts[lane][i]; });
    }
  }

  void advance() {
    const std::array inputs{Lanes(1), Lanes(1)};
    sizes_.advance(table_.data(), state_.data(), inputs.data(), scratch_.data());
  }

  const std::vector<Lanes>& state() const { return state_; }

  Start state_of(int lane) const {
    Start result(state_.size());
    for (std::size_t i = 0; i < state_.size(); ++i) result[i] = state_[i].values[lane];
    return result;
  }

  // Adds a row with the first lane's u.
  void record(Samples& activity) const {
    for (int i = 0; i < activity.width; ++i) activity.values.push_back(state_[i].values[0]);
  }

 private:
  runtime::Matsuoka sizes_;
  std::vector<float> table_;
  std::vector<Lanes> state_, scratch_;
};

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
  result.reserve(Lanes::count);
  for (int lane = 0; lane < Lanes::count; ++lane) {
    result.push_back(std::sqrt(std::abs(float{least[lane]}) * cycle.rows() / size));
  }
  return result;
}

std::vector<Straggler> stragglers_among(const MatsuokaNetwork& network, const Samples& cycle,
                                        const std::vector<Start>& starts) {
  // The last third of the time is for the readout, which magnifies what is left of the gap.
  constexpr int cycles = 2 * recovery_cycles / 3;
  const auto is_near = [](double distance) { return distance < 0.01; };
  Runs runs(network, starts);
  std::vector<double> gaps;
  for (int i = 0; i < cycles; ++i) {
    for (int row = 0; row < cycle.rows(); ++row) runs.advance();
    gaps = distances(runs.state(), cycle);
    if (std::ranges::all_of(gaps, is_near)) break;
  }
  std::vector<Straggler> found;
  for (int lane = 0; lane < Lanes::count; ++lane) {
    if (!is_near(gaps[lane])) found.emplace_back(starts[lane], runs.state_of(lane));
  }
  return found;
}

}  // namespace

std::vector<Start> draw_starts(int units, int count, std::uint32_t seed) {
  std::mt19937 random(seed);
  std::vector starts(count, Start(4 * units));
  for (Start& start : starts) {
    for (int i = 0; i < 4 * units; ++i) {
      start[i] = std::uniform_real_distribution<float>(i < 2 * units ? -1 : 0, 1)(random);
    }
  }
  return starts;
}

std::optional<Trial> run_trial(const MatsuokaNetwork& network, const std::vector<Start>& others,
                               int cycles, int rows) {
  std::vector<Start> starts{{network.start.begin(), network.start.end()}};
  starts.append_range(others);
  Runs runs(network, starts);
  const int units = network.units();
  const double substep = network.step / network.substeps;

  RhythmCounter rhythm;
  const std::vector<double>& beats = rhythm.beats();
  Samples last{2 * units};  // from the last cycle but one
  double unrecorded = 0;
  for (long left = std::lround(2 * cycles * network.period / substep); std::ssize(beats) < cycles;
       --left) {
    if (left == 0) return std::nullopt;
    runs.advance();
    rhythm.add(runs.state()[0].values[0], runs.state()[units].values[0]);
    if (std::ssize(beats) < cycles - 2) {
      ++unrecorded;
    } else {
      runs.record(last);
    }
  }
  runs.advance();  // the spline looks ahead
  runs.record(last);

  const double length = beats[cycles - 1] - beats[cycles - 2];
  Trial trial{.period = length * substep, .activity = {last.width}};
  std::vector<float> row(last.width);
  for (int i = 0; i < rows; ++i) {
    last.interpolate(beats[cycles - 2] - unrecorded + length * i / rows, row);
    trial.activity.add(row);
  }
  trial.end.assign_range(runs.state_of(0));
  trial.strays = distances(runs.state(), trial.activity);
  trial.strays.erase(trial.strays.begin());
  const auto is_finite = [](double stray) { return std::isfinite(stray); };
  return std::ranges::all_of(trial.strays, is_finite) ? std::optional(trial) : std::nullopt;
}

std::vector<Straggler> find_stragglers(const MatsuokaNetwork& network, int count,
                                       std::uint32_t seed, const std::stop_token& stop) {
  Runs own(network, std::vector(Lanes::count, Start(network.start.begin(), network.start.end())));
  Samples cycle{2 * network.units()};
  while (cycle.rows() < substeps_in_cycle(network)) {
    own.record(cycle);
    own.advance();
  }

  // A fixed number of batches at a time, so that the result does not depend on the threads.
  constexpr int together = 4;
  const int batches = (count + Lanes::count - 1) / Lanes::count;
  std::vector<Straggler> all;
  for (int first = 0; first < batches && all.empty() && !stop.stop_requested(); first += together) {
    std::vector<std::vector<Straggler>> found(std::min(together, batches - first));
    tbb::parallel_for(std::size_t{0}, found.size(), [&](std::size_t i) {
      found[i] = stragglers_among(network, cycle,
                                  draw_starts(network.units(), Lanes::count, seed + first + i));
    });
    all.append_range(found | std::views::join);
  }
  return all;
}

}  // namespace gaitsmith
