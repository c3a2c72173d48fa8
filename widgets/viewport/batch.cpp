#include "widgets/viewport/batch.h"

#include <cmath>

#include <osg/Group>
#include <osg/LineWidth>

#include "core/base/unit.h"

namespace gaitsmith {
namespace {

constexpr const char* vertex_source = R"(
  varying vec4 colour;
  void main() {
    colour = gl_Color;
    gl_Position = ftransform();
  })";
constexpr const char* fragment_source = R"(
  varying vec4 colour;
  void main() { gl_FragColor = colour; })";

constexpr int disc_sides = 20;

}  // namespace

Batch::Batch(osg::Group& parent, GLenum primitive, Pass pass)
    : range_(new osg::DrawArrays(primitive)) {
  geometry_->setVertexArray(points_);
  geometry_->setColorArray(colours_, osg::Array::BIND_PER_VERTEX);
  geometry_->addPrimitiveSet(range_);
  geometry_->setUseVertexBufferObjects(false);
  shade(*geometry_, pass, vertex_source, fragment_source);
  geometry_->getStateSet()->setMode(GL_LINE_SMOOTH, primitive == GL_LINES ? 1 : 0);
  parent.addChild(geometry_);
}

void Batch::clear(float line_width) {
  points_->clear();
  colours_->clear();
  range_->setCount(0);
  geometry_->getStateSet()->setAttribute(new osg::LineWidth(line_width));
}

void Batch::add(std::initializer_list<osg::Vec3f> points, const osg::Vec4f& colour) {
  points_->insert(points_->end(), points.begin(), points.end());
  colours_->resize(points_->size(), colour);
  range_->setCount(static_cast<int>(points_->size()));
}

void Batch::add_disc(const osg::Vec3f& centre, const osg::Vec3f& x, const osg::Vec3f& y,
                     const osg::Vec4f& colour, const osg::Vec4f& other) {
  const auto rim = [&](int side) {
    const auto angle = static_cast<float>(2 * pi * side / disc_sides);
    return centre + x * std::cos(angle) + y * std::sin(angle);
  };
  for (int side = 0; side < disc_sides; ++side) {
    add({centre, rim(side), rim(side + 1)}, 4 * side / disc_sides % 2 == 0 ? colour : other);
  }
}

void Batch::add_spot(const osg::Vec3f& centre, float radius, const osg::Vec4f& colour) {
  add_disc(centre, {radius, 0, 0}, {0, radius, 0}, colour, colour);
}

}  // namespace gaitsmith
