#include "core/analysis/settled_cycle.h"

#include <algorithm>
#include <cmath>

#include "core/analysis/golden_section.h"
#include "core/analysis/signals.h"

namespace gaitsmith {
namespace {

// Root mean square differences, in ranges.
constexpr double clear_departure = 0.1;
constexpr double exact_return = 0.01;
constexpr double rough_return = 0.05;

// Compares the end of a record with earlier stretches of it.
class Recurrence {
 public:
  Recurrence(const Samples& record, int window)
      : record_(record), window_(window), earlier_(record.width) {
    for (const double range : record.ranges(record.rows() - std::max(window, record.rows() / 4))) {
      const bool moves = range >= least_motion;
      weights_.push_back(moves ? static_cast<float>(1 / range) : 0);
      moving_ += moves ? 1 : 0;
    }
  }

  // In steps; 0 if there is none.
  double period(int longest) {
    const double first = moving_ > 0 ? first_return(longest) : 0;
    return first > 0 ? sharpen(first) : 0;
  }

 private:
  double difference(double lag) {
    double sum = 0;
    for (int r = record_.rows() - window_; r < record_.rows(); ++r) {
      record_.interpolate(r - lag, earlier_);
      const std::span<const float> now = record_.row(r);
      for (int i = 0; i < record_.width; ++i) {
        const float gap = (now[i] - earlier_[i]) * weights_[i];
        sum += gap * gap;
      }
    }
    return std::sqrt(sum / (window_ * moving_));
  }

  Minimum best_lag_near(double lag, double reach) {
    return golden_section([&](double tried) { return difference(tried); }, lag - reach, lag + reach,
                          1e-4);
  }

  // The shortest lag at which the signals repeat exactly, or failing that, roughly.
  double first_return(int longest) {
    double rough = 0;
    bool departed = false;
    double before = 0;
    double here = difference(1);
    for (int lag = 1; lag < std::min(longest, record_.rows() - window_ - 2); ++lag) {
      const double after = difference(lag + 1);
      if (departed && here <= before && here < after) {
        const Minimum dip = best_lag_near(lag, 1);
        if (dip.value < exact_return) return dip.place;
        // A rough return after many cycles is only a beat between two rhythms.
        if (dip.value < rough_return && rough == 0 && 4 * lag < longest) rough = dip.place;
        // A rough return whose double is no better is the period of a signal that wobbles.
        if (rough > 0 && lag > 2.5 * rough) break;
      }
      departed = departed || here > clear_departure;
      before = here;
      here = after;
    }
    return rough;
  }

  // The error of a lag over many periods is shared among them. The record's first half is left to
  // the transient.
  double sharpen(double period) {
    const int most = static_cast<int>((record_.rows() / 2.0 - window_) / period);
    for (int count = 1; count < most;) {
      count = std::min(count * 7, most);
      period = best_lag_near(count * period, std::max(1.0, period / 16)).place / count;
    }
    return period;
  }

  const Samples& record_;
  int window_;
  int moving_ = 0;
  std::vector<float> weights_, earlier_;
};

}  // namespace

SettledCycle settle(Stepper stepper, int cycles, const std::stop_token& stop) {
  const ControllerPtr controller = stepper.controller();
  const Shape& shape = controller->shape();
  const bool stated = controller->period() > 0;
  const double expected = stated ? controller->period() : 1;

  Samples record{static_cast<int>(shape.outputs.size()), shape.step};
  const int steps = steps_for(*controller, cycles * expected);
  record.values.reserve(static_cast<std::size_t>(steps) * record.width);
  for (int i = 0; i < steps && !stop.stop_requested(); ++i) record.add(stepper.step());

  const int cycle_steps = steps_for(*controller, expected);
  const int window = std::min(stated ? cycle_steps : 3 * cycle_steps, record.rows() / 3);
  const double period =
      window > 0 ? Recurrence(record, window).period(10 * cycle_steps) * shape.step : 0;

  SettledCycle settled{stepper, period, period > 0 ? period : expected, signal_table(*controller)};
  const int last = static_cast<int>(std::ceil(settled.duration / shape.step - 1e-3));
  for (int i = 0; i <= last; ++i) {
    add_signal_row(settled.table, i * shape.step, stepper);
    stepper.step();
  }
  return settled;
}

SettledCycle settle(ControllerPtr controller, int cycles, const std::stop_token& stop) {
  return settle(Stepper(std::move(controller)), cycles, stop);
}

}  // namespace gaitsmith
