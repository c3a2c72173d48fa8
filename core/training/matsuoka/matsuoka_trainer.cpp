#include "core/training/matsuoka/matsuoka_trainer.h"

#include <algorithm>

#include "core/base/error.h"
#include "core/controllers/matsuoka.h"
#include "core/training/matsuoka/paper_training.h"
#include "core/training/matsuoka/readout.h"
#include "core/training/matsuoka/search.h"
#include "core/training/matsuoka/verdict.h"

namespace gaitsmith {
namespace {

Lesson lesson_for(const TrainingRequest& request) {
  return lesson_of(*request.target, *request.robot, wants_blocks(request.options));
}

TrainingResult run(const TrainingRequest& request, const ProgressReport& report,
                   std::stop_token stop) {
  const Lesson lesson = lesson_for(request);
  if (request.options.choice("method") == "default") {
    return search_matsuoka(lesson, request, report, std::move(stop));
  }
  TrainingResult result = train_matsuoka_by_paper(request, report, stop);
  result.summary = judge(result.controller, lesson, request, Until::end, stop).summary;
  return result;
}

TrainingResult refit(const Controller& trained, const TrainingRequest& request) {
  const Lesson lesson = lesson_for(request);
  MatsuokaNetwork network = trained.as<MatsuokaCpg>()->network();
  const auto has_units = [&](const std::vector<int>& block) {
    return std::ranges::find_first_of(block, network.serves) != block.end();
  };
  if (network.outputs.size() != lesson.outputs.size() ||
      !std::ranges::all_of(lesson.blocks, has_units)) {
    throw Error("target", "Its joints are not those that the network was trained for.",
                "Train it again.");
  }
  if (network.period == 0) {
    throw Error("", "The network does not oscillate, so no readout can follow the gait.",
                "Train it again.");
  }
  // A dense readout does about as well at any shift, and without one the robot keeps its phase.
  fit_network(network, lesson, lesson.blocks.size() == 1 ? 1 : 48);
  const ControllerPtr controller = std::make_shared<MatsuokaCpg>(std::move(network));
  return {controller, judge_refit(controller, lesson, request)};
}

}  // namespace

Trainer matsuoka_trainer() {
  const std::string group = "Default method";
  return {
      .kind = "matsuoka",
      .help = "Learns a gait or a recording as a network of oscillators that recovers from kicks.",
      .needs_target = true,
      .options =
          {Parameter::choice("method", "Method",
                             "The default searches for a network with one stable cycle; the "
                             "paper's back-propagates through a few cycles.",
                             {"default", "paper"}),
           Parameter::choice("readout", "Readout",
                             "Dense reads each joint from every oscillator; block, as in the "
                             "paper, only from those of its own leg. Auto goes by the method.",
                             {"auto", "dense", "block"}),
           {.name = "target_error",
            .label = "Target error",
            .help = "The RMS error to reach, as a share of each joint's range; 0 takes 0.003 for "
                    "a dense readout, and 0.02 or 0.06 for a block one.",
            .maximum = 0.2},
           {.name = "oscillators",
            .label = "Oscillators",
            .help = "How many the network has, with at least one for each leg; 0 takes as many "
                    "as the target needs.",
            .maximum = 96,
            .whole = true,
            .group = group},
           {.name = "attempts",
            .label = "Attempts",
            .help = "How often the search may start afresh before it gives up.",
            .minimum = 1,
            .maximum = 100,
            .value = 12,
            .whole = true,
            .group = group}},
      .iteration = "Iteration",
      .curves = {{"Loss and error", {"Loss", "Error"}}},
      .run = run,
      .refit = refit};
}

}  // namespace gaitsmith
