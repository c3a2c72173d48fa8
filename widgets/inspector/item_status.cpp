#include "widgets/inspector/item_status.h"

#include "core/controllers/family.h"
#include "widgets/theme/text.h"

namespace gaitsmith {

ItemStatus status_of(const Project& project, const Item& item) {
  const QString family = qt_text(find_family(item.controller->kind())->label);
  if (!item.training) return {family};
  if (project.is_stale(item)) {
    return {family, "Out of date",
            "Its target or the robot has changed since it was trained. Train it again.",
            Notice::Tone::caution};
  }
  const TrainingSummary& summary = item.training->summary;
  if (summary.reached_target) return {family, {}, qt_text(summary.verdict)};
  return {family, "Off target", qt_text(summary.verdict), Notice::Tone::problem};
}

}  // namespace gaitsmith
