#include <QDir>
#include <QTemporaryDir>
#include <fcntl.h>

#include <nlohmann/json.hpp>
#include <sys/stat.h>

#include "core/base/files.h"
#include "core/base/parameters.h"
#include "core/base/table.h"
#include "core/base/text.h"
#include "tests/support/suite.h"

namespace gaitsmith {

class TextFormatsTest : public QObject {
  Q_OBJECT

 private Q_SLOTS:
  void only_a_whole_finite_number_is_parsed() {
    QCOMPARE(parse_number("+1.5e-1"), 0.15);
    for (const char* text : {"", "1,5", "1.5m", "nan", "inf", "1e999", "+-1"}) {
      QVERIFY2(!parse_number(text), text);
    }
  }

  void values_are_shown_in_millimetres_and_degrees() {
    QCOMPARE(shown_text(0.052, Unit::metre), "52 mm");
    QCOMPARE(shown_text(pi / 2, Unit::radian), "90°");
    QCOMPARE(shown_text(12.345, Unit::metre), "12345 mm");
    QCOMPARE(stored_text(-0.0, Unit::second), "0 s");
  }

  void names_stay_text_in_csv() {
    const Table table{{{"=1+1", {}, {0.1, 2}}, {"say \"a,b\"", {}, {0.1F, NAN}, true}}};
    QCOMPARE(csv_text(table), "'=1+1,\"say \"\"a,b\"\"\"\n0.1,0.1\n2,\n");
  }

  void a_parameter_refuses_what_it_cannot_be_and_stays_as_it_was() {
    Parameters parameters{{"lift", "Lift", "", Unit::metre, 0, 0.1, 0.02},
                          Parameter::choice("method", "Method", "", {"default", "paper"})};
    const Parameters before = parameters;
    const auto refusal = [&](const char* name, const char* text) {
      return test::refusal([&] { parameters.set_text(name, text); });
    };
    VERIFY_CONTAINS(refusal("lift", "25"), "from 0 m to 0.1 m");
    VERIFY_CONTAINS(refusal("lift", "2 cm"), "not a number");
    VERIFY_CONTAINS(refusal("method", "best"), "default or paper");
    VERIFY_CONTAINS(refusal("height", "1"), "lift or method");
    QVERIFY(parameters == before);
  }

  void json_faults_name_their_place() {
    const auto refusal = [](const std::string& text) {
      return test::refusal([&] { JsonNode::parse(text, "a.json")["b"].numbers(2); });
    };
    VERIFY_CONTAINS(refusal("{\n\"b\": [1,}"), "line 2");
    VERIFY_CONTAINS(refusal(R"({"b": [1, "2"]})"), "a.json, at b[1]");
    VERIFY_CONTAINS(refusal(R"({"b": [1]})"), "needs 2");
    VERIFY_CONTAINS(refusal(R"({"b": [1, 1e300]})"), "outside");
    VERIFY_CONTAINS(refusal(std::string(100'000, '[')), "nests deeper");
    VERIFY_CONTAINS(test::refusal([] { json_text({1, NAN}); }), "not finite");
  }

  void text_is_decoded_by_its_byte_order_mark() {
    const QTemporaryDir folder;
    const std::string path = folder.filePath("é.txt").toStdString();
    write_file(path, std::string("\xFF\xFE\xE9\x00\x31\x00", 6));
    QCOMPARE(read_text(path, 100), "é1");
    VERIFY_CONTAINS(test::refusal([&] { read_text(path, 5); }), "larger than the limit");
  }

  void a_pipe_is_written_into_and_not_replaced() {
    const QTemporaryDir folder;
    const std::string path = folder.filePath("pipe").toStdString();
    QCOMPARE(mkfifo(path.c_str(), 0600), 0);
    QFile reader;
    QVERIFY(reader.open(open(path.c_str(), O_RDONLY | O_NONBLOCK), QIODevice::ReadOnly,
                        QFile::AutoCloseHandle));
    write_file(path, "1,2\n");
    QCOMPARE(reader.readAll(), "1,2\n");
  }

  void a_name_that_is_not_utf8_never_becomes_another() {
    const QTemporaryDir folder;
    const std::string path = folder.path().toStdString() + "/caf\xE9";
    VERIFY_CONTAINS(test::refusal([&] { write_file(path, "1"); }), "not UTF-8");
    VERIFY_CONTAINS(test::refusal([&] { make_folder(path); }), "not UTF-8");
    QVERIFY(QDir(folder.path()).isEmpty());
  }
};

const bool listed = test::list_suite<TextFormatsTest>();

}  // namespace gaitsmith

#include "text_formats_test.moc"
