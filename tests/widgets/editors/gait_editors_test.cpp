#include <QLabel>
#include <QListWidget>
#include <QPushButton>

#include "tests/support/suite.h"
#include "tests/widgets/editors/bench.h"
#include "widgets/editors/design_workspace.h"
#include "widgets/editors/edited_gait.h"
#include "widgets/editors/footfall_editor.h"
#include "widgets/editors/gait_status.h"
#include "widgets/editors/handle_editor.h"
#include "widgets/theme/colours.h"

namespace gaitsmith {

using test::part;

namespace {

// The hexapod starts in the tripod: leg 0 is down in the first half, and leg 1 in the second.
struct Editors : test::Bench<DesignWorkspace> {
  explicit Editors(const std::string& robot = "hexapod") : Bench({900, 330}, robot) {}

  void drag_bar(int leg, double from, double to) {
    test::drag(bars, bars.point_of(leg, from).toPoint(), bars.point_of(leg, to).toPoint());
  }

  FootfallEditor& bars = part<FootfallEditor>(window, "footfall_editor");
  HandleEditor& path = part<HandleEditor>(window, "foot_path_editor");
  HandleEditor& stance = part<HandleEditor>(window, "stance_editor");
};

// By that many metres along the drawing's axes.
void drag_handle(HandleEditor& editor, const std::string& parameter, QPointF by) {
  const QPointF from = editor.handle_point(parameter);
  test::drag(editor, from.toPoint(), (from + editor.point_of(by) - editor.point_of({})).toPoint());
}

QString text_in(const QWidget& widget) {
  QString text;
  for (const QLabel* label : widget.findChildren<QLabel*>()) text += label->text() + "\n";
  return text;
}

}  // namespace

class GaitEditorsTest : public QObject {
  Q_OBJECT

 private Q_SLOTS:
  void a_diagram_draws_intervals_in_the_legs_colours_and_seeks() {
    FootfallDiagram diagram;
    diagram.set_rows({{"a", {{1, 3}}}, {"b", {{3.5, 9}}}}, {.from = 2, .to = 6, .title = "s"});
    test::show(diagram);
    const QImage picture = diagram.grab().toImage();
    QCOMPARE(picture.pixelColor(diagram.point_of(0, 2.6).toPoint()), leg_colour(0));
    QCOMPARE(picture.pixelColor(diagram.point_of(1, 5.6).toPoint()), leg_colour(1));
    QVERIFY(picture.pixelColor(diagram.point_of(0, 4.2).toPoint()) != leg_colour(0));
    double sought = 0;
    connect(&diagram, &FootfallDiagram::sought, [&](double at) { sought = at; });
    test::mouse(QTest::MouseClick, diagram, diagram.point_of(0, 5).toPoint());
    VERIFY_NEAR(sought, 5, 0.02);
  }

  void dragging_a_bar_wraps_its_phase_in_one_undo_step() {
    Editors editors;
    const Gait before = editors.gait();
    editors.drag_bar(0, 0.3, 0.09);
    VERIFY_NEAR(editors.gait().footfalls[0].phase, 0.79, 0.011);
    QCOMPARE(editors.gait().footfalls[0].duty, 0.5);
    QCOMPARE(editors.gait().footfalls[1], before.footfalls[1]);
    editors.drag_bar(0, 0.15, 0.15 + 0.543);  // by its wrapped part, to near a third
    VERIFY_NEAR(editors.gait().footfalls[0].phase, 1.0 / 3, 1e-9);
    QCOMPARE(editors.document.undo_stack().count(), 2);
    editors.document.undo_stack().setIndex(0);
    QCOMPARE(editors.gait(), before);
  }

  void dragging_one_end_leaves_the_other_and_stops_at_the_range() {
    Editors editors;
    editors.drag_bar(0, 0.5, 0.75);
    QCOMPARE(editors.gait().footfalls[0].phase, 0.0);
    VERIFY_NEAR(editors.gait().footfalls[0].duty, 0.75, 1e-9);
    editors.drag_bar(1, 0.5, 0.99);
    const double least =
        gait_parameters(*editors.player.robot(), editors.gait()).at("duty").minimum;
    VERIFY_NEAR(editors.gait().footfalls[1].duty, least, 1e-9);
    VERIFY_NEAR(editors.gait().footfalls[1].phase, 1 - least, 1e-9);
  }

  void a_click_changes_nothing_and_escape_takes_a_drag_back() {
    Editors editors;
    const Gait before = editors.gait();
    const QPoint middle = editors.bars.point_of(2, 0.25).toPoint();
    test::mouse(QTest::MouseClick, editors.bars, middle);
    QCOMPARE(editors.document.undo_stack().count(), 0);
    QCOMPARE(EditedGait::of(editors.document).highlighted_leg(), 2);
    test::mouse(QTest::MousePress, editors.bars, middle + QPoint(10, 0));
    test::mouse(QTest::MouseMove, editors.bars, middle + QPoint(50, 0));
    QVERIFY(editors.gait() != before);
    editors.type(Qt::Key_Escape);
    test::mouse(QTest::MouseRelease, editors.bars, middle + QPoint(60, 0));
    QCOMPARE(editors.gait(), before);
  }

  void handles_follow_the_pointer_in_millimetres() {
    Editors editors;
    const Gait before = editors.gait();
    drag_handle(editors.path, "lift", {0, -0.006});
    VERIFY_NEAR(editors.gait().lift, before.lift - 0.006, 0.001);
    // A foot that is down for half the cycle lands a quarter of a stride ahead.
    drag_handle(editors.path, "stride", {0.005, 0});
    VERIFY_NEAR(editors.gait().stride, before.stride + 0.02, 0.002);
    drag_handle(editors.path, "foot_shift", {-0.008, 0});
    VERIFY_NEAR(editors.gait().foot_shift, before.foot_shift - 0.008, 0.001);
    drag_handle(editors.path, "peak", {0.01, 0});
    QVERIFY(editors.gait().peak > before.peak + 0.03);
    drag_handle(editors.path, "fullness", {0, 0.01});
    QCOMPARE(editors.gait().fullness, 1.0);
    drag_handle(editors.stance, "body_height", {0, -0.02});
    VERIFY_NEAR(editors.gait().body_height, before.body_height - 0.02, 0.002);
    drag_handle(editors.stance, "stance_width", {-0.03, 0});
    VERIFY_NEAR(editors.gait().stance_width, before.stance_width - 0.06, 0.008);
    QCOMPARE(editors.document.undo_stack().count(), 7);
  }

  void the_foot_path_stays_with_the_leg_that_was_chosen() {
    Editors editors;
    editors.drag_bar(2, 0.5, 0.75);
    const double stride = editors.gait().stride;
    drag_handle(editors.path, "stride", {-0.0075, 0});  // this foot lands 3/8 of a stride ahead
    VERIFY_NEAR(editors.gait().stride, stride - 0.02, 0.002);
  }

  void the_keyboard_moves_bars_and_handles() {
    Editors editors;
    const Gait before = editors.gait();
    editors.bars.setFocus();
    for (const Qt::Key key : {Qt::Key_Down, Qt::Key_Down, Qt::Key_Left}) editors.type(key);
    editors.type(Qt::Key_Right, Qt::ShiftModifier);
    VERIFY_NEAR(editors.gait().footfalls[1].phase, 0.49, 1e-9);
    VERIFY_NEAR(editors.gait().footfalls[1].duty, 0.51, 1e-9);
    for (const Qt::Key key : {Qt::Key_Tab, Qt::Key_Up, Qt::Key_Tab}) editors.type(key);
    editors.type(Qt::Key_Right, Qt::ShiftModifier);
    VERIFY_NEAR(editors.gait().lift, before.lift + 0.001, 0.0005);
    VERIFY_NEAR(editors.gait().stride, before.stride + 0.01, 0.0005);
  }

  void presets_are_the_robots_own_and_show_which_is_in_use() {
    Editors editors("quadruped");
    QVERIFY(!editors.window.findChild<QWidget*>("preset_tripod"));
    auto& pace = part<QAbstractButton>(editors.window, "preset_pace");
    test::click(pace);
    const auto& footfalls = editors.gait().footfalls;  // LF, LR, RF, RR
    QCOMPARE(footfalls[0].phase, footfalls[1].phase);
    VERIFY_NEAR(std::abs(footfalls[0].phase - footfalls[2].phase), 0.5, 1e-9);
    QVERIFY(pace.isChecked());
    editors.change("LF_phase", 0.3);
    QVERIFY(!pace.isChecked());
  }

  void another_kind_of_item_gets_a_hint_unless_it_has_learned_a_gait() {
    Editors editors;
    editors.select_unbound_recording();
    QVERIFY(!editors.bars.isVisible());
    QVERIFY(part<QLabel>(editors.window, "design_hint").isVisible());

    const int learner = editors.document.selected()->id;
    editors.document.edit("Train", [](Project& project) {
      project.items[1].training = Training{.target = project.items[0].id};
    });
    QApplication::processEvents();
    editors.drag_bar(0, 0.25, 0.5);
    VERIFY_NEAR(editors.gait().footfalls[0].phase, 0.25, 1e-9);
    QCOMPARE(editors.document.selected()->id, learner);

    editors.document.replace({editors.document.project().robot});
    QVERIFY(part<QLabel>(editors.window, "design_hint").text().contains("Add a gait"));
  }

  void the_status_gives_the_speed_and_marks_a_trot_as_dynamic() {
    test::Bench<GaitStatus> status({300, 420}, "quadruped");
    EditedGait::of(status.document).load_preset("trot");
    status.change("period", 2);
    status.change("stride", 0.04);
    QVERIFY(text_in(*status.panel).contains("0.02 m/s"));
    QVERIFY(text_in(*status.panel).contains("dynamic"));
    status.select_unbound_recording();
    QVERIFY(!status.panel->isVisible());
    status.document.select(status.document.project().at("gait").id);
    QVERIFY(status.panel->isVisible());
  }

  void a_click_goes_to_a_problem_and_another_cures_it() {
    test::Bench<GaitStatus> status({300, 420});
    status.change("period", 0.2);
    const auto problems = check_gait(*status.player.robot(), status.gait()).problems;
    auto& list = part<QListWidget>(status.window, "problems");
    QCOMPARE(list.count(), std::ssize(problems));
    auto& remedy = part<QPushButton>(status.window, "remedy_0");
    QTRY_VERIFY_WITH_TIMEOUT(remedy.isVisible() && remedy.isEnabled(), 30'000);

    QApplication::processEvents();
    test::mouse(QTest::MouseClick, *list.viewport(), list.visualItemRect(list.item(1)).center());
    QCOMPARE(EditedGait::of(status.document).highlighted_leg(), problems[1].leg);
    VERIFY_NEAR(std::remainder(status.player.frame()->state[0] - problems[1].phase, 1), 0, 0.101);

    test::click(remedy);
    VERIFY_NEAR(status.gait().period, shortest_period(*status.player.robot(), status.gait()),
                0.002);
    QVERIFY(text_in(*status.panel).contains("No problems"));
    QCOMPARE(EditedGait::of(status.document).highlighted_leg(), -1);
  }
};

const bool listed = test::list_suite<GaitEditorsTest>();

}  // namespace gaitsmith

#include "gait_editors_test.moc"
