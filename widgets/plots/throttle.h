// Keeps a running plot to ten redraws a second.
#pragma once

#include <QElapsedTimer>
#include <QTimer>
#include <algorithm>
#include <functional>

namespace gaitsmith {

class Throttle {
 public:
  static constexpr int pause = 100;  // ms

  explicit Throttle(std::function<void()> action) {
    timer_.setSingleShot(true);
    timer_.setTimerType(Qt::PreciseTimer);
    timer_.callOnTimeout([this, action = std::move(action)] {
      since_action_.start();
      action();
    });
  }

  // The action runs from the event loop, once for all the requests until then.
  void request() {
    if (timer_.isActive()) return;
    const qint64 waited = since_action_.isValid() ? since_action_.elapsed() : pause;
    timer_.start(static_cast<int>(std::max<qint64>(pause - waited, 0)));
  }

 private:
  QTimer timer_;
  QElapsedTimer since_action_;
};

}  // namespace gaitsmith
