#include "widgets/viewport/ground.h"

#include <cmath>

#include <osg/Geometry>
#include <osg/Texture2D>

#include "widgets/viewport/shading.h"

namespace gaitsmith {
namespace {

constexpr int shadow_pixels = 256;
constexpr int cells_in_block = 5;  // every fifth line is stronger

constexpr const char* square_source = R"(
  varying vec2 place;
  void main() {
    place = gl_Vertex.xy;
    gl_Position = ftransform();
  })";

// The square is a patch around the camera's target that fades out before its edge. Lines are as
// wide as a pixel wherever they are, and fade where they would crowd into a pattern.
constexpr const char* grid_source = R"(
  uniform vec4 distance_colour, floor_colour, line_colour;
  uniform vec4 cells;  // the middle's place in its block, the cells to an edge, a line's pixels
  varying vec2 place;
  void main() {
    vec2 at = cells.xy + place * cells.z;
    vec2 pixels = 1.0 / fwidth(at);
    vec4 both = vec4(at, 0.2 * at);
    vec4 gap = abs(fract(both + 0.5) - 0.5) * vec4(pixels, 5.0 * pixels);
    vec4 line = clamp(cells.w - gap, 0.0, 1.0) * min(vec4(0.05 * pixels, 0.25 * pixels), vec4(0.4, 0.4, 1.0, 1.0));
    line.xy = max(line.xy, line.zw);
    vec3 colour = mix(floor_colour.rgb, line_colour.rgb, line_colour.a * max(line.x, line.y));
    float near = max(1.0 - dot(place, place), 0.0);
    gl_FragColor = vec4(mix(distance_colour.rgb, colour, near * near), 1.0);
  })";

// A shadow is the robot's silhouette from the sun, drawn small and blurred.
constexpr const char* silhouette_vertex_source = R"(
  void main() { gl_Position = ftransform(); })";
constexpr const char* silhouette_source = R"(
  void main() { gl_FragColor = vec4(1.0); })";

constexpr const char* blur_source = R"(
  uniform sampler2D picture;
  uniform float spread;
  varying vec2 place;
  float at(float x, float y) { return texture2D(picture, 0.5 * place + 0.5 + spread * vec2(x, y)).r; }
  void main() {
    gl_FragColor = vec4(0.25 * (at(1.3, 0.5) + at(-0.5, 1.3) + at(-1.3, -0.5) + at(0.5, -1.3)));
  })";

constexpr const char* shadow_source = R"(
  uniform sampler2D picture;
  uniform float depth;
  varying vec2 place;
  void main() {
    gl_FragColor = vec4(0.0, 0.01, 0.04, depth * texture2D(picture, 0.5 * place + 0.5).r);
  })";

// A camera that draws into a new texture, which `reader` then has as its picture.
osg::Camera* new_texture_camera(int order, osg::Node& reader) {
  auto* texture = new osg::Texture2D;
  texture->setTextureSize(shadow_pixels, shadow_pixels);
  texture->setInternalFormat(GL_RGBA8);
  texture->setFilter(osg::Texture::MIN_FILTER, osg::Texture::LINEAR);
  texture->setWrap(osg::Texture::WRAP_S, osg::Texture::CLAMP_TO_EDGE);
  texture->setWrap(osg::Texture::WRAP_T, osg::Texture::CLAMP_TO_EDGE);
  reader.getOrCreateStateSet()->setTextureAttribute(0, texture);

  auto* camera = new osg::Camera;
  camera->setReferenceFrame(osg::Transform::ABSOLUTE_RF);
  camera->setComputeNearFarMode(osg::CullSettings::DO_NOT_COMPUTE_NEAR_FAR);
  camera->setRenderOrder(osg::Camera::PRE_RENDER, order);
  camera->setRenderTargetImplementation(osg::Camera::FRAME_BUFFER_OBJECT);
  camera->setImplicitBufferAttachmentMask(0, 0);
  camera->attach(osg::Camera::COLOR_BUFFER0, texture);
  camera->setViewport(0, 0, shadow_pixels, shadow_pixels);
  camera->setClearMask(GL_COLOR_BUFFER_BIT);
  camera->setClearColor({});
  return camera;
}

template <class Value>
void set_uniform(osg::Node& node, const char* name, osg::Uniform::Type type, const Value& value) {
  node.getOrCreateStateSet()->getOrCreateUniform(name, type)->set(value);
}

}  // namespace

Ground::Ground() {
  grid_->addChild(new_square());
  shade(*grid_, Pass::ground, square_source, grid_source);
  shadow_->addChild(new_square());
  shade(*shadow_, Pass::shadow, square_source, shadow_source);

  osg::Geometry* blurred = new_square();
  shade(*blurred, Pass::ground, square_source, blur_source);
  set_uniform(*blurred, "spread", osg::Uniform::FLOAT, 1.0F / shadow_pixels);
  blur_ = new_texture_camera(1, *shadow_);
  blur_->addChild(blurred);
  silhouette_ = new_texture_camera(0, *blurred);
  shade(*silhouette_, Pass::ground, silhouette_vertex_source, silhouette_source);

  root_->addChild(silhouette_);
  root_->addChild(blur_);
  root_->addChild(grid_);
  root_->addChild(shadow_);
}

void Ground::set_caster(osg::Node* caster, double reach) {
  silhouette_->removeChildren(0, silhouette_->getNumChildren());
  silhouette_->addChild(caster);
  reach_ = reach;
}

void Ground::update(const Vector3& body, const Orbit& orbit, const Look& look) {
  const Vector3 target = orbit.target();
  const double half_width = 1.5 * orbit.distance();
  grid_->setMatrix(osg::Matrixd::scale(half_width, half_width, 1) *
                   osg::Matrixd::translate(target[0] - body[0], target[1] - body[1], 0));
  const auto in_block = [&](double metres) {
    return std::fmod(metres / look.grid_step, cells_in_block);
  };
  constexpr auto vector = osg::Uniform::FLOAT_VEC4;
  set_uniform(*grid_, "cells", vector,
              osg::Vec4f(in_block(target[0]), in_block(target[1]), half_width / look.grid_step,
                         0.5F + look.pixel / 2));
  set_uniform(*grid_, "distance_colour", vector, to_osg(look.distance));
  set_uniform(*grid_, "floor_colour", vector, to_osg(look.floor));
  set_uniform(*grid_, "line_colour", vector, to_osg(look.lines, look.layers.grid ? 1 : 0));

  for (osg::Node* node : std::initializer_list<osg::Node*>{silhouette_, blur_, shadow_}) {
    node->setNodeMask(look.layers.shadow ? ~0U : 0);
  }
  // Slides each point along the sun's rays to the ground, and centres the body's own shadow.
  osg::Matrixd slide;
  slide(2, 0) = -sun.x() / sun.z();
  slide(2, 1) = -sun.y() / sun.z();
  const osg::Vec3d middle(slide(2, 0) * body[2], slide(2, 1) * body[2], 0);
  const double half = reach_ / sun.z();
  silhouette_->setViewMatrix(slide * osg::Matrixd::translate(-middle));
  silhouette_->setProjectionMatrixAsOrtho(-half, half, -half, half, -body[2] - 2 * half, 2 * half);
  shadow_->setMatrix(osg::Matrixd::scale(half, half, 1) * osg::Matrixd::translate(middle));
  set_uniform(*shadow_, "depth", osg::Uniform::FLOAT, look.shadow_depth);
}

}  // namespace gaitsmith
