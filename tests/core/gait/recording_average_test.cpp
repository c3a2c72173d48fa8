#include "core/gait/recording_average.h"

#include <algorithm>
#include <random>

#include "tests/support/suite.h"

namespace gaitsmith {

class RecordingAverageTest : public QObject {
  Q_OBJECT

  using Signal = std::function<double(double time, int joint)>;
  std::seed_seq seed_{1};
  std::mt19937 random_{seed_};

  double noise() { return std::normal_distribution<double>()(random_); }

  static double gait(double phase, int joint) {
    const double turn = 2 * pi * phase;
    return 0.2 * joint + 0.4 * std::sin(turn + joint) + 0.15 * std::sin(2 * (turn + joint)) +
           0.03 * std::cos(7 * turn + joint);
  }

  static Recording record(double seconds, double rate, const Signal& signal, int joints = 6) {
    Recording recording{.file = "walk.csv", .rate = rate};
    for (int row = 0; row < seconds * rate - 0.5; ++row) recording.times.push_back(row / rate);
    for (int j = 0; j < joints; ++j) {
      Column& column = recording.joints.emplace_back(std::to_string(j));
      for (const double time : recording.times) column.values.push_back(signal(time, j));
    }
    return recording;
  }
  static Recording steady(double seconds, double period) {
    return record(seconds, 170, [=](double t, int j) { return gait(t / period, j); });
  }

  // RMS, from the true gait.
  static double error(const Cycle& cycle, double shift = 0) {
    double sum = 0;
    for (int j = 0; j < 6; ++j) {
      for (int i = 0; i < 100; ++i) {
        sum += std::pow(cycle.tracks[j].at(i / 100.0) - gait(i / 100.0 + shift, j), 2);
      }
    }
    return std::sqrt(sum / 600);
  }
  static double error_at_best_shift(const Cycle& cycle) {
    double least = 1;
    for (int i = 0; i < 500; ++i) least = std::min(least, error(cycle, i / 500.0));
    return least;
  }

 private Q_SLOTS:
  void a_steady_gait_keeps_its_period_its_phase_and_its_detail() {
    for (const double cycles : {2.0, 2.6, 5.0, 300.0}) {
      const AveragedCycle average = average_cycles(steady(cycles * 0.937, 0.937));
      VERIFY_NEAR(average.cycle.period, 0.937, 0.937e-5);
      VERIFY_NEAR(error(average.cycle), 0, 3e-4);
      QCOMPARE(std::ssize(average.cycles), static_cast<int>(cycles));
    }
  }

  void a_joint_that_never_moves_stays_exactly_still() {
    Recording recording = steady(4, 0.8);
    std::ranges::fill(recording.joints[0].values, 0.3);
    const AveragedCycle average = average_cycles(recording);
    for (const float angle : average.cycle.tracks[0].angles) QVERIFY(angle == 0.3F);
  }

  void uneven_noisy_stepping_with_a_pause_gives_the_true_cycle() {
    const AveragedCycle average = average_cycles(record(3, 330, [&](double t, int j) {
      const double walked = t - std::clamp(t - 1.0, 0.0, 0.6);
      return gait(11 * walked + 0.2 * std::sin(5 * walked), j) + 0.1 * noise();
    }));
    VERIFY_NEAR(average.cycle.period, 1 / 11.0, 0.003);
    VERIFY_NEAR(error_at_best_shift(average.cycle), 0, 0.03);  // one cycle is 0.1 off
    QVERIFY(average.cycles.size() > 20);
    VERIFY_NEAR(average.unevenness, 0.2 * 5 / 11 / std::sqrt(2), 0.02);
    for (const Stretch& cycle : average.cycles) QVERIFY(cycle.to < 1.05 || cycle.from > 1.55);
  }

  void a_slow_start_and_a_glitch_are_left_out() {
    Recording recording =
        record(10, 100, [](double t, int j) { return gait(t / 0.83, j) * std::min(1.0, t / 2); });
    recording.joints[2].values[555] += 2;
    const AveragedCycle average = average_cycles(recording);
    QVERIFY(average.steady.from > 1.6);
    VERIFY_NEAR(error_at_best_shift(average.cycle), 0, 0.003);
  }

  void uneven_time_stamps_and_a_gap_change_nothing() {
    Recording recording{.joints = std::vector<Column>(6), .rate = 150};
    for (int row = 0; row < 1200; ++row) {
      if (row > 500 && row < 640) continue;
      recording.times.push_back((row + 0.4 * std::sin(row * row)) / 150);
      for (int j = 0; j < 6; ++j) {
        recording.joints[j].values.push_back(gait(recording.times.back() / 0.83, j));
      }
    }
    const AveragedCycle average = average_cycles(recording);
    VERIFY_NEAR(average.cycle.period, 0.83, 0.83e-4);
    VERIFY_NEAR(error(average.cycle), 0, 3e-4);
  }

  void neither_a_harmonic_nor_a_multiple_passes_for_the_period() {
    const auto period = [](const Signal& signal) {
      return average_cycles(record(10, 100, signal, 3)).cycle.period;
    };
    VERIFY_NEAR(period([](double t, int j) {
                  return j == 0 ? 0.03 * std::sin(2 * pi * t) : 0.5 * std::sin(4 * pi * t + j);
                }),
                1, 1e-4);
    VERIFY_NEAR(period([](double t, int j) { return gait(t + 0.15 * std::sin(1.3 * t), j); }), 1.04,
                0.2);  // its cycles last 0.84 to 1.24 s
    VERIFY_NEAR(period([](double t, int j) { return std::sin(2 * pi * t / 0.065 + j); }), 0.065,
                1e-5);
  }

  void a_stretch_chooses_between_two_gaits() {
    const Recording recording =
        record(10, 100, [](double t, int j) { return gait(t < 5 ? t / 0.5 : t / 1.2, j); });
    VERIFY_NEAR(average_cycles(recording, 5.5).cycle.period, 1.2, 1e-4);
    VERIFY_NEAR(average_cycles(recording, {}, 4).cycle.period, 0.5, 1e-4);
    VERIFY_NEAR(average_cycles(recording).cycle.period, 0.5, 1e-4);
    VERIFY_CONTAINS(test::refusal([&] { average_cycles(recording, 6, 2); }), "is empty");
    VERIFY_CONTAINS(test::refusal([&] { average_cycles(recording, 20); }), "0 s and 9.99 s");
  }

  void a_table_of_exactly_one_cycle_is_that_cycle() {
    for (const double seconds : {1.0, 1 + 1 / 170.0}) {
      const AveragedCycle average = average_cycles(steady(seconds, 1));
      VERIFY_NEAR(average.cycle.period, 1, 1e-9);
      VERIFY_NEAR(error(average.cycle), 0, 3e-4);
    }
  }

  void what_does_not_repeat_is_refused() {
    const auto refusal = [](const Recording& recording) {
      return test::refusal([&] { average_cycles(recording); });
    };
    const std::string message = "walk.csv: It has no rhythm";
    VERIFY_CONTAINS(refusal(steady(0.6, 1)), "too short");
    VERIFY_CONTAINS(refusal(steady(1.3, 1)), "too short");
    VERIFY_CONTAINS(refusal(record(5, 100, [](double, int) { return 1; })), "no joint moves");
    VERIFY_CONTAINS(refusal(record(9, 100, [](double t, int) { return std::exp(-t); })), message);
    VERIFY_CONTAINS(refusal(record(9, 100, [](double t, int) { return 1 / std::cosh(t - 4.5); })),
                    message);
    for (int trial = 0; trial < 20; ++trial) {
      VERIFY_CONTAINS(refusal(record(5, 100, [&](double, int) { return noise(); })), message);
      double drift = 0;
      VERIFY_CONTAINS(refusal(record(5, 100, [&](double, int) { return drift += noise(); })),
                      message);
    }
  }
};

const bool listed = test::list_suite<RecordingAverageTest>();

}  // namespace gaitsmith

#include "recording_average_test.moc"
