#include "core/training/trainer.h"

#include <algorithm>

#include <oneapi/tbb/task_arena.h>

#include "core/base/error.h"
#include "core/controllers/capabilities.h"

namespace gaitsmith {

TrainingResult train(const Trainer& trainer, const TrainingRequest& request,
                     const ProgressReport& report, std::stop_token stop) {
  if (trainer.needs_target) {
    if (!request.target || request.target->as<CycleSource>() == nullptr) {
      throw Error("target", "This family learns a gait or a recording.", "Name one as the target.");
    }
    request.target->require_usable("target", {});
  }

  Table history{{{trainer.iteration}}};
  for (const Curve& curve : trainer.curves) {
    for (const std::string& name : curve.series) history.columns.push_back({name});
  }
  const ProgressReport record = [&](const Progress& progress) {
    std::vector<double>& iterations = history.columns.front().values;
    iterations.push_back(static_cast<double>(iterations.size() + 1));
    for (std::size_t i = 1; i < history.columns.size(); ++i) {
      history.columns[i].values.push_back(progress.values.at(i - 1));
    }
    if (report) report(progress);
  };

  // Zero threads means those of the caller, which may be running many trainings side by side.
  const auto run = [&] { return trainer.run(request, record, stop); };
  const int threads = std::min(request.threads, tbb::this_task_arena::max_concurrency());
  TrainingResult result = threads > 0 ? tbb::task_arena(threads).execute(run) : run();
  result.history = std::move(history);
  return result;
}

const Trainer* find_trainer(const std::string& kind) {
  const auto found = std::ranges::find(trainers(), kind, &Trainer::kind);
  return found == trainers().end() ? nullptr : &*found;
}

}  // namespace gaitsmith
