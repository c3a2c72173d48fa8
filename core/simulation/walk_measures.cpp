#include "core/simulation/walk_measures.h"

#include <algorithm>
#include <cmath>
#include <format>

#include "core/base/text.h"

namespace gaitsmith {

long steps_lasting(double seconds, double step) {
  return std::max(1L, std::lround(seconds / step));
}

std::vector<Measure> measure_list(const WalkMeasures& m) {
  const auto if_moved = [&](double value) {
    // After a quarter turn, the straight line says little of the way that was walked.
    const bool moved =
        std::hypot(m.distance, m.drift) > least_distance && std::abs(m.heading) < pi / 2;
    return moved ? value : NAN;
  };
  std::vector<Measure> list{
      {"seconds", "Time", m.seconds, Unit::second},
      {"distance", "Distance", m.distance, Unit::metre},
      {"drift", "Drift", m.drift, Unit::metre},
      {"heading", "Heading", m.heading, Unit::radian},
      {"speed", "Speed", m.speed, Unit::metre_per_second},
      {"falls", "Falls", static_cast<double>(m.falls)},
      {"slip", "Foot slip", if_moved(m.slip_share), Unit::share},
      {"lifts", "Fewest lifts of a foot", static_cast<double>(m.fewest_lifts)},
      {"joint_frequency", "Joint frequency", m.joint_frequency, Unit::hertz},
      {"margin", "Least stability margin", m.least_margin.value_or(NAN), Unit::metre},
      {"roll_variance", "Roll variance", m.roll_variance, Unit::radian_squared},
      {"pitch_variance", "Pitch variance", m.pitch_variance, Unit::radian_squared}};
  if (!m.physics) return list;
  list.insert(list.end(),
              {{"vertical_acceleration_variance", "Vertical accel. variance",
                m.vertical_acceleration_variance, Unit::acceleration_squared},
               {"cost_of_transport", "Cost of transport", if_moved(m.cost_of_transport)},
               {"power", "Mean power", m.seconds > 0 ? m.energy / m.seconds : 0, Unit::watt},
               {"peak_torque", "Peak torque", m.peak_torque, Unit::newton_metre},
               {"peak_load", "Peak, of the rating", m.peak_load, Unit::share},
               {"mean_torque", "Mean torque", m.mean_torque, Unit::newton_metre},
               {"mean_load", "Mean, of the rating", m.mean_load, Unit::share},
               {"busiest_load", "Busiest servo's mean", m.busiest_load, Unit::share}});
  return list;
}

std::vector<std::string> walk_faults(const WalkMeasures& m) {
  const std::string upright = stored_text(m.upright_seconds, Unit::second);
  if (m.blew_up) return {"the simulation blew up after " + upright};
  if (m.fell) return {"it fell after " + upright};
  std::vector<std::string> faults;
  const auto add = [&](const char* before, const std::string& value, const char* after) {
    faults.push_back(std::format("{} {}{}", before, value, after));
  };
  // A run is a whole number of its controller's steps, which may fall just short.
  if (m.upright_seconds < real_walk_seconds - 0.05) add("it ran for only", upright, "");
  if (m.body_lengths_per_second < 0.5) {
    add("it covered", number_text(m.body_lengths_per_second, 2),
        " body lengths a second (under 0.5)");
  }
  if (m.joint_frequency > 4) {
    add("a joint shook at", number_text(m.joint_frequency, 3), " Hz (over 4)");
  }
  if (m.fewest_lifts < 8) add("a foot made", number_text(m.fewest_lifts), " of the 8 lifts needed");
  if (std::abs(m.distance) <= least_distance) return faults;
  if (m.slip_share >= 0.5) {
    add("its feet slipped", shown_text(m.slip_share, Unit::share), " of the distance");
  }
  if (m.drift_share >= 0.3) {
    add("it drifted", shown_text(m.drift_share, Unit::share), " of the distance");
  }
  return faults;
}

}  // namespace gaitsmith
