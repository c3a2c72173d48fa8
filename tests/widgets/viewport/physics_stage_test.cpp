#include <QAction>
#include <QComboBox>
#include <QLabel>
#include <algorithm>

#include "core/controllers/family.h"
#include "core/simulation/walk_measures.h"
#include "tests/support/suite.h"
#include "tests/widgets/editors/bench.h"
#include "widgets/theme/colours.h"
#include "widgets/viewport/stage.h"
#include "widgets/viewport/viewport.h"

namespace gaitsmith {

using test::part;

namespace {

constexpr int patience = 60'000;  // ms

struct InPhysics : test::Bench<Stage> {
  explicit InPhysics(const std::string& robot = "hexapod") : Bench({900, 460}, robot) {
    test::click(part<QWidget>(window, "physics_button"));
    panel->setFocus();
  }

  Viewport& view() const { return part<Viewport>(window, "viewport"); }
  const BodyState& body() const { return player.frame()->body; }
  double weight() const { return player.robot()->mass() * 9.81; }
  void walk(double seconds) { player.step(qRound(seconds / player.controller()->shape().step)); }

  void choose_terrain(const QString& name) {
    auto& box = part<QComboBox>(window, "terrain");
    for (int i = box.findText(name); i > 0; --i) QTest::keyClick(&box, Qt::Key_Down);
  }

  QImage picture() const {
    QImage image(view().size(), QImage::Format_RGB32);
    view().render(&image, {}, {}, {});
    return image;
  }

  QPoint body_pixel() const {
    picture();
    return view().orbit().pixel_of(body().placement.position).toPoint();
  }

  int force_pixels() const {
    const QImage image = picture();
    int count = 0;
    for (int y = 0; y < image.height(); ++y) {
      for (int x = 0; x < image.width(); ++x) {
        const QColor colour = image.pixelColor(x, y);
        count += colour.saturation() > 120 && std::abs(colour.hue() - force_colour().hue()) < 5;
      }
    }
    return count;
  }
};

}  // namespace

class PhysicsStageTest : public QObject {
  Q_OBJECT

 private Q_SLOTS:
  void the_switch_and_the_terrain_give_the_walk_of_a_plain_run() {
    InPhysics stage;
    stage.choose_terrain("Bumps");
    test::enter(part<QWidget>(stage.window, "terrain_height"), "8");
    stage.walk(4);
    Run run(stage.player.robot(), stage.player.controller(),
            {true, {.kind = Terrain::Kind::bumps, .height = 0.008}});
    WalkMeter meter(run);
    while (run.frame().time < stage.player.cursor() - 1e-6) meter.step(run);
    QCOMPARE(stage.body().placement.position, run.frame().body.placement.position);
    QCOMPARE(stage.player.measures(), meter.measures());

    stage.panel->setFocus();
    stage.type(Qt::Key_P);
    QVERIFY(!stage.body().dynamics);
    QVERIFY(part<QAbstractButton>(stage.window, "kinematic_button").isChecked());
    QVERIFY(!part<QWidget>(stage.window, "terrain").isVisible());
  }

  void sensors_turn_physics_on_and_an_edit_leaves_the_users_choice() {
    test::Bench<Stage> stage({900, 460}, "quadruped");
    int id = 0;
    stage.document.edit("Add", [&](Project& project) {
      id = project.add("net", find_family("sine-net")->make(project.robot));
    });
    stage.document.select(id);
    QVERIFY(part<QAbstractButton>(stage.window, "physics_button").isChecked());
    QVERIFY(stage.player.frame()->body.dynamics);
    test::click(part<QWidget>(stage.window, "kinematic_button"));
    stage.document.edit("Edit", [&](Project& project) {
      const ControllerPtr net = project.find(id)->controller;
      project.update(id, net->with(net->parameters()));
    });
    QVERIFY(!stage.player.world().physics);
  }

  void a_paused_edit_moves_the_real_joints() {
    InPhysics stage;
    stage.walk(3);
    const double time = stage.player.cursor();
    const double height = stage.body().placement.position[2];
    stage.change("body_height", stage.gait().body_height - 0.015);
    VERIFY_NEAR(stage.body().placement.position[2], height - 0.015, 0.003);
    QCOMPARE(stage.player.cursor(), time);
  }

  void dragging_the_robot_pushes_it_that_way_and_dragging_the_floor_orbits() {
    InPhysics stage;
    stage.type(Qt::Key_3);  // from the top, so that up in the picture is the robot's left
    part<QAction>(stage.window, "show_forces").setChecked(false);
    const QPoint grip = stage.body_pixel();
    test::mouse(QTest::MouseMove, stage.view(), grip);
    QCOMPARE(stage.view().cursor().shape(), Qt::OpenHandCursor);
    QCOMPARE(stage.force_pixels(), 0);
    test::mouse(QTest::MousePress, stage.view(), grip);
    test::mouse(QTest::MouseMove, stage.view(), grip - QPoint(0, 100));
    QTRY_VERIFY_WITH_TIMEOUT(stage.body().dynamics->push[1] > 0, patience);
    VERIFY_NEAR(stage.body().dynamics->push[1], stage.weight() / 2, 0.03 * stage.weight());
    VERIFY_NEAR(stage.body().dynamics->push[0], 0, 0.03 * stage.weight());
    QVERIFY(stage.force_pixels() > 300);
    test::mouse(QTest::MouseRelease, stage.view(), grip - QPoint(0, 100));
    stage.walk(0.5);
    QCOMPARE(stage.body().dynamics->push, Vector3());

    stage.picture();
    const Vector3 eye = stage.view().orbit().eye();
    test::drag(stage.view(), {60, 250}, {60, 200});
    QVERIFY(stage.view().orbit().eye()[2] < eye[2]);
    QVERIFY(!stage.player.playing());
  }

  void a_key_shoves_for_a_moment() {
    InPhysics stage;
    stage.type(Qt::Key_L);
    stage.walk(1);
    double impulse = 0;
    for (const FramePtr& frame : stage.player.frames(0, 1)) {
      impulse += frame->body.dynamics->push[1] * stage.player.controller()->shape().step;
    }
    VERIFY_NEAR(impulse, -0.5 * stage.weight() * 0.2, 0.015 * stage.weight());
  }

  void after_a_fall_one_click_stands_it_up() {
    InPhysics stage("quadruped");
    auto& stand_up = part<QWidget>(stage.window, "stand_up");
    QVERIFY(!stand_up.isVisible());
    stage.player.push({0, 2 * stage.weight(), 0}, 0.5);
    stage.walk(2);
    QVERIFY(part<QLabel>(stage.window, "stage_note").text().contains("fallen"));
    test::click(stand_up);
    QVERIFY(!stage.body().fell && stage.player.playing() && !stand_up.isVisible());
  }

  void a_blow_up_is_named() {
    InPhysics stage;
    stage.player.push({1e30, 0, 0});
    stage.walk(1);
    QVERIFY(part<QLabel>(stage.window, "stage_note").text().contains("blew up"));
    test::click(part<QWidget>(stage.window, "stand_up"));
    stage.walk(1);
    QVERIFY(!is_down(*stage.player.frame()));
  }

  void a_preview_walks_on_through_generations_and_gets_up_by_itself() {
    InPhysics stage("quadruped");
    const auto generation = [&] { return find_family("sine-net")->make(stage.player.robot()); };
    stage.player.preview(generation());
    stage.walk(1);
    stage.player.preview(generation());
    QVERIFY(stage.player.cursor() >= 1);
    stage.player.push({0, 2 * stage.weight(), 0}, 0.5);
    stage.walk(1);
    QVERIFY(stage.body().fell);
    stage.player.set_playing(true);
    QTRY_VERIFY_WITH_TIMEOUT(!stage.body().fell, patience);
  }

  void the_forces_are_a_layer() {
    InPhysics stage;
    stage.walk(2);
    QVERIFY(stage.force_pixels() > 200);
    part<QAction>(stage.window, "show_forces").trigger();
    QCOMPARE(stage.force_pixels(), 0);
  }

  void bumps_are_shaded() {
    InPhysics stage;
    part<QAction>(stage.window, "show_grid").trigger();
    stage.choose_terrain("Bumps");
    stage.walk(8);
    const QImage image = stage.picture();
    std::vector<int> greys;
    for (int x = 100; x < image.width() - 100; ++x) {
      greys.push_back(qGray(image.pixel(x, image.height() - 3)));
    }
    const auto [darkest, lightest] = std::ranges::minmax(greys);
    QVERIFY(lightest - darkest > 25);
  }

  void the_camera_climbs_a_slope_with_the_robot() {
    InPhysics stage;
    const int level = stage.body_pixel().y();
    stage.choose_terrain("Slope");
    stage.walk(15);
    QVERIFY(stage.body().placement.position[2] > 0.2);
    VERIFY_NEAR(stage.body_pixel().y(), level, 20);
  }
};

const bool listed = test::list_suite<PhysicsStageTest>();

}  // namespace gaitsmith

#include "physics_stage_test.moc"
