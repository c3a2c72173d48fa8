#include "widgets/viewport/viewport.h"

#include <QMouseEvent>
#include <QPainter>
#include <algorithm>
#include <cmath>

#include "widgets/document/player.h"
#include "widgets/editors/axes.h"
#include "widgets/plots/scale.h"
#include "widgets/viewport/canvas.h"
#include "widgets/viewport/scene.h"

namespace gaitsmith {
namespace {

constexpr double traced_cycles = 3;
constexpr int cells_to_target = 36;  // of the grid, at most, in the distance from the eye
constexpr int settling_milliseconds = 150;
constexpr int most_multisampled_pixels = 1'000'000;  // in software; more would stall the window
constexpr double zoom_per_notch = 1.15;
constexpr double pixels_per_key = 20;

}  // namespace

Viewport::Viewport(std::unique_ptr<Canvas> canvas, Player& player, ArenaEditor& arena,
                   QWidget* parent)
    : QWidget(parent), player_(player), canvas_(std::move(canvas)), mover_(arena, orbit_) {
  setObjectName("viewport");
  setAccessibleName(tr("3D view"));
  setFocusPolicy(Qt::StrongFocus);
  setAttribute(Qt::WA_OpaquePaintEvent);
  setMouseTracking(true);
  canvas_->make_current();
  scene_ = std::make_unique<Scene>();
  follow_world();
  orbit_.show(StandardView::three_quarter, player.frame()->body.placement);
  connect(&player, &Player::moved, this, &Viewport::redraw);
  connect(&player, &Player::run_changed, this, &Viewport::redraw);
  connect(&player, &Player::world_changed, this, &Viewport::follow_world);
  moving_.setSingleShot(true);
  moving_.setInterval(settling_milliseconds);
  connect(&moving_, &QTimer::timeout, this, [this] {
    stale_ = true;
    update();
  });
}

Viewport::~Viewport() { canvas_->make_current(); }  // for the scene's destructor

void Viewport::redraw() {
  stale_ = true;
  if (canvas_->is_software()) moving_.start();
  update();
}

void Viewport::follow_world() {
  const World& world = player_.world();
  look_.terrain = world.physics ? world.terrain : Terrain();
  orbit_.set_terrain(look_.terrain);
  pusher_.let_go();
  show_hand();
  redraw();
}

void Viewport::follow_arena() {
  const bool wide = player_.world().arena != nullptr;
  if ((std::exchange(look_.arena, player_.world().arena) != nullptr) == wide) return;
  orbit_.set_wide(wide);
  orbit_.show(StandardView::three_quarter, player_.frame()->body.placement);
}

void Viewport::show_hand() {
  const Qt::CursorShape shape = pusher_.holding() || mover_.holding() ? Qt::ClosedHandCursor
                                : pusher_.can_grab(pointer_) || mover_.can_grab(pointer_, look_)
                                    ? Qt::OpenHandCursor
                                    : Qt::ArrowCursor;
  if (cursor().shape() != shape) setCursor(shape);
}

void Viewport::show_view(StandardView view) {
  orbit_.show(view, player_.blended_frame().body.placement);
  redraw();
}

void Viewport::set_following(bool following) {
  following_ = following;
  redraw();
}

void Viewport::set_layer(bool Layers::* layer, bool shown) {
  look_.layers.*layer = shown;
  redraw();
}

void Viewport::set_highlighted(int leg) {
  look_.highlighted_leg = leg;
  redraw();
}

void Viewport::update_look() {
  const bool dark = palette().color(QPalette::Base).lightness() < 128;
  look_.floor = ink(*this, dark ? 0.14 : 0.015);
  look_.ink = ink(*this, 1);
  look_.shadow_depth = dark ? 0.45F : 0.24F;
  look_.pixel = static_cast<float>(devicePixelRatio());
  const double step = round_ticks({}, {0, orbit_.distance()}, cells_to_target)[1].value;
  if (std::exchange(look_.grid_step, step) != step) Q_EMIT grid_step_changed(step);
}

void Viewport::draw_scene() {
  canvas_->make_current();
  if (robot_ != player_.robot()) {
    robot_ = player_.robot();
    orbit_.frame(scene_->set_robot(robot_));
  }
  const Frame now = player_.blended_frame();
  orbit_.resize(size().expandedTo({1, 1}));
  follow_arena();
  if (following_ && !mover_.holding()) orbit_.follow(now.body.placement);
  update_look();

  const double period = player_.controller() ? player_.controller()->period() : 0;
  const double traced = std::clamp(traced_cycles * period, 2.0, 12.0);
  const auto past = player_.frames(now.time - traced, now.time);
  const QSize pixels = size() * devicePixelRatio();
  // Multisampling in software is too slow for motion, so there it waits for a still picture.
  const bool still = !moving_.isActive() && !player_.playing();
  const bool multisample = !canvas_->is_software() ||
                           (still && pixels.width() * pixels.height() <= most_multisampled_pixels);
  canvas_->paint(pixels, multisample, [&](unsigned framebuffer) {
    scene_->draw(framebuffer, pixels, orbit_, look_, now, past);
  });
  if (player_.world().physics) pusher_.see(now.body.placement.position, scene_->corners(now));
  Q_EMIT frame_drawn();
}

void Viewport::paintEvent(QPaintEvent* /*event*/) {
  if (std::exchange(stale_, false) || canvas_->image().size() != size() * devicePixelRatio())
    draw_scene();
  const QImage& image = canvas_->image();
  QPainter painter(this);
  painter.setCompositionMode(QPainter::CompositionMode_Source);
  painter.drawImage(QRectF({}, QSizeF(image.size()) / devicePixelRatio()), image);
  painter.setCompositionMode(QPainter::CompositionMode_SourceOver);
  pusher_.paint(painter, rect(), palette());
}

void Viewport::resizeEvent(QResizeEvent* /*event*/) { redraw(); }

void Viewport::changeEvent(QEvent* event) {
  if (event->type() == QEvent::PaletteChange) redraw();
}

void Viewport::mousePressEvent(QMouseEvent* event) {
  pointer_ = event->position();
  const bool plain =
      event->buttons() == Qt::LeftButton && !(event->modifiers() & Qt::ShiftModifier);
  if (plain && pusher_.can_grab(pointer_)) pusher_.grab(pointer_);
  if (plain && !pusher_.holding()) mover_.grab(pointer_, look_);
  show_hand();
}

void Viewport::mouseReleaseEvent(QMouseEvent* /*event*/) {
  pusher_.let_go();
  mover_.let_go();
  show_hand();
}

// A button that is let go in another window is never heard of.
void Viewport::focusOutEvent(QFocusEvent* /*event*/) {
  pusher_.let_go();
  mover_.let_go();
}

void Viewport::mouseMoveEvent(QMouseEvent* event) {
  const QPointF drag = event->position() - std::exchange(pointer_, event->position());
  if (!event->buttons()) return show_hand();
  if (pusher_.holding()) return pusher_.pull(pointer_);
  if (mover_.holding()) return mover_.pull(pointer_);
  if (event->buttons() == Qt::LeftButton && !(event->modifiers() & Qt::ShiftModifier)) {
    orbit_.turn(drag);
  } else {
    orbit_.pan(drag);
  }
  redraw();
}

void Viewport::mouseDoubleClickEvent(QMouseEvent* event) {
  mousePressEvent(event);  // two quick pushes are no wish to move the camera
  if (!pusher_.holding() && !mover_.holding()) show_view(StandardView::three_quarter);
}

void Viewport::wheelEvent(QWheelEvent* event) {
  orbit_.zoom(std::pow(zoom_per_notch, event->angleDelta().y() / 120.0));
  redraw();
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
    return QWidget::keyPressEvent(event);
  }
  redraw();
}

}  // namespace gaitsmith
