#include <QDir>
#include <bit>

#include "core/base/files.h"
#include "core/controllers/designed_gait.h"
#include "core/controllers/recorded_gait_import.h"
#include "core/deploy/exporter.h"
#include "core/deploy/source_text.h"
#include "core/gait/presets.h"
#include "core/robot/robot_file.h"
#include "tests/support/exported.h"
#include "tests/support/suite.h"

namespace gaitsmith {

class ExportTest : public QObject {
  Q_OBJECT

  QTemporaryDir folder_;
  RobotPtr robot_ = built_in_robot("hexapod");
  ControllerPtr tripod_ = preset_controller(robot_, "tripod");

  // Every track is the same four samples, played in 40 steps.
  std::shared_ptr<const RecordedGait> recording(const std::vector<std::string>& names) const {
    Cycle cycle{0.8};
    for (const std::string& name : names) cycle.tracks.push_back({name, {0, 0.25F, 0, -0.25F}});
    return std::make_shared<RecordedGait>(robot_, cycle);
  }

  std::string path(const QString& name) const { return folder_.filePath(name).toStdString(); }
  void write(const std::string& format, const ExportRequest& request, const QString& name) const {
    write_export(generate_export(exporter_for(format), request), path(name));
  }
  std::string run(const QString& program, const QStringList& arguments = {}) const {
    return test::run_program(folder_.path(), program, arguments);
  }
  void compile_c(const QString& source) const {
    run("gcc", {"-std=c99", "-Wall", "-Wextra", "-Werror", "-pedantic", "-x", "c", "-c", source,
                "-o", "main.o"});
  }
  void compile_for_uno(const QStringList& arguments) const {
    const QString core = "/usr/share/arduino/hardware/arduino/avr";
    run("avr-g++", QStringList{"-std=gnu++11", "-Os", "-Wall", "-Wextra", "-Werror",
                               "-mmcu=atmega328p", "-DF_CPU=16000000L",
                               "-DDECIMAL_DIG=__DECIMAL_DIG__", "-I" + core + "/cores/arduino",
                               "-I" + core + "/variants/standard", "-include", "Arduino.h", "-c"} +
                       arguments);
  }

 private Q_SLOTS:
  void an_export_steps_exactly_as_the_workbench_does() {
    QCOMPARE(test::export_difference(tripod_), "");
    QCOMPARE(test::export_difference(preset_controller(built_in_robot("quadruped"), "trot")), "");
    QCOMPARE(test::export_difference(recording({"a", "b"})->bound({"", "LM_coxa"})), "");
    for (const Family& family : families()) {
      if (family.make) QCOMPARE(test::export_difference(family.make(robot_)), "");
    }
  }

  void a_controller_is_not_exported_past_the_present_limits_of_its_robot() {
    for (double Joint::* limit : {&Joint::lower, &Joint::upper, &Joint::speed}) {
      const auto changed = std::make_shared<Robot>(*robot_);
      changed->legs[1].joints[0].*limit /= 2;
      VERIFY_CONTAINS(test::refusal([&] { write("cpp", {changed, tripod_, "old"}, "old"); }),
                      "LM_coxa go further or faster");
    }
  }

  void names_stay_text() {
    const std::vector<std::string> names{"a\"b\\",       "*/ int x; /*",  "what?\?/",
                                         "two\nlines\r", "{{prefix}} %s", "Fémur\u200B1",
                                         "\0011"};
    QCOMPARE(test::export_difference(recording(names)), "");
    write("cpp", {.controller = recording(names), .name = "*/\n#error \\"}, "odd");
    run("g++", test::strict_options()
                   << "odd/gait.cpp" << "odd/example/main.cpp" << "-o" << "walk");
    VERIFY_CONTAINS(run(folder_.filePath("walk")), "time,\"a\"\"b\\\",\"*/ int x; /*\",what?\?/,");
  }

  void floats_are_written_exactly() {
    QCOMPARE(c_float(1), "1.0f");
    QCOMPARE(c_float(-0.F), "-0.0f");
    QCOMPARE(c_float(std::bit_cast<float>(0x3f800001)), "1.0000001f");
    QCOMPARE(c_float(Output::unlimited), "3.4028235e+38f");
    VERIFY_CONTAINS(test::refusal([] { c_float(std::nanf("")); }), "not finite");
  }

  void two_prefixes_link_into_one_c_program() {
    write("cpp", {.controller = tripod_, .prefix = "legs"}, "legs");
    write("cpp", {.controller = recording({"wag"}), .prefix = "Tail_2"}, "tail");
    write_file(path("main.c"), R"(
      #include <stdio.h>
      #include "legs/gait.h"
      #include "tail/gait.h"
      int main(void) {
        legs_t legs;
        Tail_2_t tail;
        float joints[LEGS_OUTPUTS], wag[TAIL_2_OUTPUTS];
        legs_reset(&legs);
        Tail_2_reset(&tail);
        for (int i = 0; i < 10; ++i) {
          legs_step(&legs, legs_default_inputs, joints);
          Tail_2_step(&tail, NULL, wag);
        }
        printf("%s %g %g %.9g", Tail_2_output_names[0], wag[0], TAIL_2_DT, joints[0]);
        return 0;
      })");
    compile_c("main.c");
    // Linked as C, so the export needs nothing of the C++ library.
    run("gcc", test::strict_options() << "-flto" << "main.o" << "legs/gait.cpp" << "tail/gait.cpp"
                                      << "-lm" << "-o" << "both");
    Stepper stepper(tripod_);
    for (int i = 0; i < 10; ++i) stepper.step();
    QCOMPARE(QString::fromStdString(run(folder_.filePath("both"))),
             QString::asprintf("wag 0.25 0.02 %.9g", stepper.outputs()[0]));
    compile_c("legs/example/main.cpp");
  }

  void fast_math_is_refused_because_it_removes_the_guards() {
    write("cpp", {.controller = tripod_}, "fast");
    const std::string printed = run("sh", {"-c", "! g++ -ffast-math -fsyntax-only fast/gait.cpp"});
    VERIFY_CONTAINS(printed, "-fno-fast-math");
  }

  void every_runtime_header_compiles_after_arduino_h() {
    const QFileInfoList headers = QDir("core/runtime").entryInfoList({"*.h"});
    QVERIFY(headers.size() >= 4);
    for (const QFileInfo& header : headers) {
      compile_for_uno({"-fsyntax-only", "-x", "c++", header.absoluteFilePath()});
    }
  }

  void on_an_uno_the_tables_stay_in_flash() {
    std::vector<ControllerPtr> controllers{tripod_, recording({"a"})->bound({"LF_coxa"})};
    for (const Family& family : families()) {
      if (family.make) controllers.push_back(family.make(robot_));
    }
    for (const ControllerPtr& controller : controllers) {
      write("cpp", {.controller = controller}, "uno");
      compile_for_uno({"uno/gait.cpp", "-o", "uno.o"});
      const QString sections = QString::fromStdString(run("avr-size", {"-A", "uno.o"}));
      const auto floats = controller->equations().table.size() + controller->shape().states.size();
      VERIFY_CONTAINS(sections.simplified().toStdString(),
                      ".progmem.data " + std::to_string(4 * floats));
    }
  }

  void a_csv_table_is_one_settled_cycle() {
    write("csv", {.controller = recording({"a"})->bound({"LF_coxa"})}, "table");
    const QStringList lines =
        QString::fromStdString(read_text(path("table/gait.csv"), 1 << 20)).trimmed().split('\n');
    QCOMPARE(lines.size(), 41);
    QVERIFY(lines[0].startsWith("time,LF_coxa,LF_femur,"));
    QVERIFY(lines[1].startsWith("0,0,"));
    QVERIFY(lines[11].startsWith("0.2,0.25,"));
  }

  void the_csv_table_of_every_preset_imports_again() {
    for (const std::string& name : built_in_robots()) {
      const RobotPtr robot = built_in_robot(name);
      for (const std::string& pattern : pattern_names(*robot)) {
        const ControllerPtr gait = preset_controller(robot, pattern);
        write("csv", {.controller = gait}, "table");
        const Cycle again =
            import_recording(robot, path("table/gait.csv"), {.bind = true}).controller->cycle();
        VERIFY_NEAR(again.period, gait->period(), 1e-6);
        const Cycle designed = gait->as<CycleSource>()->cycle();
        for (std::size_t j = 0; j < designed.tracks.size(); ++j) {
          for (int i = 0; i < 50; ++i) {
            VERIFY_NEAR(again.tracks[j].at(i / 50.0), designed.tracks[j].at(i / 50.0), 0.01);
          }
        }
      }
    }
  }

  void a_bad_request_is_refused() {
    const auto refusal = [](const ExportRequest& request) {
      return test::refusal([&] { generate_export(exporter_for("cpp"), request); });
    };
    for (const char* prefix : {"", "2legs", "a b", "a\n", "_a", "a__b", "é", "size", "uint8"}) {
      VERIFY_CONTAINS(refusal({.controller = tripod_, .prefix = prefix}), "prefix: ");
    }
    VERIFY_CONTAINS(refusal({.controller = recording({"a"})->bound({"LF_tibia"})}), "range");
    VERIFY_CONTAINS(test::refusal([] { exporter_for("cobol"); }), "cpp");
  }
};

const bool listed = test::list_suite<ExportTest>();

}  // namespace gaitsmith

#include "export_test.moc"
