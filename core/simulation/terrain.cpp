#include "core/simulation/terrain.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "core/optimize/dice.h"

namespace gaitsmith {
namespace {

using Kind = Terrain::Kind;

constexpr double riser_depth = 0.001;  // m; a height cannot jump

long whole_below(double value) { return static_cast<long>(std::floor(value)); }

// The ground is a grid of numbered lines. Steps have two lines each: the foot and the top.
double x_line(const Terrain& terrain, long column) {
  if (terrain.kind != Kind::steps) return static_cast<double>(column) * bump_spacing;
  return level_reach + static_cast<double>(column >> 1) * tread_depth +
         static_cast<double>(column & 1) * riser_depth;
}

long column_at(const Terrain& terrain, double x) {
  if (terrain.kind != Kind::steps) return whole_below(x / bump_spacing);
  const long foot = 2 * whole_below((x - level_reach) / tread_depth);
  return x < x_line(terrain, foot + 1) ? foot : foot + 1;
}

double node_height(const Terrain& terrain, long column, long row) {
  constexpr auto level_lines = static_cast<long>(level_reach / bump_spacing);
  static_assert(level_lines * bump_spacing == level_reach);
  switch (terrain.kind) {
    case Kind::flat:
      return 0;
    case Kind::slope:
      return std::max(0.0, x_line(terrain, column) - level_reach) * std::tan(terrain.slope);
    case Kind::steps:
      return static_cast<double>(std::max(0L, (column + 1) >> 1)) * terrain.height;
    case Kind::bumps:
      if (std::max(std::abs(column), std::abs(row)) <= level_lines) return 0;
      return Dice(terrain.seed, static_cast<std::uint64_t>((column << 32) + row))
          .between(0, terrain.height);
  }
  std::unreachable();
}

}  // namespace

double ground_height(const Terrain& terrain, double x, double y) {
  if (terrain.kind == Kind::flat) return 0;
  const long column = column_at(terrain, x);
  const long row = whole_below(y / bump_spacing);
  const double left = x_line(terrain, column);
  const double u = (x - left) / (x_line(terrain, column + 1) - left);
  const double v = y / bump_spacing - static_cast<double>(row);
  const double first = node_height(terrain, column, row);
  const double middle =
      u > v ? node_height(terrain, column + 1, row) : node_height(terrain, column, row + 1);
  const double last = node_height(terrain, column + 1, row + 1);
  return first + std::max(u, v) * (middle - first) + std::min(u, v) * (last - middle);
}

double ground_grade(const Terrain& terrain, double x, double reach) {
  if (terrain.kind == Kind::flat || terrain.kind == Kind::bumps) return 0;
  const double full =
      terrain.kind == Kind::slope ? std::tan(terrain.slope) : terrain.height / tread_depth;
  return full * std::clamp((x + reach - level_reach) / (2 * reach), 0.0, 1.0);
}

void cover_ground(const Terrain& terrain, double x, double y, double reach, GroundGrid& grid) {
  const long first_column = column_at(terrain, x - reach);
  const long last_column = column_at(terrain, x + reach) + 1;
  const long last_row = whole_below((y + reach) / bump_spacing) + 1;
  grid.xs.clear();
  grid.ys.clear();
  grid.heights.clear();
  for (long column = first_column; column <= last_column; ++column) {
    grid.xs.push_back(x_line(terrain, column));
  }
  for (long row = whole_below((y - reach) / bump_spacing); row <= last_row; ++row) {
    grid.ys.push_back(static_cast<double>(row) * bump_spacing);
    for (long column = first_column; column <= last_column; ++column) {
      grid.heights.push_back(node_height(terrain, column, row));
    }
  }
}

Parameters terrain_parameters(const Terrain& terrain) {
  Parameter kind = Parameter::choice("terrain", "Terrain", "The shape of the ground.",
                                     {"flat", "slope", "bumps", "steps"});
  kind.value = std::to_underlying(terrain.kind);
  return {kind,
          {.name = "height",
           .label = "Height",
           .help = "Of the highest bump, or of one step.",
           .unit = Unit::metre,
           .maximum = 0.2,
           .value = terrain.height},
          {.name = "slope",
           .label = "Slope",
           .help = "Uphill if positive, downhill if negative.",
           .unit = Unit::radian,
           .minimum = -45 * degree,
           .maximum = 45 * degree,
           .value = terrain.slope},
          {.name = "seed",
           .label = "Seed",
           .help = "The same seed gives the same bumps.",
           .maximum = UINT32_MAX,
           .value = static_cast<double>(terrain.seed),
           .whole = true}};
}

Terrain terrain_from(const Parameters& parameters) {
  return {static_cast<Kind>(parameters.whole("terrain")), parameters["height"], parameters["slope"],
          static_cast<std::uint32_t>(parameters["seed"])};
}

}  // namespace gaitsmith
