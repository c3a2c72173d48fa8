// What a user does with the mouse and the keyboard. The window's benchmarks use it too.
#pragma once

#include <QAbstractButton>
#include <QApplication>
#include <QSettings>
#include <QSlider>
#include <QTemporaryDir>
#include <QTest>
#include <QTimer>
#include <functional>

namespace gaitsmith::test {

// By its object name; a visible one, if there are several.
template <class Part>
Part& part(const QObject& parent, const QString& name) {
  const QList<Part*> found = parent.findChildren<Part*>(name);
  if (found.isEmpty()) qFatal("There is no part called %s.", qPrintable(name));
  for (Part* one : found) {
    if (one->property("visible").toBool()) return *one;
  }
  return *found.front();
}

// Keeps the user's own settings out of it.
inline void use_settings_in(const QTemporaryDir& folder) {
  QCoreApplication::setOrganizationName("gaitsmith-tests");
  QSettings::setPath(QSettings::NativeFormat, QSettings::UserScope, folder.path());
  QSettings().clear();
}

inline void show(QWidget& window) {
  window.show();
  window.activateWindow();
  if (!QTest::qWaitForWindowActive(&window, 30'000)) qFatal("The window did not appear.");
}

// These go through the window, so they miss a control that is hidden or covered.
inline void mouse(QTest::MouseAction action, QWidget& widget, QPoint point) {
  QWidget* window = widget.window();
  QTest::mouseEvent(action, window->windowHandle(),
                    action == QTest::MouseMove ? Qt::NoButton : Qt::LeftButton, {},
                    widget.mapTo(window, point));
}

inline void click(QWidget& widget) {
  QApplication::processEvents();
  mouse(QTest::MouseClick, widget, widget.rect().center());
}

inline void drag(QWidget& widget, QPoint from, QPoint to) {
  constexpr int moves = 8;
  mouse(QTest::MousePress, widget, from);
  for (int i = 1; i <= moves; ++i) mouse(QTest::MouseMove, widget, from + (to - from) * i / moves);
  mouse(QTest::MouseRelease, widget, to);
}

// Where the handle is, at that share of the slider's travel.
inline QPoint slider_point(const QSlider& slider, double share) {
  constexpr int handle = 15;
  return {handle / 2 + qRound(share * (slider.width() - handle)), slider.height() / 2};
}

inline double slider_share(const QSlider& slider) {
  return static_cast<double>(slider.value()) / slider.maximum();
}

inline void drag_slider(QSlider& slider, double share) {
  QApplication::processEvents();
  drag(slider, slider_point(slider, slider_share(slider)), slider_point(slider, share));
}

inline void enter(QWidget& field, const QString& text) {
  field.setFocus();
  QTest::keyClick(&field, Qt::Key_A, Qt::ControlModifier);
  QTest::keyClicks(&field, text);
  QTest::keyClick(&field, Qt::Key_Return);
}

// Presses the button with that text in the next modal dialog that has one.
class Answer {
 public:
  explicit Answer(const QString& text, const std::function<void(QWidget&)>& before = {}) {
    QObject::connect(&timer_, &QTimer::timeout, [this, text, before] {
      QWidget* dialog = QApplication::activeModalWidget();
      if (!dialog) return;
      for (QAbstractButton* button : dialog->findChildren<QAbstractButton*>()) {
        if (!button->text().remove('&').contains(text)) continue;
        timer_.stop();
        if (before) before(*dialog);
        return button->click();
      }
    });
    timer_.start(5);
  }

  bool given() const { return !timer_.isActive(); }

 private:
  QTimer timer_;
};

}  // namespace gaitsmith::test
