#include "core/controllers/recorded_gait.h"

#include <algorithm>
#include <cmath>
#include <format>

#include <nlohmann/json.hpp>

#include "core/base/text.h"
#include "core/gait/recording_average.h"
#include "core/runtime/playback.h"

namespace gaitsmith {
namespace {

constexpr int fewest_steps = 32;  // in a cycle, so that a fast gait keeps its shape
constexpr double fade_time = 1;
constexpr double most_slowing = 10;
constexpr double longest_period = most_slowing * longest_recorded_period;
constexpr double shortest_played = shortest_recorded_period / most_slowing;
// Interpolating a joint that rests against its limit overshoots by less than this.
constexpr double range_slack = 0.5 * degree;

struct Extent {
  double low = 0;
  double high = 0;
  double steepest = 0;  // rad per cycle
};

Extent extent_of(const Cycle::Track& track) {
  const int points = 8 * static_cast<int>(track.angles.size());
  double before = track.at(0);
  Extent extent{before, before};
  for (int i = 1; i <= points; ++i) {
    const double angle = track.at(static_cast<double>(i) / points);
    extent = {std::min(extent.low, angle), std::max(extent.high, angle),
              std::max(extent.steepest, std::abs(angle - before) * points)};
    before = angle;
  }
  return extent;
}

Output free_output(const Cycle::Track& track) {
  const Extent extent = extent_of(track);
  const double margin = 0.05 * (extent.high - extent.low) + 1e-3;
  return {.name = track.name,
          .minimum = static_cast<float>(extent.low - margin),
          .maximum = static_cast<float>(extent.high + margin),
          .rest = track.angles[0]};
}

// Up to three significant digits, so that the user can type it.
double rounded_up(double value) {
  if (value <= 0) return 0;
  const double scale = std::pow(10.0, 2 - std::floor(std::log10(value)));
  return std::ceil(value * scale) / scale;
}

ControllerPtr load(const JsonNode& saved, const RobotPtr& robot) {
  Cycle cycle{saved["recorded_period"].number(shortest_recorded_period, longest_recorded_period)};
  Binding binding;
  for (const JsonNode& column : saved["columns"].list(1, 1000)) {
    Cycle::Track track{column["name"].text()};
    if (index_of(cycle.tracks, track.name) >= 0) column["name"].fail("This name is used twice.");
    const std::size_t count = cycle.tracks.empty() ? 0 : cycle.tracks[0].angles.size();
    for (const JsonNode& angle : column["angles"].list(count ? count : 4, count ? count : 4096)) {
      track.angles.push_back(static_cast<float>(angle.number(-1e7, 1e7)));
    }
    cycle.tracks.push_back(std::move(track));
    binding.push_back(column.has("joint") ? column["joint"].text() : "");
  }
  const double period = saved["period"].number(shortest_played, longest_period);
  try {
    return std::make_shared<RecordedGait>(robot, std::move(cycle), std::move(binding), period);
  } catch (const Error& error) {
    throw Error(saved.place(), error.what(), "");
  }
}

}  // namespace

struct RecordedGait::Parts {
  RobotPtr robot;
  Cycle recorded;
  Binding binding;
  Cycle played;
  std::vector<Output> outputs;

  Parts(RobotPtr its_robot, Cycle its_cycle, Binding its_binding, double period)
      : robot(std::move(its_robot)),
        recorded(std::move(its_cycle)),
        binding(std::move(its_binding)),
        played{period > 0 ? period : recorded.period} {
    if (std::ranges::all_of(binding, &std::string::empty)) {
      binding.clear();
      played.tracks = recorded.tracks;
      for (const Cycle::Track& track : played.tracks) outputs.push_back(free_output(track));
    } else {
      bind();
    }
  }

  void bind() {
    if (binding.size() != recorded.tracks.size()) {
      throw Error("", "The binding is for another number of columns.", "Bind the recording again.");
    }
    const std::vector<Output> joints = joint_outputs(*robot);
    for (std::size_t i = 0; i < binding.size(); ++i) {
      if (binding[i].empty()) continue;
      const int joint = index_of(joints, binding[i]);
      if (joint < 0) throw Error(binding[i], "The robot has no such joint.", "Choose another.");
      if (index_of(outputs, binding[i]) >= 0) {
        throw Error(binding[i], "Two columns are bound to this joint.", "Keep one of them.");
      }
      outputs.push_back(joints[joint]);
      played.tracks.push_back({binding[i], recorded.tracks[i].angles});
    }
    for (const Output& joint : joints) {
      if (index_of(outputs, joint.name) >= 0) continue;
      outputs.push_back(joint);
      played.tracks.push_back({joint.name, std::vector(samples(), joint.rest)});
    }
  }

  std::size_t samples() const { return recorded.tracks[0].angles.size(); }
  int steps() const { return std::max(fewest_steps, steps_in(played.period)); }

  Shape shape() const {
    return {.states = {{.name = "phase", .role = State::Role::phase}},
            .outputs = outputs,
            .step = played.period / steps(),
            .fade_time = binding.empty() ? 0 : fade_time};
  }

  Equations equations() const {
    Equations result = equations_of<runtime::Playback>("playback.h", "Playback", outputs.size(),
                                                       samples(), steps());
    for (const Cycle::Track& track : played.tracks) result.table.append_range(track.angles);
    return result;
  }
};

RecordedGait::RecordedGait(RobotPtr robot, Cycle recorded, Binding binding, double period)
    : RecordedGait(Parts(std::move(robot), std::move(recorded), std::move(binding), period)) {}

RecordedGait::RecordedGait(Parts parts)
    : Controller(parts.shape(), parts.equations()),
      robot_(std::move(parts.robot)),
      recorded_(std::move(parts.recorded)),
      binding_(std::move(parts.binding)),
      played_(std::move(parts.played)) {}

std::shared_ptr<const RecordedGait> RecordedGait::bound(Binding binding) const {
  return std::make_shared<RecordedGait>(robot_, recorded_, std::move(binding), period());
}

double RecordedGait::shortest_period() const {
  double shortest = 0;
  for (std::size_t i = 0; is_bound() && i < played_.tracks.size(); ++i) {
    shortest = std::max(shortest, extent_of(played_.tracks[i]).steepest / shape().outputs[i].speed);
  }
  return rounded_up(shortest);
}

Json RecordedGait::save() const {
  Json saved{{"period", period()}, {"recorded_period", recorded_.period}};
  for (std::size_t i = 0; i < recorded_.tracks.size(); ++i) {
    Json& column = saved["columns"].emplace_back();
    column["name"] = recorded_.tracks[i].name;
    if (is_bound() && !binding_[i].empty()) column["joint"] = binding_[i];
    column["angles"] = recorded_.tracks[i].angles;
  }
  return saved;
}

Parameters RecordedGait::parameters() const {
  const double slowest = std::max({most_slowing * recorded_.period, 2 * shortest_period(), 4.0});
  Parameter bound = Parameter::choice(
      "bound", "Bound to joints", "Whether the columns drive the robot's joints of the same names.",
      {"no", "yes"});
  bound.value = is_bound() ? 1 : 0;
  return {{.name = "period",
           .label = "Period",
           .help = "The time of one cycle, which was recorded as " +
                   stored_text(recorded_.period, Unit::second) + ".",
           .unit = Unit::second,
           .minimum = std::min(period(), recorded_.period / most_slowing),
           .maximum = std::max(period(), std::min(slowest, longest_period)),
           .value = period()},
          bound};
}

ControllerPtr RecordedGait::with(const Parameters& edited) const {
  Binding binding;
  if (edited.choice("bound") == "yes") {
    binding = is_bound() ? binding_ : require_binding(recorded_, *robot_, "bound");
  }
  return std::make_shared<RecordedGait>(robot_, recorded_, std::move(binding), edited["period"]);
}

void RecordedGait::require_usable(const std::string& place,
                                  const std::vector<std::string>& /*suspects*/) const {
  if (!is_bound()) return;
  const Output* fastest = nullptr;
  double excess = 1;
  for (std::size_t i = 0; i < played_.tracks.size(); ++i) {
    const Output& joint = shape().outputs[i];
    const Extent extent = extent_of(played_.tracks[i]);
    const auto angle = [](double value) { return shown_text(value, Unit::radian); };
    if (extent.low < joint.minimum - range_slack || extent.high > joint.maximum + range_slack) {
      throw Error(place,
                  std::format("It moves {} from {} to {}, outside the joint's range of {} to {}.",
                              joint.name, angle(extent.low), angle(extent.high),
                              angle(joint.minimum), angle(joint.maximum)),
                  "Check the recording's unit, zeros and signs, or leave it unbound.");
    }
    if (const double load = extent.steepest / period() / joint.speed; load > excess) {
      excess = load;
      fastest = &joint;
    }
  }
  if (fastest == nullptr) return;
  throw Error(place,
              std::format("It moves {} at {}, and the servo manages {}.", fastest->name,
                          stored_text(excess * fastest->speed, Unit::radian_per_second),
                          stored_text(fastest->speed, Unit::radian_per_second)),
              std::format("The nearest period that works is {}.",
                          stored_text(shortest_period(), Unit::second)));
}

Family recorded_gait_family() {
  return {.kind = "recording", .label = "Recording", .is_gait = true, .load = load};
}

}  // namespace gaitsmith
