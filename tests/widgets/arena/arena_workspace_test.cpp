#include <QAction>
#include <QUndoStack>

#include "core/simulation/arena_sensors.h"
#include "tests/support/suite.h"
#include "tests/widgets/shell/user.h"
#include "widgets/arena/arena_figure.h"
#include "widgets/arena/arena_plan.h"
#include "widgets/arena/arena_timeline.h"
#include "widgets/plots/figure.h"
#include "widgets/shell/main_window.h"
#include "widgets/theme/colours.h"
#include "widgets/viewport/viewport.h"

namespace gaitsmith {

class ArenaWorkspaceTest : public QObject {
  Q_OBJECT

  QTemporaryDir folder_;
  std::unique_ptr<MainWindow> window_;

  template <class Part = QWidget>
  Part& part(const QString& name) {
    return test::part<Part>(*window_, name);
  }
  ArenaPlan& plan() { return part<ArenaPlan>("arena_plan"); }
  Player& player() { return window_->player(); }
  QUndoStack& undo() { return window_->document().undo_stack(); }
  const Arena& arena() { return *window_->document().project().arena; }
  const ArenaObject& newest() { return arena().objects.back(); }

  QPoint pixel(QPointF place) { return plan().view().map(place).toPoint(); }
  double slack() { return 2 / plan().view().m11(); }
  void drag(QPointF from, QPointF to) { test::drag(plan(), pixel(from), pixel(to)); }
  void key(Qt::Key key) { QTest::keyClick(window_->windowHandle(), key); }
  void walk(double seconds) {
    player().step(qRound(seconds / player().controller()->shape().step));
  }

  void open_example(const QString& scene) {
    part<QAction>("example_" + scene).trigger();
    player().set_playing(false);
    player().restart();
    QApplication::processEvents();
  }

  static int pixels_of(QWidget& widget, const QColor& colour) {
    QImage image(widget.size(), QImage::Format_RGB32);
    widget.render(&image, {}, {}, {});
    int count = 0;
    for (int y = 0; y < image.height(); ++y) {
      for (int x = 0; x < image.width(); ++x) count += image.pixel(x, y) == colour.rgb();
    }
    return count;
  }

 private Q_SLOTS:
  void init() {
    test::use_settings_in(folder_);
    window_ = std::make_unique<MainWindow>();
    window_->resize(1366, 740);
    test::show(*window_);
  }

  void cleanup() { window_.reset(); }

  void the_robot_goes_to_the_lamp_wherever_it_is_dragged() {
    open_example("lamp");
    QVERIFY(plan().isVisible() && !player().world().physics);
    walk(55);
    VERIFY_CONTAINS(plan().status().toStdString(), "stopped at the lamp");

    player().set_playing(true);
    drag(place_of(newest().pose), {-1, 0.9});
    QCOMPARE(undo().count(), 1);
    QVERIFY(player().cursor() > 54);
    VERIFY_NEAR(newest().pose.x, -1, slack());
    walk(55);
    VERIFY_CONTAINS(plan().status().toStdString(), "No collision, stopped at the lamp");
    const Vector3 body = player().frame()->body.placement.position;
    QVERIFY(std::hypot(body[0] + 1, body[1] - 0.9) < 0.8);
    undo().undo();
    QCOMPARE(player().world().arena->objects[0].pose.x, 0.6);
  }

  void objects_are_drawn_resized_turned_and_deleted() {
    test::click(part("workspace_arena_button"));
    test::click(part("add_wall_button"));
    drag({-1, -1}, {1, -1});
    QCOMPARE(undo().count(), 1);
    VERIFY_NEAR(newest().length, 2, slack());
    drag({1, -1}, {-1, 1});
    VERIFY_NEAR(newest().pose.heading, pi / 2, 0.03);
    VERIFY_NEAR(newest().pose.x, -1, slack());

    test::click(part("add_box_button"));
    drag({0.5, 0.5}, {1, 0.9});
    drag({0.5, 0.5}, {0.4, 0.1});
    VERIFY_NEAR(newest().length, 0.6, slack());
    VERIFY_NEAR(newest().width, 0.8, slack());
    const QPointF middle = place_of(newest().pose);
    drag(middle + handles_of(newest(), slack() / 2).back().local, middle + QPointF(0.5, 0.5));
    VERIFY_NEAR(newest().pose.heading, pi / 4, 0.05);
    QCOMPARE(undo().count(), 5);

    const ArenaObject before = newest();
    test::mouse(QTest::MousePress, plan(), pixel(middle));
    test::mouse(QTest::MouseMove, plan(), pixel({0, -0.5}));
    QVERIFY(newest() != before);
    key(Qt::Key_Escape);
    test::mouse(QTest::MouseRelease, plan(), pixel({0, -0.5}));
    QVERIFY(newest() == before);

    // The second finds nothing selected, and must leave the gait alone.
    key(Qt::Key_Delete);
    key(Qt::Key_Delete);
    QCOMPARE(arena().objects.size(), 1);
    QCOMPARE(window_->document().project().items.size(), 1);
  }

  void a_blind_gait_is_offered_reactive_control() {
    test::click(part("workspace_arena_button"));
    part<QAction>("scene_lamp").trigger();
    test::click(part("use_reactive_control"));
    QVERIFY(!part("use_reactive_control").isVisible());
    walk(55);
    VERIFY_CONTAINS(plan().status().toStdString(), "stopped at the lamp");
  }

  void a_robot_that_is_driven_by_hand_is_offered_its_sensors_back() {
    open_example("lamp");
    for (const char* command : {"by_hand", "action", "I4", "turn"}) {
      QVERIFY(!part("use_reactive_control").isVisible());
      player().set_input(command, 1);
      QVERIFY(part("use_reactive_control").isVisible());
      QApplication::processEvents();
      test::click(part("use_reactive_control"));
    }
    QCOMPARE(undo().count(), 0);
    walk(55);
    VERIFY_CONTAINS(plan().status().toStdString(), "stopped at the lamp");
  }

  void a_sensor_that_is_set_keeps_its_value() {
    open_example("lamp");
    player().set_input("ir_left", 0.5);
    walk(1);
    QCOMPARE(player().input("ir_left"), 0.5);
  }

  void dragging_the_robot_moves_its_start() {
    open_example("obstacles");
    walk(5);
    const Vector3 body = player().frame()->body.placement.position;
    drag({body[0], body[1]}, {1, 0.8});
    QCOMPARE(player().cursor(), 0);
    VERIFY_NEAR(player().frame()->body.placement.position[0], 1, slack());
    VERIFY_NEAR(arena().start.y, 0.8, slack());
  }

  void a_collision_shows_in_both_views() {
    open_example("obstacles");
    QCOMPARE(pixels_of(plan(), problem_colour()), 0);
    const ArenaObject box = arena().objects[0];
    drag(place_of(box.pose), place_of(arena().start) + QPointF(0.1, 0.3));
    walk(0.2);
    VERIFY_CONTAINS(plan().status().toStdString(), "1 collision");
    QVERIFY(pixels_of(plan(), problem_colour()) > 500);
    QVERIFY(pixels_of(part("viewport"), problem_colour()) > 10);
  }

  void an_object_is_dragged_in_the_3d_view() {
    open_example("obstacles");
    walk(8);
    auto& view = part<Viewport>("viewport");
    view.grab();
    const GroundPose from = arena().objects[0].pose;
    const auto top = [&](double y) {
      return view.orbit().pixel_of({from.x, y, ArenaFigure::obstacle_height}).toPoint();
    };
    test::drag(view, top(from.y), top(from.y - 0.6));
    VERIFY_NEAR(arena().objects[0].pose.y, from.y - 0.6, 0.03);
    VERIFY_NEAR(arena().objects[0].pose.x, from.x, 0.03);
    QCOMPARE(undo().count(), 1);
  }

  void it_gets_stuck_once_the_self_connections_are_turned_down() {
    open_example("corner-trap");
    walk(50);
    QVERIFY(!plan().status().contains("stuck"));
    test::drag_slider(part<QSlider>("self_connection_slider"), 0);
    for (int i = 0; i < 10 && !plan().status().contains("stuck"); ++i) walk(30);
    VERIFY_CONTAINS(plan().status().toStdString(), "stuck");
  }

  void the_timeline_shows_the_run_and_moves_the_cursor() {
    open_example("lamp");
    walk(15);
    auto& timeline = part<ArenaTimeline>("arena_timeline");
    test::mouse(QTest::MouseClick, timeline, {qRound(timeline.time_scale().pixel(1)), 40});
    VERIFY_NEAR(player().cursor(), 1, 0.1);

    // The lamp is far to its left, so it turns that way: the fourth action.
    const Table table = timeline.figure().table;
    const auto row = std::ranges::find(table.columns[0].values, player().frame()->time) -
                     table.columns[0].values.begin();
    QCOMPARE(table.find("Light L")->values[row], player().frame()->sensed->light[0]);
    VERIFY_NEAR(table.find("Light R")->values[row], -1, 0.1);
    VERIFY_NEAR(table.find("O1")->values[row], 1, 0.1);
    VERIFY_NEAR(table.find("O2")->values[row], -1, 0.1);
    QCOMPARE(table.find("Action")->values[row], 4);
  }
};

const bool listed = test::list_suite<ArenaWorkspaceTest>();

}  // namespace gaitsmith

#include "arena_workspace_test.moc"
