#include "widgets/viewport/relief.h"

#include <algorithm>
#include <cmath>

#include <osg/PolygonOffset>

#include "widgets/theme/parts.h"

namespace gaitsmith {
namespace {

// Radii, past which the triangles would slow software OpenGL.
constexpr double widest_bumps = 28 * bump_spacing;
constexpr double widest_slope = 120 * bump_spacing;
constexpr double spare = 1.15;  // the mesh is this much wider than what is shown, and so lasts

// A corner's red is its brightness.
constexpr const char* vertex_source = R"(
  uniform vec4 rim, shadow_box, lattice;
  uniform vec2 slant;
  uniform vec4 soil;
  varying vec4 places;
  varying vec2 cells;
  varying vec3 colour;
  void main() {
    places = vec4((gl_Vertex.xy - rim.xy) * rim.z,
                  (gl_Vertex.xy - slant * gl_Vertex.z - shadow_box.xy) * shadow_box.zw);
    cells = gl_Vertex.xy * lattice.z + lattice.xy;
    colour = soil.rgb + soil.a * gl_Color.r;
    gl_Position = ftransform();
  })";

constexpr const char* fragment_source = R"(
  uniform sampler2D picture;
  uniform vec4 floor_colour, ink;
  uniform float depth, line_width;
  varying vec4 places;
  varying vec2 cells;
  varying vec3 colour;
  void main() {
    vec2 off = abs(fract(cells) - 0.5) / (fwidth(cells) * line_width);
    vec3 lined = mix(colour, ink.rgb, ink.a * max(1.0 - min(off.x, off.y), 0.0));
    vec3 shaded = lined * (1.0 - depth * texture2D(picture, places.zw).r);
    float far = smoothstep(0.3, 1.0, dot(places.xy, places.xy));
    gl_FragColor = vec4(mix(shaded, floor_colour.rgb, far), 1.0);
  })";

// From -1 to 1, and 0 on the level. The light is far lower than the sun, which shows small bumps.
float brightness_of(const osg::Vec3f& a, const osg::Vec3f& b, const osg::Vec3f& c) {
  osg::Vec3f normal = (b - a) ^ (c - a);
  normal.normalize();
  return std::tanh(2.6F * normal.x() + 1.9F * normal.y() - 5 * (1 - normal.z()));
}

// Hollows are darker than crests. This shows a step also from where its riser is hidden.
float openness_of(const Terrain& terrain, const GroundGrid& grid, std::size_t column,
                  std::size_t row) {
  if (terrain.kind == Terrain::Kind::slope || terrain.height == 0) return 0;
  const double around = grid.height(std::max(column, 1UZ) - 1, row) +
                        grid.height(std::min(column + 1, grid.xs.size() - 1), row);
  return static_cast<float>(0.55 * (2 * grid.height(column, row) - around) / terrain.height);
}

template <class Value>
void set_uniform(osg::Node& node, const char* name, const Value& value) {
  osg::StateSet& state = *node.getStateSet();
  if (osg::Uniform* uniform = state.getUniform(name)) {
    uniform->set(value);
  } else {
    state.addUniform(new osg::Uniform(name, value));
  }
}

}  // namespace

Relief::Relief() {
  root_->addChild(mesh_);
  shade(*root_, Pass::relief, vertex_source, fragment_source);
  // So that a trace along the ground is not lost in it.
  root_->getStateSet()->setAttributeAndModes(new osg::PolygonOffset(2, 2));
}

void Relief::update(const Vector3& body, const Orbit& orbit, const Look& look,
                    const osg::BoundingBox& shadow) {
  const osg::Vec2d target(orbit.target()[0], orbit.target()[1]);
  const bool bumps = look.terrain.kind == Terrain::Kind::bumps;
  const double radius = std::min(orbit.ground_radius(), bumps ? widest_bumps : widest_slope);
  if (terrain_ != look.terrain || (target - centre_).length() + radius > reach_ ||
      reach_ > spare * spare * radius) {
    terrain_ = look.terrain;
    centre_ = target;
    reach_ = spare * radius;
    build();
  }
  const osg::Vec2f shift(centre_ - osg::Vec2d(body[0], body[1]));
  root_->setMatrix(osg::Matrixd::translate(shift.x(), shift.y(), 0));

  const auto set_four = [this](const char* name, const osg::Vec2d& first, double z, double w = 0) {
    set_uniform(*root_, name, osg::Vec4f(osg::Vec4d(first.x(), first.y(), z, w)));
  };
  const auto in_cell = [&](double place) { return std::fmod(place / look.grid_step, 1.0) + 0.5; };
  set_four("rim", target - centre_, 1 / radius);
  set_four("lattice", {in_cell(centre_.x()), in_cell(centre_.y())}, 1 / look.grid_step);
  set_four("shadow_box", osg::Vec2f(shadow.xMin(), shadow.yMin()) - shift,
           1 / (shadow.xMax() - shadow.xMin()), 1 / (shadow.yMax() - shadow.yMin()));
  set_uniform(*root_, "slant", osg::Vec2f(sun.x(), sun.y()) / sun.z());
  set_uniform(*root_, "soil", to_osg(mixed(look.floor, look.ink, 0.17), 0.15F));
  set_uniform(*root_, "floor_colour", to_osg(look.floor));
  set_uniform(*root_, "ink", to_osg(look.ink, look.layers.grid ? 0.16F : 0));
  set_uniform(*root_, "depth", look.layers.shadow ? 1.2F * look.shadow_depth : 0);
  set_uniform(*root_, "line_width", look.pixel);
}

void Relief::build() {
  cover_ground(terrain_, centre_.x(), centre_.y(), reach_, grid_);
  auto* points = new osg::Vec3Array;
  auto* lights = new osg::Vec4Array;
  using Node = std::pair<std::size_t, std::size_t>;  // a column and a row
  const auto point = [this](Node node) {
    const auto [column, row] = node;
    return osg::Vec3f(osg::Vec3d(grid_.xs[column] - centre_.x(), grid_.ys[row] - centre_.y(),
                                 grid_.height(column, row)));
  };
  const auto add = [&](Node a, Node b, Node c) {
    const float facing = brightness_of(point(a), point(b), point(c));
    for (const Node& node : {a, b, c}) {
      points->push_back(point(node));
      lights->push_back({facing + openness_of(terrain_, grid_, node.first, node.second), 0, 0, 1});
    }
  };
  // Only bumps vary along y.
  const std::size_t rows = terrain_.kind == Terrain::Kind::bumps ? 1 : grid_.ys.size() - 1;
  for (std::size_t row = 0; row + rows < grid_.ys.size(); row += rows) {
    for (std::size_t column = 0; column + 1 < grid_.xs.size(); ++column) {
      add({column, row}, {column + 1, row}, {column + 1, row + rows});
      add({column, row}, {column + 1, row + rows}, {column, row + rows});
    }
  }
  mesh_->setVertexArray(points);
  mesh_->setColorArray(lights, osg::Array::BIND_PER_VERTEX);
  mesh_->removePrimitiveSet(0, mesh_->getNumPrimitiveSets());
  mesh_->addPrimitiveSet(new osg::DrawArrays(GL_TRIANGLES, 0, static_cast<int>(points->size())));
}

}  // namespace gaitsmith
