#include "widgets/viewport/viewport.h"

#include <QMouseEvent>
#include <QOpenGLContext>
#include <QOpenGLFramebufferObject>
#include <algorithm>
#include <cmath>

#include "widgets/document/player.h"
#include "widgets/editors/axes.h"
#include "widgets/plots/scale.h"
#include "widgets/viewport/scene.h"

namespace gaitsmith {
namespace {

constexpr double traced_cycles = 3;
constexpr int cells_to_target = 36;  // of the grid, at most, in the distance from the eye
constexpr double zoom_per_notch = 1.15;
constexpr double pixels_per_key = 20;

}  // namespace

bool Viewport::available() {
  QOpenGLContext context;
  return context.create() && !context.isOpenGLES() && context.format().version() >= std::pair(2, 1);
}

Viewport::Viewport(Player& player, QWidget* parent) : QOpenGLWidget(parent), player_(player) {
  setObjectName("viewport");
  setAccessibleName(tr("3D view"));
  setFocusPolicy(Qt::StrongFocus);
  // Each frame clears the picture itself.
  setUpdateBehavior(PartialUpdate);
  connect(&player, &Player::moved, this, qOverload<>(&QWidget::update));
  connect(&player, &Player::run_changed, this, qOverload<>(&QWidget::update));
  orbit_.show(StandardView::three_quarter, player.frame()->body.placement);
}

Viewport::~Viewport() {
  if (context()) context()->disconnect(this);
  release_scene();
}

void Viewport::show_view(StandardView view) {
  orbit_.show(view, player_.blended_frame().body.placement);
  update();
}

void Viewport::set_following(bool following) {
  following_ = following;
  update();
}

void Viewport::set_layer(bool Layers::* layer, bool shown) {
  look_.layers.*layer = shown;
  update();
}

void Viewport::set_highlighted(int leg) {
  look_.highlighted_leg = leg;
  update();
}

void Viewport::initializeGL() {
  // Moving the widget to another window replaces its context.
  connect(context(), &QOpenGLContext::aboutToBeDestroyed, this, &Viewport::release_scene);
  scene_ = std::make_unique<Scene>();
}

void Viewport::release_scene() {
  makeCurrent();
  scene_.reset();
  samples_.reset();
  robot_.reset();
  doneCurrent();
}

void Viewport::update_look() {
  const bool dark = palette().color(QPalette::Base).lightness() < 128;
  look_.distance = dark ? ink(*this, 0) : ink(*this, 0.13);
  look_.floor = dark ? ink(*this, 0.2) : ink(*this, 0.03);
  look_.lines = dark ? ink(*this, 0.38) : ink(*this, 0.27);
  look_.ink = ink(*this, 1);
  look_.shadow_depth = dark ? 0.45F : 0.24F;
  look_.pixel = static_cast<float>(devicePixelRatio());
  const double step = round_ticks({}, {0, orbit_.distance()}, cells_to_target)[1].value;
  if (std::exchange(look_.grid_step, step) != step) Q_EMIT grid_step_changed(step);
}

void Viewport::paintGL() {
  if (robot_ != player_.robot()) {
    robot_ = player_.robot();
    orbit_.frame(scene_->set_robot(robot_));
  }
  const Frame now = player_.blended_frame();
  orbit_.resize(size().expandedTo({1, 1}));
  if (following_) orbit_.follow(now.body.placement);
  update_look();

  const double period = player_.controller() ? player_.controller()->period() : 0;
  const double traced = std::clamp(traced_cycles * period, 2.0, 12.0);
  const QSize pixels = size() * devicePixelRatio();
  const int wanted = qEnvironmentVariableIntValue("GS_SAMPLES");
  unsigned target = defaultFramebufferObject();
  if (wanted) {
    if (!samples_ || samples_->size() != pixels) {
      QOpenGLFramebufferObjectFormat format;
      format.setSamples(4);
      format.setAttachment(QOpenGLFramebufferObject::Depth);
      samples_ = std::make_unique<QOpenGLFramebufferObject>(pixels, format);
    }
    samples_->bind();
    target = samples_->handle();
  }
  scene_->draw(target, pixels, orbit_, look_, now, player_.frames(now.time - traced, now.time));
  if (wanted) QOpenGLFramebufferObject::blitFramebuffer(nullptr, samples_.get());
}

void Viewport::mousePressEvent(QMouseEvent* event) { pointer_ = event->position(); }

void Viewport::mouseMoveEvent(QMouseEvent* event) {
  const QPointF drag = event->position() - std::exchange(pointer_, event->position());
  if (event->buttons() == Qt::LeftButton && !(event->modifiers() & Qt::ShiftModifier)) {
    orbit_.turn(drag);
  } else if (event->buttons()) {
    orbit_.pan(drag);
  }
  update();
}

void Viewport::mouseDoubleClickEvent(QMouseEvent* event) {
  pointer_ = event->position();
  show_view(StandardView::three_quarter);
}

void Viewport::wheelEvent(QWheelEvent* event) {
  orbit_.zoom(std::pow(zoom_per_notch, event->angleDelta().y() / 120.0));
  update();
}

void Viewport::keyPressEvent(QKeyEvent* event) {
  const int key = event->key();
  const auto along = [&](Qt::Key less, Qt::Key more) { return (key == more) - (key == less); };
  const QPointF drag(along(Qt::Key_Right, Qt::Key_Left), along(Qt::Key_Down, Qt::Key_Up));
  const int notches = along(Qt::Key_Minus, Qt::Key_Plus) + (key == Qt::Key_Equal);
  if (notches != 0) {
    orbit_.zoom(std::pow(zoom_per_notch, notches));
  } else if (!drag.isNull() && event->modifiers() & Qt::ShiftModifier) {
    orbit_.pan(drag * pixels_per_key);
  } else if (!drag.isNull() && event->modifiers() & Qt::ControlModifier) {
    orbit_.turn(drag * pixels_per_key);
  } else {
    return QOpenGLWidget::keyPressEvent(event);
  }
  update();
}

}  // namespace gaitsmith
