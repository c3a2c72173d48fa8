// What a walk came to, gathered step by step.
#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "core/base/unit.h"
#include "core/simulation/body.h"
#include "core/simulation/world.h"

namespace gaitsmith {

class Run;
struct Frame;

inline constexpr double least_distance = 0.001;  // m; a shorter walk got nowhere

// The whole number of steps that comes nearest to that time; one at least.
long steps_lasting(double seconds, double step);

// Forward is the world's x. All are finite: a share of no distance is one of `least_distance`.
struct WalkMeasures {
  double seconds = 0;
  double upright_seconds = 0;  // before the first fall
  bool fell = false;
  bool blew_up = false;  // then it also fell, and got nowhere
  int falls = 0;         // it can get up again

  double distance = 0;            // forward
  double drift = 0;               // to the left
  double heading = 0;             // turned since the start, not wrapped
  double mean_heading_error = 0;  // the mean size of that
  double speed = 0;               // distance / seconds
  double greatest_speed = 0;      // forward, in any one step; never negative
  double body_lengths_per_second = 0;
  double drift_share = 0;  // |drift| / |distance|
  double slip = 0;         // how far the feet that were down moved, on average
  double slip_share = 0;   // of the straight line from the start to the end

  double joint_frequency = 0;          // Hz: the most swings of 3 degrees or more, there and back
  double joint_speed = 0;              // rad/s: the mean size, over joints and time
  int fewest_lifts = 0;                // of any foot, by 5 mm or more
  std::optional<double> least_margin;  // none if ever under three feet were down

  double roll_variance = 0;
  double pitch_variance = 0;

  // These need physics.
  bool physics = false;
  double vertical_acceleration_variance = 0;
  double energy = 0;             // J: the work that the servos put in
  double cost_of_transport = 0;  // energy / (weight * straight line from the start to the end)
  double peak_torque = 0;        // N m, of any servo
  double mean_torque = 0;        // N m: the mean size, over servos and time
  double peak_load = 0;          // these two are shares of each servo's stall torque
  double mean_load = 0;
  double busiest_load = 0;  // the mean of the servo that works hardest

  bool operator==(const WalkMeasures&) const = default;
};

// What a run reports, always in one order. Those that need physics are left out without it. One
// that does not exist, such as the cost of going nowhere, is NaN.
std::vector<Measure> measure_list(const WalkMeasures& measures);

// A real walk stays upright for 10 s at half a body length a second or more, with its joints at
// 4 Hz or less; every foot lifts 5 mm at least 8 times; slip is under 50% and drift under 30%.
inline constexpr double real_walk_seconds = 10;

// What keeps it from being one, as phrases such as "it fell after 2.1 s"; none if it is one.
std::vector<std::string> walk_faults(const WalkMeasures& measures);
inline bool is_real_walk(const WalkMeasures& measures) { return walk_faults(measures).empty(); }

class WalkMeter {
 public:
  // It measures from where the run now is.
  explicit WalkMeter(Run& run);
  // Steps the run, and takes in each of the shorter steps that physics makes meanwhile.
  const Frame& step(Run& run);

  // The same by hand. `angles` are those asked of the joints, and count only without physics.
  explicit WalkMeter(RobotPtr robot);
  void start(const Terrain& terrain, const BodyState& state, std::span<const float> angles);
  void add(const BodyState& state, std::span<const float> angles, double seconds);

  // So far. If a run was cut short, its speeds can count the time that was `planned`.
  WalkMeasures measures(std::optional<double> planned = {}) const;

 private:
  struct Moments {
    double sum = 0, squares = 0;  // weighted by time

    void add(double value, double seconds);
    double variance(double seconds) const;
  };
  struct JointTrack {
    double rating = 0;
    double angle = 0;
    double low = 0, high = 0;  // since it last turned back
    int direction = 0;
    long swings = 0;
    double torque = 0;  // its size, summed over time
  };
  struct FootTrack {
    Foot last;
    bool lifted = false;
    int lifts = 0;
  };

  void add_joints(const BodyState& state, std::span<const float> angles, double seconds);
  void add_feet(const BodyState& state);

  RobotPtr robot_;
  double body_length_;
  Terrain terrain_;
  Placement start_, last_;
  WalkMeasures sums_;  // the means are not yet divided by the time
  bool lying_ = false;
  bool always_stable_ = true;
  Moments roll_, pitch_, vertical_acceleration_;
  std::vector<JointTrack> joints_;
  std::vector<FootTrack> feet_;
};

}  // namespace gaitsmith
