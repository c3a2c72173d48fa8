#include "widgets/viewport/canvas.h"

#include <QOpenGLFramebufferObject>
#include <QOpenGLFunctions>

#include "widgets/viewport/smooth_edges.h"

namespace gaitsmith {
namespace {

using Framebuffer = QOpenGLFramebufferObject;

Framebuffer& sized(std::unique_ptr<Framebuffer>& buffer, QSize pixels, int samples) {
  if (!buffer || buffer->size() != pixels) {
    QOpenGLFramebufferObjectFormat format;
    format.setSamples(samples);
    format.setAttachment(Framebuffer::Depth);
    buffer = std::make_unique<Framebuffer>(pixels, format);
  }
  return *buffer;
}

}  // namespace

Canvas::Canvas() = default;

std::unique_ptr<Canvas> Canvas::open() {
  std::unique_ptr<Canvas> canvas(new Canvas);
  QOpenGLContext& context = canvas->context_;
  if (!context.create() || context.isOpenGLES() || context.format().version() < std::pair(2, 1)) {
    return nullptr;
  }
  canvas->surface_.setFormat(context.format());
  canvas->surface_.create();
  if (!context.makeCurrent(&canvas->surface_) || !Framebuffer::hasOpenGLFramebufferBlit()) {
    return nullptr;
  }
  const auto* renderer = context.functions()->glGetString(GL_RENDERER);
  canvas->software_ = QByteArray(reinterpret_cast<const char*>(renderer)).contains("llvmpipe");
  return canvas;
}

Canvas::~Canvas() {
  if (plain_) make_current();  // for the framebuffers' destructors
}

void Canvas::make_current() { context_.makeCurrent(&surface_); }

void Canvas::paint(QSize pixels, bool multisample, const std::function<void(unsigned)>& draw) {
  make_current();
  Framebuffer& plain = sized(plain_, pixels, 0);
  Framebuffer& target = multisample ? sized(multisampled_, pixels, 4) : plain;
  target.bind();
  draw(target.handle());
  if (multisample) Framebuffer::blitFramebuffer(&plain, &target);
  plain.bind();
  if (image_.size() != pixels) image_ = QImage(pixels, QImage::Format_RGB32);
  context_.functions()->glReadPixels(0, 0, pixels.width(), pixels.height(), GL_BGRA,
                                     GL_UNSIGNED_INT_8_8_8_8_REV, image_.bits());
  if (!multisample) smooth_edges(image_);
}

}  // namespace gaitsmith
