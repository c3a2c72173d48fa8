// The last minute of a run.
#pragma once

#include <deque>
#include <memory>
#include <optional>
#include <vector>

#include "core/simulation/run.h"

namespace gaitsmith {

// Only `add` and `clear` may be called while it is empty.
class History {
 public:
  using FramePtr = std::shared_ptr<const Frame>;
  static constexpr double longest = 60;  // s

  // It takes the place of any frames that are not earlier.
  void add(FramePtr frame);
  void clear() { frames_.clear(); }

  double earliest() const { return frames_.front()->time; }
  double latest() const { return frames_.back()->time; }

  // The nearest frame, or the one `offset` frames on from it, as far as there are any.
  const FramePtr& at(double time, int offset = 0) const;
  // The nearest frame, with the angles and the body of that very time.
  Frame blended(double time) const;
  std::vector<FramePtr> between(double from, double to) const;
  // The latest time at which a state that counts cycles from 0 to 1 had that value.
  std::optional<double> time_of_phase(int state, double phase) const;

 private:
  std::deque<FramePtr> frames_;
};

}  // namespace gaitsmith
