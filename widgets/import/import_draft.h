// An import on its way: what the user has chosen, and what has been worked out from that.
#pragma once

#include <QString>
#include <memory>
#include <optional>
#include <string>

#include "core/controllers/recorded_gait_import.h"
#include "widgets/plots/plot.h"

namespace gaitsmith {

struct ImportDraft {
  RobotPtr robot;
  std::string path;
  RecordingOptions reading;
  std::optional<double> from, to;
  std::optional<Binding> binding;  // none until it has been proposed

  // Each stage needs the one before. Reset one to have it, and those after it, worked out again.
  std::shared_ptr<const Recording> recording;
  std::shared_ptr<const AveragedCycle> average;
  std::optional<ImportedGait> gait;

  QString problem;  // why it got no further
  std::optional<OptionNeeded::Option> needed;
};

// Works out the missing stages, as far as it can. It may take seconds.
ImportDraft completed(ImportDraft draft);

Plot recording_plot(const Recording& recording, const Robot& robot);
Plot cycle_plot(const Cycle& cycle, const Robot& robot);

}  // namespace gaitsmith
