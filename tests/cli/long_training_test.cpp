#include <QDir>
#include <QProcess>
#include <QRegularExpression>
#include <QTemporaryDir>
#include <csignal>

#include "core/base/files.h"
#include "tests/support/suite.h"

namespace gaitsmith {

// Runs the real program, alone and under mpirun, in a fresh folder that holds the project `p`.
class LongTrainingTest : public QObject {
  Q_OBJECT

  struct Outcome {
    int status;
    QString output, errors;
  };

  const QString train_ =
      "train p net --kind sine-net --until walk --first-guess none --population 5 ";
  const QString short_run_ = train_ + "--generations 3 ";
  std::optional<QTemporaryDir> folder_;

  static QString alone(const QString& line) {
    return '"' + QCoreApplication::applicationDirPath() + "/gaitsmith-cli\" " + line;
  }

  // Local ranks, which talk through shared memory and the loopback interface only.
  static QString on_ranks(int count, const QString& line) {
    return "mpirun --allow-run-as-root --oversubscribe --timeout 100 --mca pml ob1 --mca btl "
           "self,vader --mca oob_tcp_if_include lo -n " +
           QString::number(count) + " " + alone(line);
  }

  void start(QProcess& process, const QString& command) const {
    process.setWorkingDirectory(folder_->path());
    process.startCommand(command);
  }

  static Outcome outcome_of(QProcess& process) {
    process.waitForFinished(-1);
    return {process.exitStatus() == QProcess::NormalExit ? process.exitCode() : -1,
            process.readAllStandardOutput(), process.readAllStandardError()};
  }

  Outcome run(const QString& command) const {
    QProcess process;
    start(process, command);
    return outcome_of(process);
  }

  std::string content(const char* name = "p") const {
    return read_text(folder_->filePath(name).toStdString(), 1 << 24);
  }

  QStringList files() const { return QDir(folder_->path()).entryList(QDir::Files); }

  // Sends the signal once the first checkpoint is there.
  Outcome interrupted(const QString& command, int signal) const {
    QProcess process;
    start(process, command + " --threads 1");
    while (files().filter(QRegularExpression("checkpoint$")).empty()) {
      if (process.waitForFinished(5)) return outcome_of(process);
    }
    process.waitForFinished(50);
    if (process.processId() > 0) kill(static_cast<pid_t>(process.processId()), signal);
    return outcome_of(process);
  }

 private Q_SLOTS:
  // Open MPI does not free all that it holds, which the sanitisers' build would report.
  void initTestCase() { qputenv("LSAN_OPTIONS", "detect_leaks=0"); }

  void init() {
    folder_.emplace();
    QCOMPARE(run(alone("new p --robot quadruped")).status, 0);
  }

  void any_threads_and_ranks_save_the_same_project() {
    const Outcome first = run(alone(short_run_ + "--threads 1"));
    QCOMPARE(first.status, 0);
    const std::string expected = content();
    for (const QString& command :
         {alone(short_run_ + "--threads 2"), on_ranks(2, short_run_), on_ranks(3, short_run_)}) {
      init();
      const Outcome other = run(command);
      QVERIFY2(other.status == 0, qPrintable(other.errors));
      QCOMPARE(other.output.count("Saved as"), 1);
      QVERIFY2(content() == expected, qPrintable(command));
      QCOMPARE(files(), {"p"});
    }
  }

  void a_run_that_is_killed_or_stopped_resumes_to_the_same_project() {
    const QString line = train_ + "--generations 8";
    QCOMPARE(run(alone(line)).status, 0);
    const std::string expected = content();

    init();
    QCOMPARE(interrupted(alone(line), SIGKILL).status, -1);
    VERIFY_CONTAINS(run(on_ranks(2, line)).errors.toStdString(), "Resuming from p.");
    QVERIFY(content() == expected);
    QCOMPARE(files(), {"p"});

    init();
    const QString named = alone(line + " --checkpoint my.checkpoint");
    VERIFY_CONTAINS(interrupted(named, SIGINT).errors.toStdString(), "kept in my.checkpoint");
    QVERIFY(content().contains("sine-net") && content() != expected);
    VERIFY_CONTAINS(run(named + " --seed 2 --force").errors.toStdString(), "another seed");
    VERIFY_CONTAINS(run(named).errors.toStdString(), "Resuming from my.checkpoint");
    QVERIFY(content() == expected);
    QCOMPARE(files(), {"p"});
    VERIFY_CONTAINS(run(named).errors.toStdString(), "already has an item");
  }

  void only_the_leader_needs_the_project() {
    QVERIFY(QDir(folder_->path()).mkdir("elsewhere"));
    const QString line = train_ + "--generations 1";
    QCOMPARE(run(on_ranks(1, line) + " : -n 1 -wdir elsewhere " + alone(line)).status, 0);
    VERIFY_CONTAINS(content(), "sine-net");
    QVERIFY(QDir(folder_->filePath("elsewhere")).isEmpty());
  }

  void an_error_on_any_rank_ends_them_all_with_one_message() {
    const std::string before = content();
    const QString with_follower = on_ranks(1, short_run_) + " : -n 1 " + alone(short_run_);
    for (const auto& [command, words] : std::vector<std::pair<QString, QString>>{
             {on_ranks(3, "train absent net --kind sine-net"), "absent: It cannot be read"},
             {on_ranks(2, short_run_ + "--start nothing"), "nothing: "},
             {with_follower + "--neurons 9999", "Rank 1: "},
             {with_follower + "--seed 2", "other numbers than the leader"}}) {
      const Outcome outcome = run(command);
      QCOMPARE(outcome.status, 1);
      QVERIFY2(outcome.errors.count(words) == 1, qPrintable(outcome.errors));
    }
    QVERIFY(content() == before);
  }

  void other_commands_run_on_the_leader_alone() {
    QCOMPARE(run(on_ranks(3, "design p trot")).status, 0);
    const Outcome trained = run(on_ranks(2, "train p cpg --kind matsuoka"));
    QCOMPARE(trained.status, 0);
    QCOMPARE(trained.output.count("Saved as"), 1);
    const Outcome misused = run(on_ranks(2, "train p net"));
    QCOMPARE(misused.status, 2);
    QCOMPARE(misused.errors.count("--kind is required"), 1);
  }

  void a_wrong_start_or_checkpoint_is_refused_and_nothing_is_lost() {
    QCOMPARE(run(alone("design p trot")).status, 0);
    write_file(folder_->filePath("notes").toStdString(), "mine");
    const std::string before = content();
    for (const auto& [line, words] : std::vector<std::pair<QString, std::string>>{
             {short_run_ + "--checkpoint ./p", "the project itself"},
             {short_run_ + "--checkpoint notes", "not a sine-net's checkpoint"},
             {short_run_ + "--checkpoint .", "cannot be kept there"},
             {short_run_ + "--checkpoint absent/file", "cannot be kept there"},
             {"train p net --kind sine-net --method paper --joint-speed 0.3", "does not use it"},
             {"train p cpg --kind matsuoka --checkpoint notes", "--checkpoint: "},
             {"train p cpg --kind matsuoka --start trot", "starts afresh"}}) {
      const Outcome outcome = run(alone(line));
      QCOMPARE(outcome.status, 1);
      VERIFY_CONTAINS(outcome.errors.toStdString(), words);
      QVERIFY2(!outcome.errors.contains("Delete"), qPrintable(outcome.errors));
    }
    QVERIFY(content() == before);
    QCOMPARE(content("notes"), "mine");
  }

  void a_finished_network_is_not_taken_for_a_stopped_one() {
    const QString options = " --kind sine-net --until walk";
    VERIFY_CONTAINS(run(alone("train p net --json" + options)).output.toStdString(),
                    R"("reached_target": true)");
    QCOMPARE(run(alone("design p trot")).status, 0);
    const std::string finished = content();
    const QString other = options + " --start trot --checkpoint my.checkpoint";
    QCOMPARE(interrupted(alone("train p other" + other), SIGKILL).status, -1);
    VERIFY_CONTAINS(run(alone("train p net" + other)).errors.toStdString(), "already has an item");
    QVERIFY(content() == finished);
  }

  void the_papers_network_has_no_period() {
    const QString line = "train p net --kind sine-net --method paper --until walk";
    QCOMPARE(run(alone(line + " --generations 1 --population 4")).status, 0);
    VERIFY_CONTAINS(run(alone("show p net --json")).output.toStdString(), R"("period": null)");
  }
};

const bool listed = test::list_suite<LongTrainingTest>();

}  // namespace gaitsmith

#include "long_training_test.moc"
