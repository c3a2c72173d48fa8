// Measures the real main window, at 1366x768. Run it on an idle machine:
//
//   xvfb-run -a -s "-screen 0 1600x1000x24" build/bin/window_benchmarks
#include <QEventLoop>
#include <QProcess>
#include <QStandardPaths>
#include <QTabWidget>
#include <algorithm>
#include <chrono>
#include <ctime>
#include <print>

#include "tests/widgets/shell/user.h"
#include "widgets/shell/main_window.h"
#include "widgets/theme/theme.h"
#include "widgets/viewport/viewport.h"

namespace gaitsmith {
namespace {

using Clock = std::chrono::steady_clock;
using test::part;

double milliseconds_since(Clock::time_point start) {
  return std::chrono::duration<double, std::milli>(Clock::now() - start).count();
}

// Unlike QTest::qWait, it does not sleep while there is work.
void run_for(int milliseconds) {
  QEventLoop loop;
  QTimer::singleShot(milliseconds, Qt::PreciseTimer, &loop, &QEventLoop::quit);
  loop.exec();
}

double height_shown(MainWindow& window) {
  return window.player().blended_frame().body.placement.position[2];
}

// Watches the 3D view's pictures, and the longest time for which the UI thread heard nothing.
class Watch : public QObject {
 public:
  explicit Watch(MainWindow& window) {
    connect(&part<Viewport>(window, "viewport"), &Viewport::frame_drawn, this, [this, &window] {
      ++pictures_;
      // The window goes to the screen before the next event is handled.
      QTimer::singleShot(0, this, [this, height = height_shown(window)] {
        if (shown) shown(height);
      });
    });
    connect(&pulse_, &QTimer::timeout, this, [this] { beat(); });
    pulse_.setTimerType(Qt::PreciseTimer);
    pulse_.start(2);
  }

  void report(const std::string& what) {
    beat();
    const double cpu = 1000.0 * static_cast<double>(std::clock() - cpu_start_) / CLOCKS_PER_SEC;
    std::println("{:44} {:5.1f} frames/s {:6.1f} ms CPU/frame {:6.1f} ms longest stall", what,
                 1000 * pictures_ / milliseconds_since(start_), cpu / std::max(pictures_, 1),
                 stall_);
  }

  std::function<void(double body_height)> shown;  // when a picture has gone to the screen

 private:
  void beat() {
    stall_ = std::max(stall_, milliseconds_since(last_beat_));
    last_beat_ = Clock::now();
  }

  QTimer pulse_;
  Clock::time_point start_ = Clock::now(), last_beat_ = start_;
  std::clock_t cpu_start_ = std::clock();
  int pictures_ = 0;
  double stall_ = 0;
};

void go_to(MainWindow& window, const QString& workspace) {
  test::click(part<QWidget>(window, "workspace_" + workspace + "_button"));
}

// The stall includes the switch to the workspace.
void measure_workspaces(MainWindow& window, const std::string& subject) {
  for (const char* workspace : {"train", "inspect", "deploy", "design"}) {
    Watch watch(window);
    go_to(window, workspace);
    run_for(3000);
    watch.report(subject + ", in " + workspace);
  }
}

// From the moment at which the mouse moves, also if the UI thread is busy then, to the first
// picture on the screen of a body that has gone a millimetre towards its new height.
void measure_slider(MainWindow& window, const std::string& what) {
  auto& slider = part<QSlider>(window, "body_height_slider");
  const double start = test::slider_share(slider);
  test::mouse(QTest::MousePress, slider, test::slider_point(slider, start));
  run_for(200);
  Watch watch(window);
  QEventLoop loop;
  Clock::time_point moved;
  std::optional<double> old_height;
  double direction = 1;
  std::vector<double> latencies;
  watch.shown = [&](double height) {
    if (!old_height || (height - *old_height) * direction < 0.001) return;
    latencies.push_back(milliseconds_since(moved));
    old_height.reset();
    loop.quit();
  };
  for (int i = 0; i < 60; ++i) {
    const std::chrono::milliseconds pause(100 + i * 7 % 31);  // out of step with the frames
    moved = Clock::now() + pause;
    QTimer::singleShot(pause, Qt::PreciseTimer, &loop, [&] {
      old_height = height_shown(window);
      direction = -direction;
      test::mouse(QTest::MouseMove, slider,
                  test::slider_point(slider, start + (direction < 0 ? -0.03 : 0)));
    });
    loop.exec();
  }
  test::mouse(QTest::MouseRelease, slider, test::slider_point(slider, start));
  watch.report(what);
  std::ranges::sort(latencies);
  std::println("{:44} {:5.1f} ms median, {:.1f} ms at the 95th percentile, {:.1f} ms at most",
               "  slider to picture", latencies[latencies.size() / 2],
               latencies[latencies.size() * 95 / 100], latencies.back());
}

void measure_training(MainWindow& window) {
  go_to(window, "train");
  run_for(300);
  Watch watch(window);
  const Clock::time_point start = Clock::now();
  test::click(part<QWidget>(window, "train"));
  while (!window.document().selected()->training) {
    if (milliseconds_since(start) > 120'000) qFatal("The training did not end.");
    run_for(50);
  }
  const double seconds = milliseconds_since(start) / 1000;
  run_for(200);
  watch.report(std::format("training, for {:.1f} s", seconds));
}

void measure_physics(MainWindow& window) {
  test::click(part<QWidget>(window, "physics_button"));
  measure_slider(window, "dragging a slider, in physics");
  {
    Watch watch(window);
    window.player().set_world({true, {.kind = Terrain::Kind::bumps}});
    run_for(3000);
    watch.report("switching to bumps");
  }
  measure_workspaces(window, "physics on bumps");
  go_to(window, "inspect");
  auto& pages = part<QTabWidget>(window, "inspect_workspace");
  for (const std::string page : {"forces", "robustness", "compare"}) {
    Watch watch(window);
    pages.setCurrentWidget(&part<QWidget>(window, QString::fromStdString(page + "_page")));
    run_for(3000);
    watch.report("physics on bumps, " + page);
  }
}

// The time of a frame includes the training's.
void measure_sine_net(MainWindow& window) {
  window.document().replace(starter_project("quadruped"));
  window.player().set_world({true, {.kind = Terrain::Kind::bumps}});
  go_to(window, "train");
  run_for(300);
  Watch watch(window);
  test::click(part<QWidget>(window, "train"));
  run_for(10'000);
  watch.report("training a sine-net, which walks on bumps");
  window.document().replace(starter_project("quadruped"));
}

void measure_start() {
  std::vector<double> times;
  for (int i = 0; i < 5; ++i) {
    QProcess other;
    const Clock::time_point start = Clock::now();
    other.start(QApplication::applicationFilePath(), {"--first-picture"});
    if (!other.waitForReadyRead()) qFatal("The window did not start.");
    times.push_back(milliseconds_since(start));
    other.waitForFinished();
  }
  std::ranges::sort(times);
  std::println("{:44} {:5.0f} ms median", "start to the first picture", times[times.size() / 2]);
}

int run(bool first_picture_only) {
  if (!first_picture_only) measure_start();
  apply_theme(Theme::light);
  MainWindow window;
  window.resize(1366, 768);
  if (first_picture_only) {
    Watch watch(window);
    watch.shown = [](double) {
      std::println("shown");
      std::fflush(stdout);
      QApplication::exit();
    };
    window.show();
    return QApplication::exec();
  }
  test::show(window);
  run_for(1500);
  const int gait = window.document().selected()->id;
  measure_workspaces(window, "gait");
  measure_slider(window, "dragging a slider");
  measure_training(window);
  measure_workspaces(window, "trained controller");
  window.document().select(gait);
  run_for(1500);
  measure_slider(window, "dragging, with a controller following");
  window.document().replace(starter_project("hexapod"));
  measure_physics(window);
  measure_sine_net(window);
  return 0;
}

}  // namespace
}  // namespace gaitsmith

int main(int count, char** arguments) {
  QStandardPaths::setTestModeEnabled(true);
  const QApplication application(count, arguments);
  const QTemporaryDir settings;
  gaitsmith::test::use_settings_in(settings);
  return gaitsmith::run(QApplication::arguments().contains("--first-picture"));
}
