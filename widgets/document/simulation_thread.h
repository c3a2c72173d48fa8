// Steps a run on a thread of its own, as far as it is asked to.
#pragma once

#include <condition_variable>
#include <functional>
#include <memory>
#include <mutex>
#include <optional>
#include <thread>
#include <vector>

#include "core/simulation/run.h"
#include "core/simulation/walk_measures.h"

namespace gaitsmith {

class SimulationThread {
 public:
  struct Live {
    std::optional<Run> run;
    std::optional<WalkMeter> meter;  // of that run
    double time = 0;  // of the latest frame; it stands still while a paused robot is edited
    double goal = 0;  // the thread steps until `time` has reached this
    std::optional<double> push_ends;
    std::vector<std::shared_ptr<const Frame>> fresh;  // frames that nobody has taken yet

    void step();
    void measure_from_here() { meter.emplace(*run); }
    void publish();  // the run's present frame, at `time`
  };

  // `arrived` is called on that thread each time that it reaches the goal.
  explicit SimulationThread(std::function<void()> arrived);

  // Runs `change` between two steps.
  void between_steps(const std::function<void(Live&)>& change);

 private:
  std::mutex mutex_;
  std::condition_variable_any wake_;
  Live live_;
  std::jthread thread_;
};

}  // namespace gaitsmith
