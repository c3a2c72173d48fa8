// Follows a rhythm cycle by cycle, through changes of pace and across pauses.
#pragma once

#include <optional>
#include <vector>

#include "core/gait/period_motion.h"

namespace gaitsmith {

// One cycle. The phase runs evenly through each half.
struct Beat {
  double start = 0;
  double middle = 0;
  double end = 0;
};

struct Rhythm {
  double period = 0;
  std::vector<Beat> beats;  // two or more: the steady ones
  Poses mean;               // evenly in phase
  double scatter = 0;       // the RMS distance of the beats from the mean
  double agreement = 0;     // the share of their motion that they have in common
};

// Nothing if no two cycles in a row are alike. If the motion is steady from its start, phase 0 is
// there.
std::optional<Rhythm> track_rhythm(const Motion& motion, double rough_period);

}  // namespace gaitsmith
