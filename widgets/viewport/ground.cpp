#include "widgets/viewport/ground.h"

#include <algorithm>
#include <cmath>

#include <osg/Geometry>
#include <osg/Texture2D>

#include "widgets/viewport/shading.h"

namespace gaitsmith {
namespace {

constexpr int shadow_pixels = 192;
constexpr int cells_in_block = 5;  // every fifth line is stronger
constexpr int line_pieces = 6;

constexpr const char* square_source = R"(
  varying vec2 place;
  void main() {
    place = gl_Vertex.xy;
    gl_Position = ftransform();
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

}  // namespace

Ground::Ground() {
  shadow_->addChild(new_square());
  shade(*shadow_, Pass::shadow, square_source, shadow_source);

  osg::Geometry* blurred = new_square();
  shade(*blurred, Pass::texture, square_source, blur_source);
  blurred->getStateSet()->addUniform(new osg::Uniform("spread", 1.0F / shadow_pixels));
  blur_ = new_texture_camera(1, *shadow_);
  blur_->addChild(blurred);
  silhouette_ = new_texture_camera(0, *blurred);
  shade(*silhouette_, Pass::texture, silhouette_vertex_source, silhouette_source);

  root_->addChild(silhouette_);
  root_->addChild(blur_);
  root_->addChild(shadow_);
  root_->addChild(relief_.node());
  relief_.node()->getStateSet()->setTextureAttribute(
      0, shadow_->getStateSet()->getTextureAttribute(0, osg::StateAttribute::TEXTURE));
}

void Ground::set_caster(osg::Node* caster) {
  silhouette_->removeChildren(0, silhouette_->getNumChildren());
  silhouette_->addChild(caster);
}

void Ground::update(const Vector3& body, std::span<const osg::Vec3f> corners, const Orbit& orbit,
                    const Look& look) {
  grid_.clear(look.pixel);
  const bool flat = look.terrain.kind == Terrain::Kind::flat;
  const auto show = [](osg::Node* node, bool shown) { node->setNodeMask(shown ? ~0U : 0); };
  show(silhouette_, look.layers.shadow);
  show(blur_, look.layers.shadow);
  show(shadow_, look.layers.shadow && flat);
  show(relief_.node(), !flat);
  const osg::BoundingBox shadow = cast_shadow(corners, look);
  if (!flat) relief_.update(body, orbit, look, shadow);
  if (flat && look.layers.grid) lay_grid(body, orbit, look);
}

// The world's lines within a circle about the camera's target, fading out towards its rim. Lines
// touch far fewer pixels than a shaded floor would, which is what software OpenGL pays for.
void Ground::lay_grid(const Vector3& body, const Orbit& orbit, const Look& look) {
  const Vector3 target = orbit.target();
  const double radius = orbit.ground_radius();
  for (const int across : {0, 1}) {
    const int along = 1 - across;
    const long last = std::lround(std::floor((target[across] + radius) / look.grid_step));
    for (long line = std::lround(std::ceil((target[across] - radius) / look.grid_step));
         line <= last; ++line) {
      const double place = static_cast<double>(line) * look.grid_step;
      const double off_centre = (place - target[across]) / radius;
      const double chord = std::max(0.0, 1 - off_centre * off_centre);  // its half, squared
      const double strength = (line % cells_in_block == 0 ? 0.3 : 0.13) * chord;
      const auto add_point = [&](int piece) {
        const double share = 2.0 * piece / line_pieces - 1;
        osg::Vec3d point;
        point[across] = place - body[across];
        point[along] = target[along] - body[along] + share * std::sqrt(chord) * radius;
        grid_.add({point}, to_osg(look.ink, static_cast<float>(strength * (1 - share * share))));
      };
      for (int piece = 0; piece < line_pieces; ++piece) {
        add_point(piece);
        add_point(piece + 1);
      }
    }
  }
}

osg::BoundingBox Ground::cast_shadow(std::span<const osg::Vec3f> corners, const Look& look) {
  // Slides each point along the sun's rays to the ground.
  osg::Matrixd slide;
  slide(2, 0) = -sun.x() / sun.z();
  slide(2, 1) = -sun.y() / sun.z();
  osg::BoundingBox box;
  for (const osg::Vec3f& corner : corners) box.expandBy(corner * slide);
  const osg::Vec3d middle = on_ground(box.center());
  const osg::Vec3d half = (box._max - box._min) * 0.53F;  // with room for the blur
  silhouette_->setViewMatrix(slide * osg::Matrixd::translate(-box.center()));
  silhouette_->setProjectionMatrixAsOrtho(-half.x(), half.x(), -half.y(), half.y(), -half.z(),
                                          half.z());
  shadow_->setMatrix(osg::Matrixd::scale(half.x(), half.y(), 1) * osg::Matrixd::translate(middle));
  shadow_->getStateSet()->getOrCreateUniform("depth", osg::Uniform::FLOAT)->set(look.shadow_depth);
  return {middle - half, middle + half};
}

}  // namespace gaitsmith
