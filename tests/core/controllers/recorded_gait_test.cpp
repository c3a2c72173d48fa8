#include <QTemporaryDir>

#include <nlohmann/json.hpp>

#include "core/base/files.h"
#include "core/controllers/recorded_gait_import.h"
#include "core/robot/robot_file.h"
#include "tests/support/suite.h"

namespace gaitsmith {

class RecordedGaitTest : public QObject {
  Q_OBJECT

  QTemporaryDir folder_;
  RobotPtr robot_ = built_in_robot("hexapod");

  // Each column is amplitude * sin(2 pi t / 0.8), which is fastest at 7.854 * amplitude a second.
  ImportedGait import(const std::vector<std::string>& names, double amplitude, bool bind) const {
    Table table{{{"time"}}};
    for (const std::string& name : names) table.columns.push_back({name});
    for (int row = 0; row < 400; ++row) {
      for (Column& column : table.columns) {
        column.values.push_back(column.name == "time" ? row * 0.01
                                                      : amplitude * std::sin(2 * pi * row / 80));
      }
    }
    const std::string path = folder_.filePath("walk.csv").toStdString();
    write_file(path, csv_text(table));
    return import_recording(robot_, path, {.bind = bind});
  }

  static ControllerPtr edited(const ControllerPtr& gait, const char* name, const char* value) {
    Parameters parameters = gait->parameters();
    parameters.set_text(name, value);
    return gait->with(parameters);
  }

 private Q_SLOTS:
  void unbound_it_plays_the_columns_as_they_are_for_a_day() {
    const ControllerPtr gait = import({"tail", "LF_coxa"}, 1.5, false).controller;
    const Shape& shape = gait->shape();
    QCOMPARE(shape.outputs.size(), 2);
    QCOMPARE(shape.outputs[0].name, "tail");
    QCOMPARE(shape.outputs[1].speed, Output::unlimited);
    VERIFY_NEAR(shape.outputs[1].maximum, 1.6, 0.09);
    QCOMPARE(shape.states[0].name, "phase");
    Stepper stepper(gait);
    for (int step = 1; step * shape.step < 86'400; ++step) {
      const float angle = stepper.step()[1];
      if (step > 100 && step % 100'003 != 0) continue;
      VERIFY_NEAR(angle, 1.5 * std::sin(2 * pi * step * shape.step / gait->period()), 1e-3);
    }
  }

  void bound_it_takes_the_joints_and_fades_in() {
    const ImportedGait imported = import({"rf Fémur", "tail", "LF_coxa_joint"}, 0.5, true);
    QCOMPARE(imported.controller->binding(), (Binding{"RF_femur", "", "LF_coxa"}));
    VERIFY_CONTAINS(imported.notes.back(), "stand still: LF_femur");
    const Shape& shape = imported.controller->shape();
    QCOMPARE(shape.outputs.size(), 18);
    QVERIFY(shape.outputs[0] == joint_outputs(*robot_)[10]);
    Stepper stepper(imported.controller);
    VERIFY_NEAR(stepper.step()[0], 20 * degree, 1e-3);
    for (int step = 2; step < 200; ++step) {
      stepper.step();
      if (step < 100) continue;
      VERIFY_NEAR(stepper.outputs()[0], 0.5 * std::sin(2 * pi * step * shape.step / 0.8), 1e-3);
      VERIFY_NEAR(stepper.outputs()[2], 20 * degree, 1e-6);
    }
    QCOMPARE(edited(imported.controller, "bound", "no")->shape().outputs[0].name, "rf Fémur");
  }

  void too_fast_for_the_servos_it_names_the_period_that_works() {
    // 2 pi rad a cycle at 6 rad/s takes 1.047 s.
    const ControllerPtr fast = edited(import({"LF_coxa"}, 1, false).controller, "bound", "yes");
    const std::string message = test::refusal([&] { fast->require_usable("walk", {}); });
    VERIFY_CONTAINS(message, "LF_coxa at 7.8");
    VERIFY_CONTAINS(message, "1.05 s");
    QCOMPARE(test::refusal([&] { edited(fast, "period", "1.05")->require_usable("", {}); }), "");

    const ImportedGait slowed = import({"LF_coxa"}, 1, true);
    QCOMPARE(slowed.controller->period(), 1.05);
    VERIFY_NEAR(slowed.measures[0].value, 0.8, 1e-5);
    VERIFY_CONTAINS(slowed.notes.back(), "played at 1.05 s");
  }

  void an_impossible_binding_is_refused() {
    VERIFY_CONTAINS(test::refusal([&] { import({"LF_tibia"}, 0.3, true); }),
                    "LF_tibia from -17.2°");
    VERIFY_CONTAINS(test::refusal([&] { import({"tail"}, 0.3, true); }), "No column has the name");
    const auto gait = import({"lf coxa", "LF-COXA"}, 0.3, false).controller;
    QVERIFY(propose_binding(gait->recorded(), *robot_).empty());
    VERIFY_CONTAINS(test::refusal([&] { gait->bound({"LF_coxa", "LF_coxa"}); }), "Two columns");
    VERIFY_CONTAINS(test::refusal([&] { gait->bound({"", "wing"}); }), "no such joint");
  }

  void it_loads_as_it_was_saved_and_not_when_damaged() {
    const auto load = [&](const Json& saved) {
      return recorded_gait_family().load(JsonNode::parse(json_text(saved), "p.json"), robot_);
    };
    for (const bool bind : {false, true}) {
      const ControllerPtr gait = import({"tail", "LF_coxa"}, 1, bind).controller;
      Json saved = gait->save();
      const ControllerPtr loaded = load(saved);
      QVERIFY(loaded->equations().table == gait->equations().table);
      QVERIFY(loaded->parameters() == gait->parameters());
      saved["columns"][1]["angles"].erase(0);
      VERIFY_CONTAINS(test::refusal([&] { load(saved); }), "columns[1].angles");
    }
  }
};

const bool listed = test::list_suite<RecordedGaitTest>();

}  // namespace gaitsmith

#include "recorded_gait_test.moc"
