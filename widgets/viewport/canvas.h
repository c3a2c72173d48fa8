// OpenGL that draws into an image.
//
// One QOpenGLWidget makes Qt compose its whole window with OpenGL for every repaint of any widget,
// which in software costs more than the scene itself. An image repaints only what has changed.
#pragma once

#include <QImage>
#include <QOffscreenSurface>
#include <QOpenGLContext>
#include <functional>
#include <memory>

class QOpenGLFramebufferObject;

namespace gaitsmith {

class Canvas {
 public:
  // Null if the display has no desktop OpenGL 2.1 with framebuffer objects.
  static std::unique_ptr<Canvas> open();
  ~Canvas();

  void make_current();
  bool is_software() const { return software_; }

  // `draw` is given the bound framebuffer, whose first row becomes the top of the image.
  void paint(QSize pixels, bool multisample, const std::function<void(unsigned framebuffer)>& draw);
  const QImage& image() const { return image_; }

 private:
  Canvas();

  QOffscreenSurface surface_;
  QOpenGLContext context_;
  std::unique_ptr<QOpenGLFramebufferObject> plain_, multisampled_;
  QImage image_;
  bool software_ = false;
};

}  // namespace gaitsmith
