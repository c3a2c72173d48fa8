#include "widgets/inspector/parameter_form.h"

#include <QComboBox>
#include <QScrollArea>
#include <QScrollBar>
#include <QSignalSpy>
#include <QSlider>
#include <QToolButton>

#include "tests/support/suite.h"
#include "tests/widgets/shell/user.h"
#include "widgets/theme/parts.h"

namespace gaitsmith {

class ParameterFormTest : public QObject {
  Q_OBJECT

  std::unique_ptr<QScrollArea> panel_;
  ParameterForm* form_ = nullptr;

  template <class Control>
  Control& control(const char* name) {
    return test::part<Control>(*form_, name);
  }

 private Q_SLOTS:
  void init() {
    form_ = new ParameterForm;
    form_->set_parameters({{"lift", "Lift", "", Unit::metre, 0, 0.2, 0.0312345},
                           {"swing", "Swing", "", Unit::radian, -pi, pi, 0},
                           {"rate", "Rate", "", Unit::none, 1e-5, 0.1, 1e-4},
                           {"size", "Size", "", Unit::none, 1, 1000, 2, true},
                           Parameter::choice("method", "Method", "", {"default", "as_printed"}),
                           {.name = "gain", .label = "Gain", .group = "More"}});
    panel_.reset(scrolling(form_));
    panel_->resize(400, 300);
    test::show(*panel_);
  }
  void cleanup() { panel_.reset(); }

  void values_are_typed_in_millimetres_and_degrees() {
    QCOMPARE(control<QAbstractSpinBox>("lift_value").text(), "31.23 mm");
    test::enter(control<QWidget>("lift_value"), "45.5");
    test::enter(control<QWidget>("swing_value"), "-90");
    test::enter(control<QWidget>("rate_value"), "2e-5");
    VERIFY_NEAR(form_->parameters()["lift"], 0.0455, 1e-12);
    VERIFY_NEAR(form_->parameters()["swing"], -pi / 2, 1e-12);
    VERIFY_NEAR(form_->parameters()["rate"], 2e-5, 1e-12);
  }

  void an_impossible_entry_gives_the_nearest_value_or_none() {
    test::enter(control<QWidget>("lift_value"), "900");
    QCOMPARE(form_->parameters()["lift"], 0.2);
    test::enter(control<QWidget>("lift_value"), "nan");
    QCOMPARE(control<QAbstractSpinBox>("lift_value").text(), "200 mm");
    test::enter(control<QWidget>("size_value"), "7.4");
    QCOMPARE(control<QAbstractSpinBox>("size_value").text(), "7");
  }

  void confirming_a_rounded_value_is_no_edit() {
    const QSignalSpy edited(form_, &ParameterForm::edited);
    QTest::keyClick(&control<QWidget>("lift_value"), Qt::Key_Return);
    QCOMPARE(edited.size(), 0);
  }

  void a_drag_survives_updates_and_ends_once() {
    const QSignalSpy edited(form_, &ParameterForm::edited);
    const QSignalSpy ended(form_, &ParameterForm::gesture_ended);
    connect(form_, &ParameterForm::edited, this,
            [this] { form_->set_parameters(Parameters(form_->parameters())); });
    test::drag_slider(control<QSlider>("lift_slider"), 0.5);
    VERIFY_NEAR(form_->parameters()["lift"], 0.1, 0.003);
    QVERIFY(edited.size() > 3);
    QCOMPARE(ended.size(), 1);
  }

  void the_middle_of_a_wide_range_is_its_geometric_mean() {
    control<QSlider>("rate_slider").setValue(500);
    VERIFY_NEAR(form_->parameters()["rate"], 1e-3, 1e-12);
  }

  void arrow_keys_get_past_a_rounded_value() {
    for (int i = 0; i < 10; ++i) QTest::keyClick(&control<QSlider>("size_slider"), Qt::Key_Right);
    QCOMPARE(form_->parameters()["size"], 4);  // 2 * 1000^0.1
  }

  void choices_and_groups_read_as_words() {
    QTest::keyClick(&control<QComboBox>("method_choice"), Qt::Key_Down);
    QCOMPARE(control<QComboBox>("method_choice").currentText(), "As printed");
    QCOMPARE(form_->parameters().choice("method"), "as_printed");
    QVERIFY(!control<QSlider>("gain_slider").isVisible());
    test::click(control<QToolButton>("More_group"));
    QVERIFY(control<QSlider>("gain_slider").isVisible());
  }

  void the_wheel_scrolls_the_panel_and_changes_no_value() {
    panel_->resize(400, 80);
    QTRY_VERIFY(panel_->verticalScrollBar()->maximum() > 0);
    const Parameters before = form_->parameters();
    for (const char* name : {"lift_slider", "lift_value"}) {
      panel_->verticalScrollBar()->setValue(0);
      auto& target = control<QWidget>(name);
      QWheelEvent wheel(target.rect().center(), target.mapToGlobal(target.rect().center()), {},
                        {0, -120}, {}, {}, Qt::NoScrollPhase, false);
      QSpontaneKeyEvent::setSpontaneous(&wheel);
      qApp->notify(&target, &wheel);
      QVERIFY(panel_->verticalScrollBar()->value() > 0);
    }
    QVERIFY(form_->parameters() == before);
  }
};

const bool listed = test::list_suite<ParameterFormTest>();

}  // namespace gaitsmith

#include "parameter_form_test.moc"
