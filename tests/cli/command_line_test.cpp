#include <QFile>
#include <QFileInfo>
#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>
#include <QProcess>
#include <QRegularExpression>
#include <QTemporaryDir>

#include "core/base/files.h"
#include "tests/support/suite.h"

namespace gaitsmith {

// Runs the real program, in a fresh folder that holds the project `p` with the gait `walk`.
class CommandLineTest : public QObject {
  Q_OBJECT

  struct Outcome {
    int status;
    std::string errors;
    QJsonObject json;
  };

  std::optional<QTemporaryDir> folder_;

  void start(QProcess& process, const QString& line) const {
    process.setWorkingDirectory(folder_->path());
    process.start(QCoreApplication::applicationDirPath() + "/gaitsmith-cli",
                  QProcess::splitCommand(line + " --json"));
  }

  Outcome cli(const QString& line) const {
    QProcess process;
    start(process, line);
    process.waitForFinished(-1);
    return {process.exitStatus() == QProcess::NormalExit ? process.exitCode() : -1,
            process.readAllStandardError().toStdString(),
            QJsonDocument::fromJson(process.readAllStandardOutput()).object()};
  }

  double figure(const QString& line, const char* key) const {
    return cli(line).json.value(key).toDouble(NAN);
  }

  QByteArray content(const QString& name) const {
    QFile file(folder_->filePath(name));
    return file.open(QIODevice::ReadOnly) ? file.readAll() : QByteArray();
  }

 private Q_SLOTS:
  void init() {
    folder_.emplace();
    const Outcome made = cli("new p");
    QCOMPARE(made.json["legs"], 6);
    QCOMPARE(made.json["joints"], 18);
    QCOMPARE(cli("design p walk --gait tripod --period 1.25 --stride 0.08").status, 0);
  }

  void a_reactive_network_is_driven_by_name_and_swept() {
    QCOMPARE(cli("add p r --kind reactive").status, 0);
    QVERIFY(figure("simulate p r", "distance") > 0.5);
    QVERIFY(figure("simulate p r --input action=sideways_left", "drift") > 0.2);
    VERIFY_CONTAINS(cli("simulate p r --input action=hop").errors, "turn_left");

    const QString sweep = "analyze p r hysteresis --sweep light_left --from -1 --to 1 --watch O2";
    const QJsonObject found =
        cli(sweep + " --hold light_right=1 --hold ir_left=-1 --csv h.csv").json;
    QCOMPARE(found["rising"].toArray().size(), 1);
    VERIFY_NEAR(found["rising"][0].toDouble(), -0.1236, 0.002);
    VERIFY_NEAR(found["falling"][0].toDouble(), -0.288, 0.002);
    QVERIFY(content("h.csv").startsWith("light_left,rising,falling,"));
    QCOMPARE(cli("analyze p r hysteresis --preset d").json, found);
    QVERIFY(figure("analyze p r hysteresis-map --points 21 --csv m.csv", "coexisting") > 0);
    QCOMPARE(content("m.csv").count('\n'), 1 + 21 * 21);
    VERIFY_CONTAINS(cli("analyze p r cycle --hold ir_left=1").errors, "--hold");
    VERIFY_CONTAINS(cli("analyze p walk hysteresis --preset a").errors, "lacks the signals");
  }

  void an_arena_is_built_and_walked_in() {
    QCOMPARE(cli("arena p add wall x=0.6 heading=1.5708").json["id"], 1);
    QCOMPARE(cli("arena p add lamp").json["id"], 2);
    QCOMPARE(cli("arena p move 2 x=-3 y=0").status, 0);
    QCOMPARE(cli("arena p").json["objects"].toArray().size(), 2);
    const Outcome blocked = cli("simulate p walk --seconds 20 --csv log.csv --sensors");
    QCOMPARE(blocked.json["collisions"], 1);
    VERIFY_NEAR(blocked.json["lamp_distance"].toDouble(), 3 + blocked.json["distance"].toDouble(),
                0.01);
    QVERIFY(blocked.json["distance"].toDouble() < 0.45);
    VERIFY_CONTAINS(content("log.csv").toStdString(),
                    "yaw,IR1,IR2,IR3,IR4,light_left,light_right,collision\n");
    QVERIFY(figure("simulate p walk --seconds 20 --no-arena", "distance") > 1);
    QCOMPARE(cli("arena p remove 1").status, 0);
    QCOMPARE(cli("simulate p walk --csv log.csv").json["collisions"], 0);
    VERIFY_CONTAINS(content("log.csv").toStdString(), ",yaw\n");

    const QByteArray before = content("p");
    for (const char* line : {"set 9 x=1", "set 2 length=1", "add box width=0", "remove 2 x",
                             "set sensors noise=3", "set start x=nan"}) {
      QCOMPARE(cli(QString("arena p ") + line).status, 1);
    }
    for (const char* line : {"add tree", "load maze", "set 2", "add box add box"}) {
      QCOMPARE(cli(QString("arena p ") + line).status, 2);
    }
    QCOMPARE(content("p"), before);
    QCOMPARE(cli("arena p clear").status, 0);
    QVERIFY(!cli("simulate p walk").json.contains("collisions"));
  }

  void an_example_stops_at_its_lamp_and_a_trial_can_be_replayed() {
    QCOMPARE(cli("new e --example lamp-and-obstacles").status, 0);
    QCOMPARE(cli("simulate e reactive --seconds 100").json["at_lamp"], true);
    const double seconds = figure("trials e reactive random --count 1 --seed 5", "mean_seconds");
    QCOMPARE(cli("arena e load random --seed 5").status, 0);
    QCOMPARE(figure("simulate e reactive --seconds 300", "stopped_at"), seconds);
    const QString corners =
        "trials e reactive corner --count 10 --set self_connection=0 --threads ";
    const QJsonObject alone = cli(corners + "1").json;
    QVERIFY(!alone["failed_seeds"].toArray().isEmpty());
    QCOMPARE(cli(corners + "3").json, alone);
  }

  void a_gait_is_learned_kicked_and_exported() {
    QCOMPARE(cli("train p cpg --kind matsuoka --target walk").json["reached_target"], true);
    const QJsonObject cycle = cli("analyze p cpg cycle").json;
    VERIFY_NEAR(cycle["period"].toDouble(), 1.25, 1.25e-4);
    VERIFY_NEAR(cycle["multipliers"][0].toDouble(), 1, 0.01);
    QCOMPARE(cli("analyze p cpg kick --size 0.5").json["recovered"], true);
    VERIFY_NEAR(figure("simulate p cpg --seconds 25", "distance"), 1.6, 0.08);
    QCOMPARE(cli("export p cpg --to cpp --out out").status, 0);
    QCOMPARE(QProcess::execute("c++",
                               {"-std=c++11", "-fsyntax-only", folder_->filePath("out/gait.cpp")}),
             0);
    QCOMPARE(cli("set p walk period=2").status, 0);
    VERIFY_NEAR(figure("analyze p cpg cycle", "period"), 2, 2e-4);
  }

  void the_result_depends_on_the_seed_and_not_on_the_threads() {
    for (const QString kind : {"matsuoka", "ehw", "ann"}) {
      const auto trained = [&](const char* options) {
        cli("train p it --force --kind " + kind + options);
        cli("simulate p it --seconds 2 --csv log.csv");
        return content("log.csv");
      };
      const QByteArray first = trained(" --seed 3 --threads 1");
      QVERIFY(trained(" --seed 3 --threads 2") == first);
      QVERIFY(trained(" --seed 4 --threads 1") != first);
    }
  }

  void a_simulation_is_logged_step_by_step_and_imports_as_a_recording() {
    const QJsonObject walked = cli("simulate p walk --csv log.csv").json;
    VERIFY_NEAR(walked["distance"].toDouble(), 0.64, 0.03);
    QCOMPARE(walked["fell"], false);
    const QByteArrayList lines = content("log.csv").trimmed().split('\n');
    QVERIFY(lines.front().startsWith("time,LF_coxa,LF_femur,LF_tibia,LM_coxa,"));
    QVERIFY(lines.front().endsWith(",RR_tibia,x,y,z,roll,pitch,yaw"));
    QCOMPARE(lines.size(), 1 + 8 * 63);  // 63 steps of under 20 ms in each of 8 cycles
    QVERIFY(lines.back().startsWith("10,"));

    VERIFY_NEAR(figure("import p again log.csv --bind", "period"), 1.25, 1e-3);
    VERIFY_NEAR(figure("simulate p again", "distance"), 0.64, 0.04);
    VERIFY_NEAR(figure("simulate p walk --input forward=-1", "distance"), -0.64, 0.03);
  }

  void only_a_gait_that_keeps_three_feet_down_has_a_stability_margin() {
    VERIFY_NEAR(figure("simulate p walk", "margin"), figure("show p walk", "margin"), 0.005);
    QCOMPARE(cli("new q --robot quadruped").json["legs"], 4);
    QCOMPARE(cli("design q trot").json["dynamic"], true);
    QVERIFY(!cli("simulate q trot").json.contains("margin"));
    const QJsonObject footfalls = cli("analyze q trot footfalls").json;
    QCOMPARE(footfalls["dynamic"], true);
    QVERIFY(!footfalls.contains("stability_margin"));
  }

  void an_impossible_gait_is_refused_with_a_value_that_works() {
    for (const auto& [name, value] : {std::pair<QString, QString>("period", "0.1"),
                                      {"period", "0.01"},
                                      {"stride", "0.5"},
                                      {"stride", "5"},
                                      {"lift", "0.2"},
                                      {"lift", "25"},
                                      {"body_height", "90"},
                                      {"stance_width", "0"}}) {
      for (const QString& command :
           {"design p other --force --" + QString(name).replace('_', '-') + " ",
            "set p other " + name + "="}) {
        QCOMPARE(cli("design p other --force").status, 0);
        const Outcome refused = cli(command + value);
        QCOMPARE(refused.status, 1);
        const QString nearest =
            QRegularExpression("(?:nearest.* " + name + "|value from) ([0-9.]+)")
                .match(QString::fromStdString(refused.errors))
                .captured(1);
        QVERIFY2(!nearest.isEmpty(), refused.errors.c_str());
        QCOMPARE(cli(command + nearest).status, 0);
      }
    }
  }

  void a_failed_command_changes_nothing_data() {
    QTest::addColumn<int>("status");
    QTest::addColumn<QString>("cause");
    QTest::newRow("new p") << 1 << "--force";
    QTest::newRow("new p --force --robot snake") << 1 << "hexapod or quadruped";
    QTest::newRow("design p walk") << 1 << "--force";
    QTest::newRow("design p b --gait trot") << 1 << "tripod";
    QTest::newRow("design p b --period fast") << 2 << "--period";
    QTest::newRow("design p b --period nan") << 1 << "not a number";
    QTest::newRow("design p b --period 100") << 1 << "from 0.05 s to 10 s";
    QTest::newRow("design p b --stride 90 --lift 25") << 1 << "nearest";
    QTest::newRow("desing p b") << 2 << "desing";
    QTest::newRow("design absent b") << 1 << "absent: It cannot be read";
    QTest::newRow("set p walk lift=0.01 period=0.1") << 1 << "nearest";
    QTest::newRow("set p walk period") << 2 << "NAME=VALUE";
    QTest::newRow("import p b p") << 1 << "p";
    QTest::newRow("train p walk --force --kind matsuoka") << 1 << "its own target";
    QTest::newRow("train p b --kind spline") << 2 << "--kind";
    QTest::newRow("simulate p run") << 1 << "It has walk";
    QTest::newRow("simulate p walk --seconds 1e12") << 1 << "--seconds";
    QTest::newRow("simulate p walk --csv p") << 1 << "the project itself";
    QTest::newRow("export p walk --to cpp") << 2 << "--out";
    QTest::newRow("export p --to cpp --out out") << 2 << "NAME is required";
  }
  void a_failed_command_changes_nothing() {
    QFETCH(const int, status);
    QFETCH(const QString, cause);
    const QByteArray before = content("p");
    const Outcome outcome = cli(QTest::currentDataTag());
    QCOMPARE(outcome.status, status);
    VERIFY_CONTAINS(outcome.errors, cause.toStdString());
    QVERIFY(content("p") == before);
  }

  void an_export_replaces_an_earlier_one_but_no_other_source_file() {
    const QString command = "export p walk --to cpp --out .";
    QCOMPARE(cli(command).status, 0);
    QCOMPARE(cli(command).status, 0);
    for (const QString name : {"controller.h", "gait.cpp", "example/main.cpp"}) {
      write_file(folder_->filePath(name).toStdString(), "// mine");
      VERIFY_CONTAINS(cli(command + " --prefix tail").errors, name.toStdString());
      QCOMPARE(content(name), "// mine");
      QVERIFY(content("gait.h").contains("gait_step"));
      QCOMPARE(cli(command + " --force").status, 0);
    }
  }

  void the_robot_is_exported_without_an_item_and_replaces_no_other_urdf() {
    const QString command = "export p --to urdf --out .";
    QCOMPARE(cli(command).status, 0);
    QCOMPARE(cli(command).status, 0);
    QCOMPARE(content("robot.urdf").count("<joint "), 18);
    write_file(folder_->filePath("robot.urdf").toStdString(), "<robot/>");
    VERIFY_CONTAINS(cli(command).errors, "in the way");
    QCOMPARE(content("robot.urdf"), "<robot/>");
  }

  void a_read_only_project_is_refused_before_any_training() {
    QFile::setPermissions(folder_->filePath("p"), QFile::ReadOwner);
    if (QFileInfo(folder_->filePath("p")).isWritable()) QSKIP("Root may write any file");
    // The unknown target would be the next thing to fail.
    VERIFY_CONTAINS(cli("train p b --kind matsuoka --target absent").errors, "cannot be changed");
  }

  void commands_that_run_side_by_side_all_land() {
    std::array<QProcess, 6> processes;
    for (int number = 0; QProcess& process : processes) {
      start(process, QString("design p gait%1").arg(number++));
    }
    for (QProcess& process : processes) process.waitForFinished(-1);
    QCOMPARE(cli("show p").json["items"].toArray().size(), 7);
  }

  void physics_walks_climbs_and_takes_a_push() {
    const QJsonObject flat = cli("simulate p walk --physics --csv flat.csv").json;
    VERIFY_NEAR(flat["distance"].toDouble(), 0.62, 0.03);
    VERIFY_NEAR(flat["mean_torque"].toDouble() / flat["mean_load"].toDouble(), 1.5, 1e-9);
    QVERIFY(content("flat.csv").contains(",x,y,z,roll,pitch,yaw\n"));
    QVERIFY(figure("simulate p walk --physics --terrain slope --slope 0.2", "cost_of_transport") >
            flat["cost_of_transport"].toDouble());
    QVERIFY(figure("simulate p walk --physics --push -40", "drift") < -0.05);
    QVERIFY(!cli("simulate p walk").json.contains("peak_torque"));
    for (const char* idle :
         {"--terrain bumps", "--push 5", "--physics --height 0.01", "--physics --push-at 1",
          "--physics --push 5 --seconds 1", "--physics --terrain steps --height 5"}) {
      QCOMPARE(cli(QString("simulate p walk ") + idle).status, 1);
    }
  }

  void a_blow_up_is_reported_and_writes_no_log() {
    const Outcome outcome = cli("simulate p walk --physics --push 1e5 --push-for 5");
    QCOMPARE(outcome.status, 0);
    QCOMPARE(outcome.json["blew_up"], true);
    QCOMPARE(outcome.json["fell"], true);
    VERIFY_CONTAINS(outcome.errors, "blew up");
    QVERIFY(!QFileInfo::exists(folder_->filePath("MUJOCO_LOG.TXT")));
  }

  void a_comparison_has_a_row_for_each_item() {
    QCOMPARE(cli("design p wave --gait wave").status, 0);
    const QString world = " --physics --terrain bumps --seed 4 --seconds 6";
    const QJsonValue walks = cli("compare p walk wave --out both" + world).json["walks"];
    QCOMPARE(walks[1]["name"], "wave");
    QCOMPARE(walks[1]["drift"].toDouble(), figure("simulate p wave" + world, "drift"));
    QCOMPARE(content("both/measures.csv").count('\n'), 1 + 2);
    QVERIFY(content("both/paths.csv").startsWith("name,time,x,y,z,roll,pitch,yaw\n"));
    QCOMPARE(cli("compare p walk absent").status, 1);
    QCOMPARE(cli("compare p walk --csv p").status, 1);
  }

  void a_study_saves_a_row_for_each_run() {
    QCOMPARE(cli("study p ehw ann:paper --seeds 3 --out study").status, 0);
    QCOMPARE(content("study/runs.csv").count('\n'), 1 + 6);
  }
};

const bool listed = test::list_suite<CommandLineTest>();

}  // namespace gaitsmith

#include "command_line_test.moc"
