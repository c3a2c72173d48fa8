// Work off the UI thread, one piece at a time; the latest request wins.
//
//   job_.start([project](const std::stop_token& stop) { return analyse(project, stop); },
//              [this](const Table& result) { show(result); });
#pragma once

#include <QObject>
#include <QString>
#include <functional>
#include <stop_token>
#include <thread>
#include <utility>

namespace gaitsmith {

// Its destructor asks the work to stop, and waits for it.
class Job : public QObject {
  Q_OBJECT

 public:
  using QObject::QObject;

  // Cancels any earlier work. `work(stop)` runs on another thread, so it must own what it reads;
  // `done(result)` then runs on the UI thread. If the work throws, `failed` is emitted instead.
  template <class Work, class Done>
  void start(Work work, Done done) {
    enqueue([work = std::move(work), done = std::move(done)](const std::stop_token& stop) mutable {
      return Delivery(
          [done = std::move(done), result = work(stop)]() mutable { done(std::move(result)); });
    });
  }

  // Asks the work to end early. Its result is still delivered.
  void stop();
  // The same, but nothing more is heard of it.
  void cancel();
  bool running() const { return next_ || (thread_.joinable() && !cancelled_); }

  // For the work to call: runs `report` on the UI thread, unless the work is cancelled by then.
  void post(std::function<void()> report);

 Q_SIGNALS:
  void failed(const QString& message);
  void running_changed(bool running);

 private:
  using Delivery = std::move_only_function<void()>;
  using Task = std::move_only_function<Delivery(std::stop_token)>;

  void enqueue(Task task);
  void launch();
  void finish();

  Task next_;
  bool next_stopped_ = false;
  Delivery delivery_;  // written by the thread, and read after it has been joined
  bool cancelled_ = false;
  std::jthread thread_;
};

}  // namespace gaitsmith
