#include "widgets/document/player.h"

#include <QSignalSpy>
#include <algorithm>

#include "core/controllers/designed_gait.h"
#include "core/controllers/recorded_gait.h"
#include "tests/support/suite.h"
#include "widgets/document/document.h"
#include "widgets/shell/project_files.h"

namespace gaitsmith {

class PlayerTest : public QObject {
  Q_OBJECT

  std::unique_ptr<Document> document_;
  std::unique_ptr<Player> player_;

  void set(const char* name, double value) {
    const Item item = *document_->selected();
    Parameters parameters = item.controller->parameters();
    parameters.set(name, value);
    document_->edit("Set", [&](Project& project) {
      project.update(item.id, item.controller->with(parameters));
    });
  }

  void add_and_select(const ControllerPtr& controller) {
    int id = 0;
    document_->edit("Add", [&](Project& project) { id = project.add("other", controller); });
    document_->select(id);
  }

  double step() const { return player_->controller()->shape().step; }
  double x() const { return player_->frame()->body.placement.position[0]; }

 private Q_SLOTS:
  void init() {
    document_ = std::make_unique<Document>(starter_project("hexapod"));
    player_ = std::make_unique<Player>(*document_);
  }
  void cleanup() { player_.reset(); }

  void it_plays_the_frames_of_a_plain_run() {
    player_->set_rate(8);
    QTRY_VERIFY(player_->cursor() > 2);
    Run run(player_->robot(), player_->controller());
    const std::vector<FramePtr> frames = player_->frames(0.001, 2);
    QVERIFY(frames.size() >= 99);
    for (const FramePtr& frame : frames) {
      QCOMPARE(frame->state, run.step().state);
      VERIFY_NEAR(frame->time, run.frame().time, 1e-9);
    }
  }

  void the_cursor_never_outruns_the_clock() {
    QElapsedTimer clock;
    clock.start();
    player_->set_rate(0.5);
    QTRY_VERIFY(player_->cursor() > 0.1);
    QVERIFY(player_->cursor() <= 0.5 * (clock.elapsed() + 20) / 1000);
  }

  void it_keeps_the_last_minute() {
    player_->step(static_cast<int>(70 / step()));
    VERIFY_NEAR(player_->latest(), 70, 0.05);
    VERIFY_NEAR(player_->earliest(), 10, 0.05);
    player_->seek(0);
    QCOMPARE(player_->cursor(), player_->earliest());
  }

  void between_frames_the_pose_is_blended() {
    player_->step(120);
    const FramePtr before = player_->frame();
    player_->step(1);
    const FramePtr after = player_->frame();
    player_->seek(before->time + step() / 4);
    QVERIFY(before->angles[0] != after->angles[0]);
    VERIFY_NEAR(player_->blended_frame().angles[0],
                0.75 * before->angles[0] + 0.25 * after->angles[0], 1e-6);
  }

  void playing_from_the_past_replays_and_then_goes_on() {
    player_->step(100);
    const FramePtr last = player_->frame();
    player_->seek(0.5);
    player_->set_rate(4);
    bool skipped = false;
    connect(player_.get(), &Player::moved, this, [&, before = 0.5]() mutable {
      skipped |= player_->cursor() - std::exchange(before, player_->cursor()) > 1;
    });
    player_->set_playing(true);
    QTRY_VERIFY(player_->cursor() > last->time + 0.2);
    QVERIFY(!skipped);
    QCOMPARE(player_->frames(last->time, last->time).at(0), last);
  }

  void an_edit_carries_the_walking_robot_over() {
    player_->step(200);
    player_->set_input("turn", 0.25);
    const double reached = x();
    player_->set_playing(true);
    set("lift", 0.02);
    QCOMPARE(player_->controller(), document_->selected()->controller);
    QCOMPARE(player_->earliest(), 0);
    QVERIFY(reached > 0.1 && x() >= reached);
    QCOMPARE(player_->input("turn"), 0.25);
  }

  void an_edit_shows_in_the_paused_pose_at_the_same_phase() {
    player_->step(300);
    player_->step(-17);
    const float phase = player_->frame()->state[0];
    const double height = player_->frame()->body.placement.position[2];
    const double set_height = player_->controller()->parameters()["body_height"];
    for (const double lower : {0.01, 0.02, 0.03}) {
      set("body_height", set_height - lower);
      VERIFY_NEAR(player_->frame()->state[0], phase, 1e-4);
      VERIFY_NEAR(player_->frame()->body.placement.position[2], height - lower, 1e-3);
    }
    QVERIFY(!player_->playing());
  }

  void seeking_a_phase_lands_on_the_full_motion() {
    for (const double phase : {0.0, 0.37, 0.99}) {
      player_->restart();
      player_->seek_phase(phase);
      VERIFY_NEAR(std::remainder(player_->frame()->state[0] - phase, 1), 0,
                  0.51 * step() / player_->controller()->period());
      QVERIFY(player_->cursor() >= player_->controller()->shape().fade_time);
    }
  }

  void another_item_takes_over_within_the_servos_speed() {
    player_->step(130);
    const FramePtr before = player_->frame();
    add_and_select(preset_controller(player_->robot(), "wave"));
    QCOMPARE(player_->frames(0, 100).size(), 1);
    VERIFY_NEAR(x(), before->body.placement.position[0], 0.03);
    for (std::size_t joint = 0; joint < before->angles.size(); ++joint) {
      VERIFY_NEAR(player_->frame()->angles[joint], before->angles[joint], 6 * step() + 1e-6);
    }
  }

  void the_robot_stands_under_an_unbound_recording_and_in_an_empty_project() {
    player_->step(130);
    add_and_select(std::make_shared<RecordedGait>(
        player_->robot(), Cycle{1, {{"wing", {0, 0.7F, 1, 0.7F, 0, -0.7F, -1, -0.7F}}}}));
    player_->step(10);
    QCOMPARE(player_->frame()->outputs.size(), 1);
    QCOMPARE(player_->frame()->angles, player_->robot()->standing_angles());
    document_->edit("Empty", [](Project& project) { project.items.clear(); });
    QVERIFY(!player_->controller());
    player_->set_input("forward", 1);
    player_->seek_phase(0.5);
    player_->step(10);
    QCOMPARE(player_->input("forward"), 0);
    QCOMPARE(player_->frame()->angles, player_->robot()->standing_angles());
  }

  void a_disturbance_reaches_the_next_frame() {
    player_->step(100);
    const double time = player_->cursor();
    const QSignalSpy disturbed(player_.get(), &Player::disturbed);
    player_->disturb([](std::span<float> state) { state[0] = 0.6F; });
    QVERIFY(player_->playing());
    QCOMPARE(disturbed.at(0).at(0).toDouble(), time);
    player_->step(1);
    VERIFY_NEAR(player_->frame()->state[0], 0.6 + step() / player_->controller()->period(), 1e-5);
  }

  void a_preview_runs_until_it_is_withdrawn_or_the_project_is_replaced() {
    const ControllerPtr wave = preset_controller(player_->robot(), "wave");
    player_->preview(wave);
    set("lift", 0.02);
    QCOMPARE(player_->controller(), wave);
    player_->preview(nullptr);
    QCOMPARE(player_->controller(), document_->selected()->controller);
    player_->preview(wave);
    player_->set_input("turn", 1);
    document_->replace(starter_project("quadruped"));
    QCOMPARE(player_->controller(), document_->selected()->controller);
    QCOMPARE(player_->frame()->angles.size(), 8);
    QCOMPARE(player_->input("turn"), 0);
  }
};

const bool listed = test::list_suite<PlayerTest>();

}  // namespace gaitsmith

#include "player_test.moc"
