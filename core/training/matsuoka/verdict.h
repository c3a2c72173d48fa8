// Whether a trained network is good enough. Both methods' results are judged here, on the Stepper.
#pragma once

#include "core/training/matsuoka/lesson.h"
#include "core/training/matsuoka/trial.h"
#include "core/training/trainer.h"

namespace gaitsmith {

// The error to reach: the option `target_error`, or else one that suits the readout and the target.
double target_error(const Lesson& lesson, const Parameters& options);

struct Verdict {
  TrainingSummary summary;
  std::vector<Straggler> stragglers;
};

enum class Until { first_miss, end };

// Measures error, period and recovery. After a stop it leaves recovery out, and returns at once.
Verdict judge(const ControllerPtr& trained, const Lesson& lesson, const TrainingRequest& request,
              Until until, const std::stop_token& stop);

// The same in a few milliseconds, for a network whose readout alone is new.
TrainingSummary judge_refit(const ControllerPtr& refitted, const Lesson& lesson,
                            const TrainingRequest& request);

}  // namespace gaitsmith
