// An item in a few words, for the outline and the inspector.
#pragma once

#include <QString>

#include "core/project/project.h"
#include "widgets/theme/parts.h"

namespace gaitsmith {

struct ItemStatus {
  QString family;       // "Matsuoka CPG"
  QString mark;         // "Out of date"; empty if all is well
  QString explanation;  // of a trained item: its verdict, or why that no longer holds
  Notice::Tone tone = Notice::Tone::good;
};

ItemStatus status_of(const Project& project, const Item& item);

}  // namespace gaitsmith
