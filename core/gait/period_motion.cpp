#include "core/gait/period_motion.h"

#include <algorithm>
#include <array>
#include <numeric>

namespace gaitsmith {

std::vector<double> Poses::centre() {
  const int count = moments();
  std::vector<double> means(joints);
  for (int i = 0; i < count; ++i) {
    for (int j = 0; j < joints; ++j) means[j] += (*this)[i][j];
  }
  for (double& mean : means) mean /= count;
  for (int i = 0; i < count; ++i) {
    for (int j = 0; j < joints; ++j) (*this)[i][j] -= means[j];
  }
  return means;
}

double dot(std::span<const double> a, std::span<const double> b) {
  return std::transform_reduce(a.begin(), a.end(), b.begin(), 0.0);
}

Motion::Motion(const Recording& recording, int first, int end)
    : rows_(end - first, static_cast<int>(recording.joints.size())), step_(1 / recording.rate) {
  for (int row = first; row < end; ++row) {
    times_.push_back(recording.times[row] - recording.times[first]);
    for (int j = 0; j < joints(); ++j) {
      const std::vector<double>& angles = recording.joints[j].values;
      rows_[row - first][j] = angles[row] - angles[first];
    }
  }
}

int Motion::row_before(double time) const {
  const auto after = std::upper_bound(times_.begin() + 1, times_.end() - 1, time);
  return static_cast<int>(after - times_.begin()) - 1;
}

void Motion::pose_at(double time, std::span<double> pose) const {
  const int b = row_before(time);
  const int a = std::max(b - 1, 0);
  const int c = b + 1;
  const int d = std::min(c + 1, static_cast<int>(times_.size()) - 1);
  // Hermite's cubic from b to c, with the slopes of the chords a to c and b to d. Unlike a
  // polynomial through the four, it stays calm when two rows are very close in time.
  const double span = times_[c] - times_[b];
  const double t = std::clamp((time - times_[b]) / span, 0.0, 1.0);
  const double rise = t * t * (3 - 2 * t);
  const double leaving = t * (1 - t) * (1 - t) * span / (times_[c] - times_[a]);
  const double arriving = t * t * (t - 1) * span / (times_[d] - times_[b]);
  const std::array at{rows_[a], rows_[b], rows_[c], rows_[d]};
  for (int j = 0; j < joints(); ++j) {
    pose[j] = at[1][j] + rise * (at[2][j] - at[1][j]) + leaving * (at[2][j] - at[0][j]) +
              arriving * (at[3][j] - at[1][j]);
  }
}

Poses Motion::evenly(double interval) const {
  const int count = static_cast<int>(duration() / interval + 1.5);
  Poses poses(count, joints());
  for (int i = 0; i < count; ++i) pose_at(i * interval, poses[i]);
  return poses;
}

double Motion::longest_gap(double from, double to) const {
  double longest = 0;
  for (int row = row_before(from), last = row_before(to); row <= last; ++row) {
    longest = std::max(longest, times_[row + 1] - times_[row]);
  }
  return longest;
}

}  // namespace gaitsmith
