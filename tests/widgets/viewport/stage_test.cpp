#include "widgets/viewport/stage.h"

#include <QAction>
#include <QLabel>
#include <QProcess>
#include <QSignalSpy>
#include <algorithm>
#include <ctime>

#include "tests/support/suite.h"
#include "tests/widgets/editors/bench.h"
#include "widgets/editors/edited_gait.h"
#include "widgets/theme/colours.h"
#include "widgets/viewport/smooth_edges.h"
#include "widgets/viewport/viewport.h"

namespace gaitsmith {

using test::part;

namespace {

struct Walking : test::Bench<Stage> {
  explicit Walking(const std::string& robot = "hexapod") : Bench({900, 460}, robot) {
    panel->setFocus();
    player.step(150);
  }

  Viewport& view() const { return part<Viewport>(window, "viewport"); }
  void trigger(const char* action) const { part<QAction>(window, action).trigger(); }

  // Without the controls that float over it.
  QImage picture() const {
    QImage image(view().size(), QImage::Format_RGB32);
    view().render(&image, {}, {}, {});
    return image;
  }
};

template <class Test>
QRect bounds_of(const QImage& image, Test holds) {
  QRect bounds;
  for (int y = 0; y < image.height(); ++y) {
    for (int x = 0; x < image.width(); ++x) {
      if (holds(image.pixelColor(x, y))) bounds |= QRect(x, y, 1, 1);
    }
  }
  return bounds;
}

QRect bounds_of_leg(const QImage& image, int leg) {
  return bounds_of(image, [hue = leg_colour(leg).hue()](const QColor& colour) {
    return colour.saturation() > 150 && colour.value() > 80 && std::abs(colour.hue() - hue) < 5;
  });
}

void hide_layers(const Walking& walking) {
  for (QAction* action : walking.window.findChildren<QAction*>(QRegularExpression("^show_"))) {
    action->setChecked(false);
  }
}

}  // namespace

class StageTest : public QObject {
  Q_OBJECT

 private Q_SLOTS:
  void every_standard_view_frames_the_whole_robot() {
    for (const char* robot : {"hexapod", "quadruped"}) {
      const Walking walking(robot);
      hide_layers(walking);
      for (const char* view :
           {"view_reset", "view_side", "view_front", "view_top", "view_behind"}) {
        walking.trigger(view);
        const QImage image = walking.picture();
        const QColor floor = image.pixelColor(0, 0);
        const QRect drawn = bounds_of(image, [&](const QColor& colour) { return colour != floor; });
        QVERIFY2(image.rect().adjusted(1, 1, -1, -1).contains(drawn), view);
        QVERIFY2(drawn.height() > image.height() / 2, view);
      }
    }
  }

  void from_the_top_the_front_is_right_and_the_left_is_up() {
    const Walking walking;
    hide_layers(walking);
    walking.trigger("view_top");
    const QImage image = walking.picture();
    const QPoint left_middle = bounds_of_leg(image, 1).center();
    const QPoint left_rear = bounds_of_leg(image, 2).center();
    const QPoint right_front = bounds_of_leg(image, 3).center();
    QVERIFY(left_rear.x() < left_middle.x() && left_middle.x() < right_front.x());
    QVERIFY(left_rear.y() < image.height() / 2 && right_front.y() > image.height() / 2);
  }

  void each_layer_and_the_highlight_change_the_picture() {
    Walking walking;
    hide_layers(walking);
    walking.player.set_playing(true);  // no events run, so it stays put, and is never multisampled
    const QImage bare = walking.picture();
    for (const char* layer :
         {"show_shadow", "show_grid", "show_traces", "show_support", "show_centre_of_mass"}) {
      walking.trigger(layer);
      QVERIFY2(walking.picture() != bare, layer);
      walking.trigger(layer);
      QVERIFY2(walking.picture() == bare, layer);
    }
    EditedGait::of(walking.document).highlight(3);
    QVERIFY(walking.picture() != bare);
  }

  void it_takes_its_floor_from_the_palette_and_rests_while_paused() {
    Walking walking;
    hide_layers(walking);
    for (const QColor colour : {Qt::white, Qt::black}) {
      walking.window.setPalette(QPalette(colour));
      VERIFY_NEAR(walking.picture().pixelColor(0, 0).lightnessF(), colour.lightnessF(), 0.2);
    }
    QTest::qWait(400);
    walking.picture();
    const QSignalSpy drawn(&walking.view(), &Viewport::frame_drawn);
    walking.view().update();
    QTest::qWait(200);
    QCOMPARE(drawn.count(), 0);
  }

  void the_mouse_orbits_pans_and_zooms_and_the_camera_follows() {
    Walking walking;
    Viewport& view = walking.view();
    const Orbit& orbit = view.orbit();
    walking.picture();
    const Vector3 eye = orbit.eye();
    const double distance = orbit.distance();
    QCOMPARE(orbit.target()[0], walking.player.frame()->body.placement.position[0]);

    test::drag(view, {400, 200}, {480, 260});
    QVERIFY(orbit.eye()[2] > eye[2]);
    QCOMPARE(orbit.distance(), distance);
    QWheelEvent wheel({400, 200}, {}, {}, {0, 240}, {}, {}, Qt::NoScrollPhase, false);
    QApplication::sendEvent(&view, &wheel);
    QVERIFY(orbit.distance() < 0.9 * distance);
    const Vector3 target = orbit.target();
    QTest::mousePress(&view, Qt::RightButton, {}, {400, 200});
    QTest::mouseMove(&view, {300, -4000});
    QTest::mouseRelease(&view, Qt::RightButton, {}, {300, -4000});
    QVERIFY(orbit.target() != target && orbit.eye()[2] > 0);
    walking.type(Qt::Key_0);
    QCOMPARE(orbit.eye()[2], eye[2]);

    walking.type(Qt::Key_F);
    const Vector3 parked = orbit.target();
    walking.player.step(50);
    walking.picture();
    QCOMPARE(orbit.target(), parked);
  }

  void the_transport_steps_scrubs_slows_and_restarts() {
    Walking walking;
    Player& player = walking.player;
    const double step = player.controller()->shape().step;
    walking.type(Qt::Key_Comma);
    VERIFY_NEAR(player.cursor(), 149 * step, 1e-6);
    test::click(part<QWidget>(walking.window, "step_forward_button"));
    VERIFY_NEAR(player.cursor(), 150 * step, 1e-6);
    test::drag_slider(part<QSlider>(walking.window, "scrubber"), 0.5);
    VERIFY_NEAR(player.cursor(), 75 * step, 3 * step);
    walking.type(Qt::Key_BracketLeft);
    QCOMPARE(player.rate(), 0.5);
    walking.type(Qt::Key_R);
    QCOMPARE(player.cursor(), 0.0);
    walking.type(Qt::Key_Space);
    QVERIFY(player.playing());
  }

  void a_key_steers_while_it_is_held() {
    Walking walking;
    const Player& player = walking.player;
    walking.key(QTest::Press, Qt::Key_A);
    walking.key(QTest::Press, Qt::Key_Down);
    walking.key(QTest::Press, Qt::Key_E);
    QCOMPARE(player.input("turn"), 1.0);
    QCOMPARE(player.input("forward"), -1.0);
    QCOMPARE(player.input("sideways"), -1.0);
    auto& turn = part<QSlider>(walking.window, "drive_turn");
    QCOMPARE(turn.value(), turn.minimum());
    for (const Qt::Key key : {Qt::Key_A, Qt::Key_Down, Qt::Key_E}) walking.key(QTest::Release, key);
    QCOMPARE(player.input("turn"), 0.0);
    QCOMPARE(player.input("forward"), 1.0);

    walking.type(Qt::Key_X);
    QCOMPARE(player.input("forward"), 0.0);
    test::drag(turn, turn.rect().center(), {turn.width(), 8});
    walking.type(Qt::Key_A);
    QCOMPARE(player.input("turn"), -1.0);
  }

  void a_text_field_keeps_its_keys() {
    Walking walking;
    walking.field->setFocus();
    for (const Qt::Key key : {Qt::Key_Space, Qt::Key_X, Qt::Key_R, Qt::Key_1}) walking.type(key);
    walking.key(QTest::Press, Qt::Key_S);
    QCOMPARE(walking.field->text(), " xr1s");
    QCOMPARE(walking.player.input("forward"), 1.0);
    QVERIFY(!walking.player.playing() && walking.player.cursor() > 0);
    walking.key(QTest::Release, Qt::Key_S);
  }

  void it_offers_only_the_commands_that_the_controller_has() {
    Walking walking("quadruped");
    QVERIFY(part<QWidget>(walking.window, "drive_turn").isVisible());
    QVERIFY(!part<QWidget>(walking.window, "drive_sideways").isVisible());
    auto& note = part<QLabel>(walking.window, "stage_note");
    QVERIFY(!note.isVisible());
    walking.select_unbound_recording();
    QVERIFY(!part<QWidget>(walking.window, "drive_pad").isVisible());
    QVERIFY(note.isVisible() && note.text().contains("Bind"));
  }

  void it_says_when_the_robot_has_fallen() {
    Walking walking("quadruped");
    Robot lopsided = *walking.player.robot();
    lopsided.body.centre_of_mass = {0, 0.5, 0};  // far outside its feet
    walking.document.replace(test::preset_project(std::make_shared<Robot>(lopsided)));
    walking.player.step(300);
    QVERIFY(walking.player.frame()->body.fell);
    QVERIFY(part<QLabel>(walking.window, "stage_note").text().contains("fallen"));
  }

  void smoothing_gives_a_jagged_edge_its_true_coverage() {
    // White below the line y = 4 + x / 8, sampled at the pixels' centres.
    const auto covered = [](int x, int y) {
      return std::clamp(y + 1 - (4 + (x + 0.5) / 8), 0.0, 1.0);
    };
    QImage image(64, 16, QImage::Format_RGBX8888);
    for (int y = 0; y < image.height(); ++y) {
      for (int x = 0; x < image.width(); ++x)
        image.setPixelColor(x, y, covered(x, y) > 0.5 ? Qt::white : Qt::black);
    }
    smooth_edges(image);
    for (int y = 0; y < image.height(); ++y) {
      for (int x = 8; x < 56; ++x) VERIFY_NEAR(image.pixelColor(x, y).redF(), covered(x, y), 0.01);
    }
  }

  // Prints the cost of a frame, which docs/view.md quotes.
  void it_keeps_drawing_at_any_size() {
    if (!qEnvironmentVariableIsSet("GAITSMITH_FULL")) QSKIP("Runs in ./run full");
    Walking walking;
    walking.player.set_playing(true);
    const auto run_for = [](int milliseconds) {
      QEventLoop loop;
      QTimer::singleShot(milliseconds, &loop, &QEventLoop::quit);
      loop.exec();
    };
    for (const QSize size : {QSize(900, 400), QSize(1100, 520), QSize(1300, 700)}) {
      walking.window.resize(walking.window.size() + size - walking.view().size());
      run_for(500);
      const QSignalSpy drawn(&walking.view(), &Viewport::frame_drawn);
      const std::clock_t start = std::clock();
      run_for(2000);
      const auto frames = static_cast<double>(drawn.count());
      QVERIFY(frames > 0 && walking.view().size() == size);
      qInfo("%dx%d: %.1f ms of CPU a frame, %.0f frames a second", size.width(), size.height(),
            1000 * static_cast<double>(std::clock() - start) / CLOCKS_PER_SEC / frames, frames / 2);
    }
  }

  void without_opengl_a_message_stands_in_and_the_rest_works() {
    if (!qEnvironmentVariableIsSet("QT_XCB_GL_INTEGRATION")) {
      QProcess other;
      QProcessEnvironment environment = QProcessEnvironment::systemEnvironment();
      environment.insert("QT_XCB_GL_INTEGRATION", "none");
      other.setProcessEnvironment(environment);
      other.start(QApplication::applicationFilePath(),
                  {"stage_test", QTest::currentTestFunction()});
      QVERIFY(other.waitForFinished(60'000));
      QVERIFY2(other.exitStatus() == QProcess::NormalExit && other.exitCode() == 0,
               other.readAll());
      return;
    }
    Walking walking;
    QVERIFY(part<QLabel>(walking.window, "no_opengl").isVisible());
    walking.type(Qt::Key_X);
    walking.type(Qt::Key_Space);
    QVERIFY(walking.player.playing() && walking.player.input("forward") == 0);
  }
};

const bool listed = test::list_suite<StageTest>();

}  // namespace gaitsmith

#include "stage_test.moc"
