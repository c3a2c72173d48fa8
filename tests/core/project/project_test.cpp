#include <QTemporaryDir>
#include <algorithm>

#include <nlohmann/json.hpp>

#include "core/base/files.h"
#include "core/controllers/designed_gait.h"
#include "core/project/project_file.h"
#include "core/robot/robot_file.h"
#include "tests/support/suite.h"

namespace gaitsmith {

class ProjectTest : public QObject {
  Q_OBJECT

  QTemporaryDir folder_;
  std::string path_ = folder_.filePath("walk.gaitsmith").toStdString();
  Project project_{built_in_robot("hexapod")};

  static ControllerPtr edited(const Item& item, const char* name, double value) {
    Parameters parameters = item.controller->parameters();
    parameters.set(name, value);
    return item.controller->with(parameters);
  }

  std::string refusal_with(const char* pointer, const Json& value) {
    save_project(project_, path_);
    Json json = Json::parse(read_text(path_, 1 << 26));
    json[Json::json_pointer(pointer)] = value;
    write_file(path_, json.dump());
    return test::refusal([&] { load_project(path_); });
  }

 private Q_SLOTS:
  // A gait, and one controller from every trainer.
  void initTestCase() {
    const int gait = project_.add("é \"gait\"\n", preset_controller(project_.robot, "tripod"));
    project_.update(gait, edited(project_.items[0], "LM_phase", 0.1 + 0.35));
    for (const Trainer& trainer : trainers()) {
      TrainingRequest request{project_.robot,
                              trainer.needs_target ? project_.items[0].controller : nullptr,
                              trainer.options, 7};
      if (trainer.is_long) {
        request.options.set_text("until", "walk");
        request.options.set("generations", 1);
      }
      project_.add_trained(trainer.kind, request, gait, train(trainer, request));
    }
  }

  void a_saved_project_opens_whole_and_runs_the_same() {
    save_project(project_, path_);
    const std::string first = read_text(path_, 1 << 26);
    const Project loaded = load_project(path_);
    save_project(loaded, path_);
    QVERIFY(read_text(path_, 1 << 26) == first);
    for (const Item& item : project_.items) {
      QVERIFY(!loaded.is_stale(loaded.at(item.name)));
      Stepper before(item.controller);
      Stepper after(loaded.at(item.name).controller);
      for (int step = 0; step < 200; ++step)
        QVERIFY(std::ranges::equal(before.step(), after.step()));
    }
  }

  void a_damaged_file_is_refused_at_its_place() {
    VERIFY_CONTAINS(refusal_with("/gaitsmith_format", 2), "A newer Gaitsmith");
    VERIFY_CONTAINS(refusal_with("/items/0/data/period", -1), "at items[0].data.period");
    VERIFY_CONTAINS(refusal_with("/items/0/data/perid", 1), "no such parameter");
    VERIFY_CONTAINS(refusal_with("/items/0/kind", "spline"), "at items[0].kind");
    VERIFY_CONTAINS(refusal_with("/items/1/id", 1), "Another item has this id");
    VERIFY_CONTAINS(refusal_with("/items/1/training/target", 99), "at items[1].training.target");
    VERIFY_CONTAINS(refusal_with("/items/1/training/target", 3), "No gait or recording");
    VERIFY_CONTAINS(refusal_with("", Json::array()), "not a Gaitsmith project");
  }

  void a_network_follows_its_edited_target() {
    Project project = project_;
    project.update(1, edited(project.items[0], "period", 1.7));
    VERIFY_NEAR(project.at("matsuoka").controller->period(), 1.7, 1.7e-4);
    QVERIFY(!project.is_stale(project.at("matsuoka")));
    QVERIFY(project.at("ehw").controller == project_.at("ehw").controller);
  }

  void a_network_does_not_follow_its_target_past_the_servos() {
    Project project = project_;
    project.update(1, edited(project.items[0], "period", 0.1));
    QVERIFY(project.at("matsuoka").controller == project_.at("matsuoka").controller);
    QVERIFY(project.is_stale(project.at("matsuoka")));
  }

  void a_network_outlives_its_target_and_ids_are_not_used_again() {
    Project project = project_;
    project.remove(1);
    QVERIFY(project.add("new", project_.items[0].controller) > project_.items.back().id);
    save_project(project, path_);
    const Project loaded = load_project(path_);
    QCOMPARE(loaded.target_of(loaded.at("matsuoka")), nullptr);
  }

  void a_network_whose_target_is_replaced_by_a_controller_has_no_target() {
    Project project = project_;
    const ControllerPtr network = project.at("matsuoka").controller;
    project.add(project.items[0].name, network, true);
    QCOMPARE(project.target_of(project.at("matsuoka")), nullptr);
    project.update(1, edited(project.items[0], "period", 2));
    QVERIFY(project.at("matsuoka").controller == network);
  }

  void an_edit_withdraws_a_verdict_that_rested_on_it() {
    Project project = project_;
    const auto verdict_after = [&](const char* name, const char* parameter, double factor) {
      const Item& item = project.at(name);
      project.update(item.id,
                     edited(item, parameter, factor * item.controller->parameters()[parameter]));
      return item.training->summary.verdict;
    };
    VERIFY_CONTAINS(verdict_after("sine-net", "amplitude", 1), "never seen");
    VERIFY_CONTAINS(verdict_after("sine-net", "amplitude", 0), "edited after training");
    QVERIFY(project.at("sine-net").training->summary.measures.empty());
    // An evolved fitness counts steps, however long they take.
    QCOMPARE(verdict_after("ehw", "step_time", 1.5), project_.at("ehw").training->summary.verdict);
  }

  void names_are_unique() {
    Project project = project_;
    VERIFY_CONTAINS(test::refusal([&] { project.rename(1, "ehw"); }), "already");
    VERIFY_CONTAINS(test::refusal([&] { project.rename(1, " "); }), "empty");
    QCOMPARE(project.unused_name("ehw"), "ehw 2");
  }
};

const bool listed = test::list_suite<ProjectTest>();

}  // namespace gaitsmith

#include "project_test.moc"
