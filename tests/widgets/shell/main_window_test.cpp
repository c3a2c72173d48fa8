#include "widgets/shell/main_window.h"

#include <QComboBox>
#include <QLabel>
#include <QLineEdit>
#include <QListWidget>
#include <QMenu>
#include <QMimeData>
#include <QPlainTextEdit>
#include <QUndoStack>
#include <format>

#include "core/base/files.h"
#include "core/project/project_file.h"
#include "tests/support/suite.h"
#include "tests/widgets/shell/user.h"
#include "widgets/plots/plot_view.h"
#include "widgets/theme/theme.h"

namespace gaitsmith {

class MainWindowTest : public QObject {
  Q_OBJECT

  std::unique_ptr<QTemporaryDir> folder_;
  std::unique_ptr<MainWindow> window_;

  template <class Part = QWidget>
  Part& part(const QString& name) {
    return test::part<Part>(*window_, name);
  }
  void trigger(const QString& name) { part<QAction>(name).trigger(); }
  std::string text_of(const char* label) {
    return part(label).isVisible() ? part<QLabel>(label).text().toStdString() : "";
  }
  const Project& project() { return window_->document().project(); }
  const Item& selected() { return *window_->document().selected(); }
  double lift() { return selected().controller->parameters()["lift"]; }

  QString file(const QString& name, const std::string& content) {
    write_file(folder_->filePath(name).toStdString(), content);
    return folder_->filePath(name);
  }

  // Two joints at 50 rows a second: ten seconds with a period of 0.8 s, then six with 1.2 s.
  QString recording(bool timed) {
    std::string text = std::string(timed ? "time," : "") + "LF_coxa,wing\n";
    for (int row = 0; row < 800; ++row) {
      const double time = row / 50.0;
      const double angle = 2 * pi * (time < 10 ? time / 0.8 : 12.5 + (time - 10) / 1.2);
      if (timed) text += std::format("{},", time);
      text += std::format("{:.4f},{:.4f}\n", 0.3 * std::sin(angle), 0.2 * std::cos(angle));
    }
    return file("steps.csv", text);
  }

  void drop(const QString& path) {
    QMimeData data;
    data.setUrls({QUrl::fromLocalFile(path)});
    QDragEnterEvent enter({5, 5}, Qt::CopyAction, &data, Qt::LeftButton, {});
    QApplication::sendEvent(window_.get(), &enter);
    QDropEvent event({5, 5}, Qt::CopyAction, &data, Qt::LeftButton, {});
    QApplication::sendEvent(window_.get(), &event);
  }

 private Q_SLOTS:
  void init() {
    folder_ = std::make_unique<QTemporaryDir>();
    test::use_settings_in(*folder_);
    apply_theme(Theme::light);
    window_ = std::make_unique<MainWindow>();
    window_->player().set_playing(false);
    window_->resize(1366, 700);
    test::show(*window_);
  }
  void cleanup() { window_.reset(); }

  void it_opens_on_a_tripod_with_nothing_to_save_and_fits_a_laptop() {
    QCOMPARE(project().robot->name, "hexapod");
    QCOMPARE(selected().name, "tripod");
    for (const char* workspace : {"train", "inspect", "deploy", "design"}) {
      test::click(part(QString("workspace_") + workspace + "_button"));
      QVERIFY(part<QAction>(QString("workspace_") + workspace).isChecked());
      QCOMPARE(window_->size(), QSize(1366, 700));
    }
    QVERIFY(!window_->isWindowModified());
    QVERIFY(window_->close());
  }

  void each_drag_of_a_slider_is_one_undo_step() {
    const double before = lift();
    test::drag_slider(part<QSlider>("lift_slider"), 0.3);
    const double between = lift();
    test::drag_slider(part<QSlider>("lift_slider"), 0.05);
    QVERIFY(lift() < before && before < between);
    QVERIFY(window_->isWindowModified());
    QTest::keyClick(window_->windowHandle(), Qt::Key_Z, Qt::ControlModifier);
    QCOMPARE(lift(), between);
    QTest::keyClick(window_->windowHandle(), Qt::Key_Z, Qt::ControlModifier);
    QCOMPARE(lift(), before);
    QVERIFY(!window_->isWindowModified());
  }

  void items_are_added_duplicated_renamed_and_deleted() {
    trigger("add_wave");
    trigger("duplicate");
    QCOMPARE(selected().name, "wave 2");
    for (const char* name : {"<b>slow</b>", "tripod"}) {
      trigger("rename");
      test::enter(*QApplication::focusWidget(), name);
      QTest::qWait(1);
      QCOMPARE(selected().name, "<b>slow</b>");
    }
    VERIFY_CONTAINS(text_of("message"), "already has an item of that name");
    auto& outline = part<QListWidget>("outline");
    QCOMPARE(outline.currentItem()->text(), "<b>slow</b>");
    const QListWidgetItem* wave = outline.findItems("wave", Qt::MatchExactly).at(0);
    test::mouse(QTest::MouseClick, *outline.viewport(), outline.visualItemRect(wave).center());
    QCOMPARE(selected().name, "wave");
    for (int i = 0; i < 3; ++i) QTest::keyClick(window_->windowHandle(), Qt::Key_Delete);
    QVERIFY(project().items.empty());
    for (const char* workspace : {"train", "inspect", "deploy"}) {
      test::click(part(QString("workspace_") + workspace + "_button"));
    }
    QVERIFY(!part("export").isEnabled());
  }

  void a_saved_project_comes_back_from_the_recent_files() {
    test::enter(part("lift_value"), "21");
    const test::Answer answer("Save", [this](QWidget& dialog) {
      test::part<QLineEdit>(dialog, "fileNameEdit").setText(folder_->filePath("walk"));
    });
    trigger("save");
    QCOMPARE(window_->files().path(), folder_->filePath("walk.gaitsmith"));
    QVERIFY(!window_->isWindowModified());
    trigger("new_quadruped");
    QCOMPARE(project().robot->legs.size(), 4);
    QCOMPARE(window_->files().path(), "");
    Q_EMIT part<QMenu>("recent").aboutToShow();
    part<QMenu>("recent").actions().front()->trigger();
    QTRY_COMPARE(project().robot->legs.size(), 6);
    QCOMPARE(lift(), 0.021);
    QVERIFY(window_->windowTitle().startsWith("walk.gaitsmith"));
  }

  void unsaved_changes_are_lost_only_on_the_users_word() {
    const QString path = folder_->filePath("walk.gaitsmith");
    QVERIFY(window_->files().save_to(path));
    test::enter(part("lift_value"), "21");
    const test::Answer cancel("Cancel");
    QVERIFY(!window_->close());
    // Opening the same file again, and saving when asked, keeps the edit.
    const test::Answer save("Save");
    window_->open(path);
    QTRY_VERIFY(save.given());
    QCOMPARE(lift(), 0.021);
    QCOMPARE(load_project(path.toStdString()).items[0].controller->parameters()["lift"], 0.021);
    test::enter(part("lift_value"), "22");
    const test::Answer discard("Discard");
    window_->open(path);
    QTRY_COMPARE(lift(), 0.021);
  }

  void a_bad_file_or_a_failed_save_changes_nothing() {
    test::enter(part("lift_value"), "21");
    drop(file("broken.gaitsmith", "{ \"format\": "));
    QTRY_VERIFY(text_of("message").contains("broken.gaitsmith"));
    QVERIFY(!window_->files().save_to(folder_->filePath("broken.gaitsmith/inside.gaitsmith")));
    VERIFY_CONTAINS(text_of("message"), "inside.gaitsmith");
    QCOMPARE(lift(), 0.021);
    QVERIFY(window_->isWindowModified());
    QVERIFY(window_->files().path().isEmpty() && ProjectFiles::recent().isEmpty());
  }

  void help_lists_the_keys_of_the_menus_and_of_the_3d_view() {
    QTest::keyClick(window_->windowHandle(), Qt::Key_F1);
    QStringList texts;
    for (const QLabel* label : part("shortcuts").findChildren<QLabel*>()) texts << label->text();
    for (const char* keys : {"Ctrl+N", "Ctrl+Z", "Ctrl+4", "Space"}) QCOMPARE(texts.count(keys), 1);
  }

  void the_theme_and_the_layout_are_remembered() {
    trigger("dark_theme");
    QVERIFY(QApplication::palette().color(QPalette::Window).lightness() < 64);
    window_->resize(1400, 750);
    QVERIFY(window_->close());
    window_ = std::make_unique<MainWindow>();
    QCOMPARE(window_->size(), QSize(1400, 750));
    QVERIFY(part<QAction>("dark_theme").isChecked());
  }

  void a_dropped_recording_is_imported_from_the_dragged_stretch_and_bound() {
    drop(recording(true));
    QTRY_VERIFY(part("import_accept").isEnabled());
    QCOMPARE(part<QComboBox>("joint_of_column_0").currentData().toString(), "LF_coxa");
    test::enter(part("import_from"), "1");
    test::enter(part("import_to"), "15.9");
    QTRY_VERIFY(part("import_accept").isEnabled());
    auto& plot = part<PlotView>("import_signals");
    test::drag(plot, plot.frame().pixel({1, 0}).toPoint(), plot.frame().pixel({10.2, 0}).toPoint());
    QTRY_VERIFY(part("import_accept").isEnabled());
    test::click(part("import_accept"));
    QCOMPARE(selected().name, "steps");
    VERIFY_NEAR(selected().controller->period(), 1.2, 0.01);
    VERIFY_CONTAINS(text_of("binding_state"), "1 of 2 columns");

    test::click(part("bind_columns"));
    const test::Answer unbind(
        "OK", [](QWidget& dialog) { test::part<QAbstractButton>(dialog, "bind_none").click(); });
    QTRY_VERIFY(text_of("binding_state").contains("the robot stands"));
    QCOMPARE(selected().controller->shape().outputs.at(1).name, "wing");
  }

  void a_recording_without_times_asks_for_its_rate() {
    window_->open(recording(false));
    QTRY_VERIFY(text_of("import_message").contains("Rate"));
    QVERIFY(!part("import_accept").isEnabled());
    test::enter(part("import_rate"), "25");
    QTRY_VERIFY(part("import_to").isEnabled());
    test::enter(part("import_to"), "19");
    test::enter(part("import_from"), "0");
    QTRY_VERIFY(part("import_accept").isEnabled());
    test::click(part("import_accept"));
    VERIFY_NEAR(selected().controller->period(), 1.6, 0.01);
  }

  void a_malformed_recording_names_its_file_and_adds_nothing() {
    window_->open(file("junk.csv", "time,a\n0,1\n"));
    QTRY_VERIFY(text_of("import_message").contains("junk.csv"));
    QVERIFY(!part("import_accept").isEnabled());
    QTest::keyClick(&part("import_dialog"), Qt::Key_Escape);
    QTRY_VERIFY(!window_->findChild<QWidget*>("import_dialog"));
    QVERIFY(!window_->isWindowModified());
  }

  void an_export_says_why_it_cannot_be_made() {
    trigger("show_export");
    QTRY_VERIFY(part<QPlainTextEdit>("export_preview").toPlainText().contains("gait_step"));
    part<QLineEdit>("export_prefix").setText("2 legs");
    QTRY_VERIFY(text_of("export_message").contains("cannot begin a name"));
    QVERIFY(!part("export").isEnabled());
    part<QLineEdit>("export_prefix").setText("legs");
    QTRY_VERIFY(part<QPlainTextEdit>("export_preview").toPlainText().contains("legs_step"));
    test::enter(part("period_value"), "0.05");
    QTRY_VERIFY(text_of("export_message").contains("servo"));
    QVERIFY(!part("export").isEnabled());
  }

  void an_export_replaces_its_own_files_but_asks_about_others() {
    const std::string source = file("gait.cpp", "// mine\n").toStdString();
    const auto content = [&] { return read_text(source, 1 << 20); };
    trigger("show_export");
    part<QLineEdit>("export_folder").setText(folder_->path());
    const test::Answer cancel("Cancel");
    test::click(part("export"));
    QTRY_VERIFY(cancel.given());
    QCOMPARE(content(), "// mine\n");
    const test::Answer replace("Replace");
    test::click(part("export"));
    QTRY_VERIFY(text_of("export_message").starts_with("Wrote"));
    const std::string first = content();
    test::enter(part("lift_value"), "21");
    test::click(part("export"));
    QTRY_VERIFY(content() != first);
  }
};

const bool listed = test::list_suite<MainWindowTest>();

}  // namespace gaitsmith

#include "main_window_test.moc"
