#include "widgets/viewport/solid_mesh.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "core/base/unit.h"

namespace gaitsmith {
namespace {

constexpr int sides = 14;
constexpr int cap_rings = 3;

// Wide enough to show on a plate, and never more than part of its thickness.
float bevel_of(Vector3 size) {
  std::ranges::sort(size);
  return static_cast<float>(std::min(0.3 * size[0], 0.09 * size[1]));
}

// The solids are convex and hold their origin, which tells a triangle's outside.
void add_triangle(SolidMesh& mesh, unsigned a, unsigned b, unsigned c) {
  const auto& at = mesh.points;
  const float outwards = ((at[b] - at[a]) ^ (at[c] - at[a])) * at[a];
  if (outwards < 0) std::swap(b, c);
  if (at[a] != at[b] && at[b] != at[c] && at[c] != at[a])
    mesh.triangles.append_range(std::array{a, b, c});
}

void add_quad(SolidMesh& mesh, unsigned a, unsigned b, unsigned c, unsigned d) {
  add_triangle(mesh, a, b, c);
  add_triangle(mesh, a, c, d);
}

// Each corner has a point on each of its three faces, with that face's normal. The normals turn
// across the chamfers between them, which then shade as if they were round.
SolidMesh box_mesh(const Vector3& size) {
  SolidMesh mesh;
  const float bevel = bevel_of(size);
  for (unsigned corner = 0; corner < 8; ++corner) {
    for (unsigned face = 0; face < 3; ++face) {
      osg::Vec3f& point = mesh.points.emplace_back();
      osg::Vec3f& normal = mesh.normals.emplace_back();
      for (int axis = 0; axis < 3; ++axis) {
        const float sign = (corner >> axis & 1) != 0 ? 1 : -1;
        const bool across = std::cmp_equal(axis, face);
        point[axis] = sign * (static_cast<float>(size[axis] / 2) - (across ? 0 : bevel));
        normal[axis] = across ? sign : 0;
      }
    }
  }
  for (unsigned corner = 0; corner < 8; ++corner) {
    add_triangle(mesh, 3 * corner, 3 * corner + 1, 3 * corner + 2);
    for (unsigned axis = 0; axis < 3; ++axis) {
      const unsigned second = (axis + 1) % 3;
      const unsigned third = (axis + 2) % 3;
      const auto on = [&](unsigned face, unsigned steps) { return 3 * (corner | steps) + face; };
      const unsigned x = 1U << axis;
      const unsigned y = 1U << second;
      const unsigned z = 1U << third;
      if ((corner & (y | z)) == 0)
        add_quad(mesh, on(axis, 0), on(axis, y), on(axis, y | z), on(axis, z));
      if ((corner & x) == 0)
        add_quad(mesh, on(second, 0), on(second, x), on(third, x), on(third, 0));
    }
  }
  return mesh;
}

struct Ring {
  double radius, height;
  double tilt;  // of its normals, above the level
};

// The rings are the upper half, from the middle to the pole; the lower half mirrors them.
SolidMesh turned_mesh(const std::vector<Ring>& upper) {
  std::vector<Ring> rings = upper;
  for (const Ring& ring : upper)
    rings.insert(rings.begin(), {ring.radius, -ring.height, -ring.tilt});
  SolidMesh mesh;
  for (const auto& [radius, height, tilt] : rings) {
    for (int side = 0; side < sides; ++side) {
      const double x = std::cos(2 * pi * side / sides);
      const double y = std::sin(2 * pi * side / sides);
      mesh.points.emplace_back(radius * x, radius * y, height);
      mesh.normals.emplace_back(std::cos(tilt) * x, std::cos(tilt) * y, std::sin(tilt));
    }
  }
  for (unsigned first = 0; first + sides < mesh.points.size(); first += sides) {
    for (unsigned side = 0; side < sides; ++side) {
      const unsigned here = first + side;
      const unsigned next = first + (side + 1) % sides;
      add_quad(mesh, here, next, next + sides, here + sides);
    }
  }
  return mesh;
}

SolidMesh cylinder_mesh(double diameter, double length) {
  const double bevel = bevel_of({diameter, diameter, length});
  return turned_mesh({{diameter / 2, length / 2 - bevel, 0},
                      {diameter / 2 - bevel, length / 2, pi / 2},
                      {0, length / 2, pi / 2}});
}

SolidMesh capsule_mesh(double diameter, double length) {
  std::vector<Ring> rings;
  for (int ring = 0; ring < cap_rings; ++ring) {
    const double tilt = pi / 2 * ring / cap_rings;
    rings.emplace_back(diameter / 2 * std::cos(tilt), (length + diameter * std::sin(tilt)) / 2,
                       tilt);
  }
  rings.emplace_back(0, (length + diameter) / 2, pi / 2);
  return turned_mesh(rings);
}

}  // namespace

SolidMesh mesh_of(const Solid& solid) {
  switch (solid.form) {
    case Solid::Form::box:
      return box_mesh(solid.size);
    case Solid::Form::cylinder:
      return cylinder_mesh(solid.size[0], solid.size[2]);
    case Solid::Form::capsule:
      return capsule_mesh(solid.size[0], solid.size[2]);
    case Solid::Form::sphere:
      return capsule_mesh(solid.size[0], 0);
  }
  std::unreachable();
}

}  // namespace gaitsmith
