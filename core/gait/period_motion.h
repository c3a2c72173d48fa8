// A stretch of a recording as a smooth function of time, for finding its cycles.
#pragma once

#include <span>
#include <vector>

#include "core/gait/recording.h"

namespace gaitsmith {

// The angles of every joint at several moments, moment by moment.
struct Poses {
  int joints = 0;
  std::vector<double> angles;

  Poses(int moments, int joint_count) : joints(joint_count), angles(moments * joint_count) {}

  int moments() const { return static_cast<int>(angles.size()) / joints; }
  std::span<double> operator[](int moment) {
    return std::span(angles).subspan(moment * joints, joints);
  }
  std::span<const double> operator[](int moment) const {
    return std::span(angles).subspan(moment * joints, joints);
  }
  // Takes each joint's mean off it, and returns the means.
  std::vector<double> centre();
};

double dot(std::span<const double> a, std::span<const double> b);

// Times count from the stretch's first row, and angles from their values there, so a joint that
// never moves is exactly zero.
class Motion {
 public:
  // Rows `first` up to but not including `end`; at least four.
  Motion(const Recording& recording, int first, int end);

  const Poses& rows() const { return rows_; }
  int joints() const { return rows_.joints; }
  double duration() const { return times_.back(); }
  double step() const { return step_; }  // between rows, typically

  // By cubic interpolation; outside the stretch, its first or last pose.
  void pose_at(double time, std::span<double> pose) const;
  // At times 0, `interval`, 2 `interval` and so on, to the end.
  Poses evenly(double interval) const;
  // The longest time between two rows, of those that cover `from` to `to`.
  double longest_gap(double from, double to) const;

 private:
  int row_before(double time) const;

  std::vector<double> times_;
  Poses rows_;
  double step_;
};

}  // namespace gaitsmith
