#include "widgets/document/job.h"

#include <exception>

namespace gaitsmith {

void Job::stop() {
  next_stopped_ = true;
  thread_.request_stop();
}

void Job::cancel() {
  const bool was_running = running();
  next_ = nullptr;
  cancelled_ = true;
  thread_.request_stop();
  if (was_running) Q_EMIT running_changed(false);
}

void Job::post(std::function<void()> report) {
  QMetaObject::invokeMethod(
      this,
      [this, report = std::move(report)] {
        if (!cancelled_) report();
      },
      Qt::QueuedConnection);
}

void Job::enqueue(Task task) {
  const bool was_running = running();
  next_ = std::move(task);
  next_stopped_ = false;
  cancelled_ = true;
  thread_.request_stop();
  if (!thread_.joinable()) launch();
  if (!was_running) Q_EMIT running_changed(true);
}

void Job::launch() {
  cancelled_ = false;
  thread_ =
      std::jthread([this, task = std::exchange(next_, nullptr)](std::stop_token stop) mutable {
        try {
          delivery_ = task(std::move(stop));
        } catch (const std::exception& error) {
          delivery_ = [this, message = QString(error.what())] { Q_EMIT failed(message); };
        }
        QMetaObject::invokeMethod(this, [this] { finish(); }, Qt::QueuedConnection);
      });
  if (next_stopped_) thread_.request_stop();
}

void Job::finish() {
  thread_.join();
  Delivery delivery = std::exchange(delivery_, nullptr);
  if (next_) {
    launch();
  } else if (!cancelled_) {
    delivery();
    if (!running()) Q_EMIT running_changed(false);
  }
}

}  // namespace gaitsmith
