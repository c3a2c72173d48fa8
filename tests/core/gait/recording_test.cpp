#include "core/gait/recording.h"

#include <QTemporaryDir>
#include <format>

#include "core/base/files.h"
#include "core/gait/table_reader.h"
#include "tests/support/suite.h"

namespace gaitsmith {

class RecordingTest : public QObject {
  Q_OBJECT

  static constexpr int rows = 40;
  QTemporaryDir folder_;

  static double hip(int row) { return 0.5 * std::sin(row * 0.3); }
  static double knee(int row) { return -1 + 0.25 * std::cos(row * 0.3); }

  // `form` takes seconds {0}, hip {1} and knee {2}; then the same in ms and degrees; then the row.
  static QString body(std::string_view form = "{0:.2f},{1:.9f},{2:.9f}\n") {
    std::string text;
    for (int row = 0; row < rows; ++row) {
      const std::array v{row * 0.02, hip(row),          knee(row),
                         row * 20.0, hip(row) / degree, knee(row) / degree};
      text += std::vformat(form, std::make_format_args(v[0], v[1], v[2], v[3], v[4], v[5], row));
    }
    return QString::fromStdString(text);
  }
  static QString clean() { return "time,hip,knee\n" + body(); }
  static QString with_line(int line, const QString& text) {
    QStringList lines = clean().split('\n');
    lines[line - 1] = text;
    return lines.join('\n');
  }

  std::string file(const QByteArray& bytes) const {
    std::string path = folder_.filePath("walk.csv").toStdString();
    write_file(path, bytes.toStdString());
    return path;
  }
  Recording read(const QString& text, const RecordingOptions& options = {}) const {
    return read_recording(file(text.toUtf8()), options);
  }
  std::optional<OptionNeeded::Option> needed(const QString& text) const {
    try {
      read(text);
    } catch (const OptionNeeded& need) {
      return need.option;
    }
    return {};
  }

  static void verify_values(const Recording& recording) {
    QCOMPARE(recording.times.size(), rows);
    QCOMPARE(recording.joints.size(), 2);
    VERIFY_NEAR(recording.rate, 50, 1e-6);
    for (int row = 0; row < rows; ++row) {
      VERIFY_NEAR(recording.times[row], row * 0.02, 1e-9);
      VERIFY_NEAR(recording.joints[0].values[row], hip(row), 1e-8);
      VERIFY_NEAR(recording.joints[1].values[row], knee(row), 1e-8);
    }
  }

 private Q_SLOTS:
  void a_file_reads_the_same_however_it_was_saved_data() {
    QTest::addColumn<QByteArray>("bytes");
    const auto row = [](const char* name, const QString& text) {
      QTest::newRow(name) << text.toUtf8();
    };
    const QString header = "time,hip,knee\n";
    row("clean", clean());
    row("tabs", clean().replace(',', '\t'));
    row("decimal commas", clean().replace(',', ';').replace('.', ','));
    row("quoted decimal commas", header + body("\"{0}\",\"{1}\",\"{2}\"\n").replace('.', ','));
    row("aligned, from NumPy", "# time hip knee\n" + body("{0:8.2f} {1:16.9e} {2:16.9e}\n"));
    row("byte-order mark and CRLF", QChar(0xFEFF) + clean().replace("\n", "\r\n"));
    row("old Mac, no last line end", clean().trimmed().replace('\n', '\r'));
    row("title and details", "Walk 3,,\nRate,50\n\n" + clean());
    row("blank rows", clean().replace("\n0.1", "\n  \n,,\n0.1") + "\n\n");
    row("comments", "# logged by 2 boards\n" + clean().replace("\n0.20", "\n# turn\n0.20"));
    row("spaces, trailing separators", clean().replace(",", " , ").replace("\n", ",\n"));
    row("typographic minus", clean().replace("-", "−"));
    row("units in names", "Time (ms),hip [°],knee / rad\n" + body("{3},{4},{2}\n"));
    row("units row", header + "ms,(deg),[deg]\n" + body("{3},{4},{5}\n"));
    row("dashes for units", header + "s,-,[-]\n" + body());
    row("unstated ms and degrees", header + body("{3},{4},{5}\n"));
    row("time last, in Czech", "hip,knee,čas\n" + body("{1},{2},{0}\n"));
    row("index from pandas", ",time,hip,knee\n" + body("{6},{0},{1},{2}\n"));
    row("remarks and a voltage", "t,hip,note,knee,cell (V)\n" + body("{0},{1},ok,{2},7.4\n"));
    row("simulate's log",
        "time,hip,knee,x,y,z,roll,pitch,yaw\n" + body("{0},{1},{2},{0},0,1,0,0,0\n"));
    const QString marked = QChar(0xFEFF) + clean();
    QTest::newRow("UTF-16") << QByteArray(reinterpret_cast<const char*>(marked.utf16()),
                                          2 * marked.size());
  }

  void a_file_reads_the_same_however_it_was_saved() {
    QFETCH(const QByteArray, bytes);
    const Recording recording = read_recording(file(bytes));
    verify_values(recording);
    QCOMPARE(recording.joints.at(0).name, "hip");
    QCOMPARE(recording.joints.at(1).name, "knee");
  }

  void a_unit_is_read_from_the_name() {
    VERIFY_NEAR(read("time (min),hip,knee\n" + body()).times[1], 1.2, 1e-9);
    const Recording joined = read("timeMs,hipDeg,knee\n" + body());
    VERIFY_NEAR(joined.times[1], 2e-5, 1e-12);
    VERIFY_NEAR(joined.joints[0].values[1], hip(1) * degree, 1e-9);
    VERIFY_NEAR(joined.joints[1].values[1], knee(1), 1e-8);
  }

  void a_file_without_names_keeps_its_first_row() {
    verify_values(read(body()));
    verify_values(read("Walk 3\n" + body()));
    verify_values(read(",0,1\n" + body()));
    QCOMPARE(read(body()).joints[1].name, "column_3");
  }

  void names_stay_as_they_were_typed() {
    const Recording odd = read("t,\"Fémur, \"\"left\"\" (M)\",'=q[0]\n" + body());
    QCOMPARE(odd.joints[0].name, "Fémur, \"left\" (M)");
    QCOMPARE(odd.joints[1].name, "=q[0]");
    QCOMPARE(read(",left,right\nt,hip,hip\n" + body()).joints[1].name, "right_hip");
  }

  void what_the_file_does_not_settle_is_asked_for() {
    using enum OptionNeeded::Option;
    const QString untimed = "hip,knee\n" + body("{1},{2}\n");
    QCOMPARE(needed(untimed), rate);
    verify_values(read(untimed, {.rate = 50}));
    const QString counted = "frame,hip,knee\n" + body("{6},{1},{2}\n");
    QCOMPARE(needed(counted), rate);
    verify_values(read(counted, {.rate = 50}));
    QCOMPARE(needed("time,hip,knee\n" + body("{6},{1},{2}\n")), rate);
    // One wild value must not turn radians into degrees.
    QCOMPARE(needed(with_line(9, "0.14,99,-1")), unit);
    VERIFY_NEAR(read(clean(), {.unit = AngleUnit::degree}).joints[1].values[0], -0.75 * degree,
                1e-9);
  }

  void an_angle_that_wraps_is_made_continuous() {
    std::string text = "time,hip\n";
    for (int row = 0; row < rows; ++row) {
      text += std::format("{},{}\n", row * 0.02, std::remainder(3 + hip(row), 2 * pi));
    }
    const Recording recording = read(QString::fromStdString(text));
    for (int row = 0; row < rows; ++row) {
      VERIFY_NEAR(recording.joints[0].values[row], 3 + hip(row), 1e-9);
    }
  }

  void a_malformed_file_is_refused_at_its_place_data() {
    QTest::addColumn<QString>("text");
    QTest::addColumn<QString>("message");
    const auto row = [](const char* message, const QString& text) {
      QTest::newRow(message) << text << message;
    };
    row("walk.csv: It is empty", "");
    row("no rows of numbers", "time,hip,knee\n");
    row("not a text file", QString("PK") + QChar(0) + clean());
    row("too short", "time,hip\n0,1\n0.1,2\n");
    row(R"(line 7: "abc" in column "hip")", with_line(7, "0.1,abc,-1"));
    row(R"(line 2: "NaN" in column "hip")", with_line(2, "0,NaN,NaN"));
    row("line 3: \"#DIV/0!\"", with_line(3, "#DIV/0!,0.1,-1"));
    row("line 8: \"1e999\"", with_line(8, "0.12,1e999,-1"));
    row("line 9: Column \"knee\" has no value", with_line(9, "0.14,0.2"));
    row("line 5: This row has 4 cells", with_line(5, "0.06,0,1,-1"));
    row("line 6: Time does not advance", with_line(6, "0.01,0.1,-1"));
    row("line 4: \"1,250\" is unclear", with_line(4, "0.04,\"1,250\",-1"));
    row("line 30: A quotation mark", with_line(30, "0.56,\"0.1,-1"));
    row("line 1: Two columns are called \"hip\"", with_line(1, "time,hip,hip"));
    row("1500 degrees", "time,hip\n" + body("{0},1500\n"));
    row("more than 1000 columns", QString("0.5,").repeated(1001));
    row("a million rows", QString("1\n").repeated(1'000'001));
  }

  void a_malformed_file_is_refused_at_its_place() {
    QFETCH(const QString, text);
    QFETCH(const QString, message);
    VERIFY_CONTAINS(test::refusal([&] { read(text); }), message.toStdString());
  }

  void a_table_keeps_its_own_units_and_lines() {
    const FileTable table = read_table(file("force (N);torque [Nm]\n\n1,5;2\n3;4\n"));
    QCOMPARE(table.columns[0].unit, "N");
    QCOMPARE(table.columns[0].values, (std::vector{1.5, 3.0}));
    QCOMPARE(table.lines, (std::vector{3, 4}));
  }
};

const bool listed = test::list_suite<RecordingTest>();

}  // namespace gaitsmith

#include "recording_test.moc"
