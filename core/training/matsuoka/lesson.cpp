#include "core/training/matsuoka/lesson.h"

#include <algorithm>
#include <complex>
#include <ranges>

#include "core/analysis/signals.h"
#include "core/base/error.h"
#include "core/controllers/capabilities.h"

namespace gaitsmith {
namespace {

// Joints with equal keys form a group.
template <class Key>
JointGroups group_by(int joints, Key key_of) {
  JointGroups groups;
  for (int joint = 0; joint < joints; ++joint) {
    const auto same = std::ranges::find(groups, key_of(joint),
                                        [&](const auto& group) { return key_of(group.front()); });
    (same == groups.end() ? groups.emplace_back() : *same).push_back(joint);
  }
  return groups;
}

}  // namespace

JointGroups legs_among(const std::vector<Output>& outputs, const Robot& robot) {
  const auto joints = static_cast<int>(outputs.size());
  const auto leg = [&](int joint) { return robot.leg_of(outputs[joint].name); };
  if (std::ranges::all_of(std::views::iota(0, joints), [&](int i) { return leg(i) >= 0; })) {
    return group_by(joints, leg);
  }
  JointGroups named = group_by(joints, [&](int joint) {
    const std::string_view name = outputs[joint].name;
    return name.substr(0, name.find_first_of("_-./ "));
  });
  if (named.size() > 1 && 2 * named.size() <= outputs.size()) return named;
  return group_by(joints, [](int joint) { return joint / 3; });
}

bool wants_blocks(const Parameters& options) {
  const std::string& readout = options.choice("readout");
  return readout == "auto" ? options.choice("method") == "paper" : readout == "block";
}

Lesson lesson_of(const Controller& target, const Robot& robot, bool block_readout) {
  Lesson lesson{.cycle = target.as<CycleSource>()->cycle(), .outputs = target.shape().outputs};
  std::vector<double> ranges;
  for (const Cycle::Track& track : lesson.cycle.tracks) {
    const auto [low, high] = std::ranges::minmax(track.angles);
    ranges.push_back(high - low);
  }
  if (std::ranges::max(ranges) < least_motion) {
    throw Error("target", "None of its joints moves, so there is no rhythm to learn.",
                "Give the gait a stride or a lift.");
  }
  lesson.scales = scales_of(ranges);
  lesson.legs = legs_among(lesson.outputs, robot);
  lesson.blocks = block_readout ? lesson.legs
                                : group_by(static_cast<int>(ranges.size()), [](int) { return 0; });
  return lesson;
}

std::vector<double> scaled_rows(const Lesson& lesson, const std::vector<int>& joints, int rows) {
  std::vector<double> values;
  values.reserve(rows * joints.size());
  for (int row = 0; row < rows; ++row) {
    for (const int joint : joints) {
      values.push_back(lesson.cycle.tracks[joint].at(1.0 * row / rows) / lesson.scales[joint]);
    }
  }
  return values;
}

int harmonics_for(const Lesson& lesson, double error, int most) {
  const int rows = 8 * most;
  const auto joints = static_cast<int>(lesson.outputs.size());
  const std::vector<double> values =
      scaled_rows(lesson, std::views::iota(0, joints) | std::ranges::to<std::vector>(), rows);
  // By Parseval's theorem, each harmonic takes its power out of the mean square.
  double left = 0;
  for (const double value : values) left += value * value / rows;
  for (int harmonic = 0; harmonic < most; ++harmonic) {
    std::vector<std::complex<double>> sums(joints);
    for (int row = 0; row < rows; ++row) {
      const std::complex<double> turn = std::polar(1.0 / rows, 2 * pi * harmonic * row / rows);
      for (int joint = 0; joint < joints; ++joint)
        sums[joint] += turn * values[row * joints + joint];
    }
    for (const auto& sum : sums) left -= (harmonic == 0 ? 1 : 2) * std::norm(sum);
    if (left <= error * error * joints) return harmonic;
  }
  return most;
}

}  // namespace gaitsmith
