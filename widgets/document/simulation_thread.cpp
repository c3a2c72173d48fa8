#include "widgets/document/simulation_thread.h"

namespace gaitsmith {

void SimulationThread::Live::step() {
  if (push_ends && time >= *push_ends) {
    run->body().push({});
    push_ends.reset();
  }
  meter->step(*run);
  time += run->stepper().controller()->shape().step;
  publish();
}

void SimulationThread::Live::publish() {
  auto frame = std::make_shared<Frame>(run->frame());
  frame->time = time;
  fresh.push_back(std::move(frame));
}

SimulationThread::SimulationThread(std::function<void()> arrived)
    : thread_([this, arrived = std::move(arrived)](const std::stop_token& stop) {
        while (!stop.stop_requested()) {
          std::unique_lock lock(mutex_);
          if (!wake_.wait(lock, stop, [this] { return live_.time < live_.goal; })) return;
          live_.step();
          const bool there = live_.time >= live_.goal;
          lock.unlock();
          if (there) arrived();
        }
      }) {}

void SimulationThread::between_steps(const std::function<void(Live&)>& change) {
  {
    const std::scoped_lock lock(mutex_);
    change(live_);
  }
  wake_.notify_one();
}

}  // namespace gaitsmith
