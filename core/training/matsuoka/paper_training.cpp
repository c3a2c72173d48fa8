#include "core/training/matsuoka/paper_training.h"

#include <algorithm>
#include <cmath>
#include <format>
#include <limits>
#include <numeric>
#include <random>

#include "core/analysis/signals.h"
#include "core/base/error.h"
#include "core/controllers/matsuoka.h"
#include "core/optimize/rmsprop.h"
#include "core/training/matsuoka/lesson.h"
#include "core/training/matsuoka/paper_objective.h"

namespace gaitsmith {
namespace {

// The epochs and the coupling between legs are the paper's (section 5). It gives no learning rate,
// initial values or length of the body's window; those are ours.
struct Stage {
  int epochs = 0;
  int fitted_cycles = 0;
};
constexpr Stage part_stage{2000, 2};
constexpr Stage body_stage{4000, 5};
constexpr double hip_coupling = 0.5;
constexpr double first_rate = 0.01;
constexpr double last_rate = 0.0003;
constexpr int epochs_per_report = 50;

using Engine = std::mt19937;

double normal(Engine& engine, double mean, double deviation) {
  return std::normal_distribution(mean, deviation)(engine);
}

// Units that are all coupled with each other, at random, about the given shared values.
PaperModel fresh_group(int units, std::span<const double> shared, Engine& engine) {
  std::vector<std::pair<int, int>> pairs;
  for (int i = 0; i < units; ++i) {
    for (int j = i + 1; j < units; ++j) pairs.emplace_back(i, j);
  }
  PaperModel model = PaperModel::of(std::vector<int>(units), std::move(pairs));
  std::copy_n(shared.begin(), PaperModel::shared_values, model.values.begin());
  int place = PaperModel::shared_values;
  for (; place < model.readout_at(0, 0); ++place) model.values[place] = normal(engine, -1.5, 0.5);
  for (; place < model.bias_at(0); ++place) model.values[place] = normal(engine, 0, 0.3);
  std::fill(model.values.begin() + place, model.values.end(), 0.5);
  return model;
}

// Section 4.2: the legs side by side, with the mean of their shared values, and the first unit of
// each coupled to that of every other. A dense readout may then fill the zeros between the blocks.
PaperModel join_legs(const std::vector<PaperModel>& legs, bool block_readout) {
  std::vector<int> blocks;
  std::vector<int> hips;
  std::vector<std::pair<int, int>> pairs;
  for (const PaperModel& leg : legs) {
    const int hip = static_cast<int>(blocks.size());
    hips.push_back(hip);
    blocks.resize(hip + leg.units(), block_readout ? hip : 0);
    for (const auto& [first, second] : leg.pairs) pairs.emplace_back(hip + first, hip + second);
  }
  for (std::size_t apart = 1; apart < hips.size(); ++apart) {
    for (std::size_t i = apart; i < hips.size(); ++i) pairs.emplace_back(hips[i - apart], hips[i]);
  }

  PaperModel body = PaperModel::of(std::move(blocks), std::move(pairs));
  int pair = 0;
  for (std::size_t k = 0; k < legs.size(); ++k) {
    const PaperModel& leg = legs[k];
    for (int i = 0; i < PaperModel::shared_values; ++i) {
      body.values[i] += leg.values[i] / static_cast<double>(legs.size());
    }
    for (int i = 0; i < std::ssize(leg.pairs); ++i) {
      body.values[body.coupling_at(pair++)] = leg.values[leg.coupling_at(i)];
    }
    for (int output = 0; output < leg.units(); ++output) {
      body.values[body.bias_at(hips[k] + output)] = leg.values[leg.bias_at(output)];
      for (int neuron = 0; neuron < 2 * leg.units(); ++neuron) {
        const int in_body = neuron / leg.units() * body.units() + hips[k] + neuron % leg.units();
        body.values[body.readout_at(hips[k] + output, in_body)] =
            leg.values[leg.readout_at(output, neuron)];
      }
    }
  }
  for (; pair < std::ssize(body.pairs); ++pair) {
    body.values[body.coupling_at(pair)] = std::log(hip_coupling);
  }
  return body;
}

class PaperTraining {
 public:
  PaperTraining(const TrainingRequest& request, const ProgressReport& report, std::stop_token stop)
      : report_(report),
        stop_(std::move(stop)),
        block_readout_(wants_blocks(request.options)),
        lesson_(lesson_of(*request.target, *request.robot, block_readout_)),
        engine_(request.seed) {
    if (lesson_.outputs.size() > MatsuokaNetwork::most_units) {
      throw Error("target", std::format("It has {} joints.", lesson_.outputs.size()),
                  std::format("A network has at most {} units.", MatsuokaNetwork::most_units));
    }
    for (const std::vector<int>& leg : lesson_.legs) joints_.append_range(leg);
    for (const Cycle::Track& track : lesson_.cycle.tracks) {
      const auto [low, high] = std::ranges::minmax(track.angles);
      middles_.push_back(std::midpoint<double>(low, high));
      ranges_.push_back(static_cast<double>(high) - low);
    }
  }

  ControllerPtr run() {
    std::vector<double> guess{0.1, 0.3, 0.5, 1};
    for (double& value : guess) value = normal(engine_, std::log(value), 0.2);
    PaperModel unit = fresh_group(1, guess, engine_);
    for (const std::vector<int>& joints : lesson_.legs) {
      legs_.push_back(fresh_group(static_cast<int>(joints.size()), guess, engine_));
    }

    const auto sine = [](int, double phase) { return 0.5 + 0.5 * std::sin(2 * pi * phase); };
    fit(unit, sine, part_stage, "One unit", 0.03);
    for (std::size_t k = 0; k < legs_.size(); ++k) {
      std::copy_n(unit.values.begin(), PaperModel::shared_values, legs_[k].values.begin());
      fit(legs_[k], target_of(lesson_.legs[k]), part_stage,
          std::format("Leg {} of {}", k + 1, legs_.size()),
          0.3 / static_cast<double>(legs_.size()));
    }
    body_ = join_legs(legs_, block_readout_);
    fit(body_, target_of(joints_), body_stage, "Body", 0.67);
    return controller();
  }

 private:
  // Each of those joints between 0 and 1.
  PaperObjective::Target target_of(const std::vector<int>& joints) const {
    return [this, joints](int output, double phase) {
      const int joint = joints[output];
      const double swing = lesson_.cycle.tracks[joint].at(phase) - middles_[joint];
      return 0.5 + swing / std::max(ranges_[joint], least_motion);
    };
  }

  // Leaves in `best` the values with the least loss. `share` is the stage's part of the whole job.
  void fit(PaperModel& best, const PaperObjective::Target& target, const Stage& stage,
           const std::string& name, double share) {
    PaperObjective objective(best.units(), target, stage.fitted_cycles);
    PaperModel model = best;
    RmsProp optimiser(model.values.size());
    double least = std::numeric_limits<double>::infinity();
    double caution = 1;
    for (int epoch = 1; epoch <= stage.epochs && !stop_.stop_requested(); ++epoch) {
      const PaperLoss result = objective(model);
      const double done = 1.0 * epoch / stage.epochs;
      // A time constant that is too short for the step makes the run blow up.
      if (!std::isfinite(
              std::reduce(result.gradient.begin(), result.gradient.end(), result.loss))) {
        model.values = best.values;
        caution /= 2;
        continue;
      }
      if (result.loss < least) {
        least = result.loss;
        best.values = model.values;
      }
      optimiser.step(model.values, result.gradient,
                     caution * first_rate * std::pow(last_rate / first_rate, done));
      if (report_ && epoch % epochs_per_report == 0) {
        report_({.stage = name,
                 .fraction = std::min(fraction_ + share * done, 1.0),
                 .values = {result.loss, result.error},
                 .best = [this] { return controller(); }});
      }
    }
    fraction_ += share;
  }

  // The best so far, in seconds and radians. Its period is whatever the training left.
  ControllerPtr controller() const {
    MatsuokaNetwork network =
        normalise(body_.values.empty() ? join_legs(legs_, block_readout_) : body_);
    const MatsuokaNetwork scaled = network;
    const int neurons = 2 * network.units();
    for (int unit = 0; unit < network.units(); ++unit) {
      const int joint = joints_[unit];
      network.bias[joint] = middles_[joint] + ranges_[joint] * (scaled.bias[unit] - 0.5);
      for (int i = 0; i < neurons; ++i) {
        network.readout[joint * neurons + i] = ranges_[joint] * scaled.readout[unit * neurons + i];
      }
    }
    network.serves = joints_;
    network.outputs = lesson_.outputs;

    const double period = lesson_.cycle.period;
    network.rise_time *= period;
    network.adaptation_time *= period;
    // The substep is that of the training, unless a slow gait's steps are shorter still.
    constexpr int trained = PaperModel::steps_per_cycle;
    const bool slow = steps_in(period) > trained;
    network.substeps = slow ? 1 : PaperModel::substeps;
    network.step =
        period / (slow ? std::max(steps_in(period), trained * PaperModel::substeps) : trained);
    // The first cycles' output is no gait, so a reset goes straight to where they lead.
    settle(network, 24 * period);
    return std::make_shared<MatsuokaCpg>(std::move(network));
  }

  const ProgressReport& report_;
  std::stop_token stop_;
  bool block_readout_;
  Lesson lesson_;
  Engine engine_;
  std::vector<int> joints_;  // for each unit of the body, its place among the outputs
  std::vector<double> middles_, ranges_;
  std::vector<PaperModel> legs_;
  PaperModel body_;  // empty until the legs are trained
  double fraction_ = 0;
};

}  // namespace

TrainingResult train_matsuoka_by_paper(const TrainingRequest& request, const ProgressReport& report,
                                       std::stop_token stop) {
  return {.controller = PaperTraining(request, report, std::move(stop)).run()};
}

}  // namespace gaitsmith
