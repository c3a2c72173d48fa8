#include "widgets/viewport/controls.h"

#include <QAction>
#include <QApplication>
#include <QIconEngine>
#include <QPainter>
#include <QSvgRenderer>
#include <QToolButton>

#include "core/base/files.h"

namespace gaitsmith {
namespace {

class ThemedIcon : public QIconEngine {
 public:
  explicit ThemedIcon(QByteArray source) : source_(std::move(source)) {}

  QIconEngine* clone() const override { return new ThemedIcon(source_); }

  void paint(QPainter* painter, const QRect& rect, QIcon::Mode mode, QIcon::State) override {
    const QColor colour = QApplication::palette().color(
        mode == QIcon::Disabled ? QPalette::Disabled : QPalette::Active,
        mode == QIcon::Selected ? QPalette::HighlightedText : QPalette::ButtonText);
    QSvgRenderer(QByteArray(source_).replace("currentColor", colour.name().toLatin1()))
        .render(painter, rect);
  }

  QPixmap pixmap(const QSize& size, QIcon::Mode mode, QIcon::State state) override {
    QPixmap pixmap(size);
    pixmap.fill(Qt::transparent);
    QPainter painter(&pixmap);
    paint(&painter, pixmap.rect(), mode, state);
    return pixmap;
  }

 private:
  QByteArray source_;
};

}  // namespace

QIcon themed_icon(const QString& name) {
  const std::string path = "resources/icons/" + name.toStdString() + ".svg";
  return QIcon(new ThemedIcon(QByteArray::fromStdString(embedded_file(path))));
}

QAction* add_view_action(QWidget& owner, const char* name, const QString& text,
                         const QKeySequence& keys) {
  QAction* action = owner.addAction(text, keys);
  action->setObjectName(name);
  if (!keys.isEmpty()) {
    action->setToolTip(text + " (" + keys.toString(QKeySequence::NativeText) + ")");
  }
  return action;
}

QToolButton* button_for(QAction* action) {
  auto* button = new QToolButton;
  button->setObjectName(action->objectName() + "_button");
  button->setDefaultAction(action);
  button->setAutoRaise(true);
  return button;
}

FloatingCard::FloatingCard(QWidget* parent) : QWidget(parent) {
  setAttribute(Qt::WA_NoMousePropagation);  // a drag on it must not turn the camera
}

void FloatingCard::paintEvent(QPaintEvent* /*event*/) {
  QPainter painter(this);
  painter.setRenderHint(QPainter::Antialiasing);
  QColor fill = palette().color(QPalette::Window);
  fill.setAlpha(225);
  painter.setBrush(fill);
  painter.setPen(palette().color(QPalette::Mid));
  painter.drawRoundedRect(QRectF(rect()).adjusted(0.5, 0.5, -0.5, -0.5), 6, 6);
}

}  // namespace gaitsmith
