#include "widgets/plots/scale.h"

#include <algorithm>

#include "core/base/text.h"

namespace gaitsmith {
namespace {

// The least of 1, 2, 5, 10, ... that is not below `step`.
double round_step(double step) {
  const double power = std::pow(10, std::floor(std::log10(step)));
  for (const double multiple : {1, 2, 5}) {
    if (multiple * power >= step * (1 - 1e-9)) return multiple * power;
  }
  return 10 * power;
}

bool resolvable(Interval range) {
  const double size = std::max(std::abs(range.from), std::abs(range.to));
  return size < 1e100 && range.length() > std::max(size * 1e-9, 1e-100);
}

std::vector<double> even_values(Interval range, double step) {
  std::vector<double> values;
  const double first = std::ceil(range.from / step - 1e-9);
  const double count = std::floor(range.to / step + 1e-9) - first + 1;
  values.reserve(static_cast<std::size_t>(std::max(count, 0.)));
  for (int i = 0; i < count; ++i) values.push_back((first + i) * step);
  return values;
}

// Empty if the range is too narrow for powers of ten to mark it.
std::vector<double> power_values(Interval range, int most) {
  const Interval powers{std::log10(range.from), std::log10(range.to)};
  std::vector<double> values;
  if (powers.length() < 0.75) return values;
  if (powers.length() >= 2 || (powers.length() * 3 > most && powers.length() >= 1)) {
    for (const double power : even_values(powers, std::ceil(powers.length() / most))) {
      values.push_back(std::pow(10, power));
    }
    return values;
  }
  for (const double power : even_values({std::floor(powers.from), powers.to}, 1)) {
    for (const double multiple : {1, 2, 5}) {
      const double value = multiple * std::pow(10, power);
      if (range.contains(value)) values.push_back(value);
    }
  }
  return values;
}

}  // namespace

Scale::Scale(Interval range, Interval pixels, bool logarithmic)
    : range_(range),
      pixels_(pixels),
      logarithmic_(logarithmic),
      slope_(pixels.length() / (straightened(range.to) - straightened(range.from))),
      offset_(pixels.from - slope_ * straightened(range.from)) {}

double Scale::value(double pixel) const {
  const double straight = (pixel - offset_) / slope_;
  return logarithmic_ ? std::pow(10, straight) : straight;
}

Interval Scale::between(double first_pixel, double last_pixel) const {
  const Interval wanted{value(first_pixel), value(last_pixel)};
  return resolvable(wanted) && (!logarithmic_ || wanted.from > 1e-100) ? wanted : range_;
}

Interval Scale::moved(double pixels) const {
  return between(pixels_.from - pixels, pixels_.to - pixels);
}

Interval Scale::zoomed(double factor, double about) const {
  return between(about + (pixels_.from - about) / factor, about + (pixels_.to - about) / factor);
}

std::vector<Tick> round_ticks(const PlotAxis& axis, Interval range, int most) {
  const double scale = names_of(axis.unit).scale;
  const Interval shown{range.from * scale, range.to * scale};
  if (!resolvable(shown)) return {};
  most = std::max(most, 2);
  std::vector<double> values = axis.logarithmic ? power_values(shown, most) : std::vector<double>();
  if (values.empty()) {
    values = even_values(shown, std::max(round_step(shown.length() / most), axis.whole ? 1. : 0.));
  }
  std::vector<Tick> ticks;
  ticks.reserve(values.size());
  for (const double value : values) {
    // Adding zero turns -0 into 0.
    ticks.push_back({value / scale, QString::fromStdString(number_text(value + 0.0, 11))});
  }
  return ticks;
}

Interval roomy_range(const PlotAxis& axis, Interval range) {
  if (axis.logarithmic) {
    const Interval powers = roomy_range({}, {std::log10(range.from), std::log10(range.to)});
    return {std::pow(10, powers.from), std::pow(10, powers.to)};
  }
  const double scale = names_of(axis.unit).scale;
  const double size = std::max(std::abs(range.from), std::abs(range.to));
  // What varies by less than a float's rounding is a constant.
  const bool constant = range.length() <= std::max(size * 1e-6, 1e-30);
  const double room =
      constant ? std::max(size * 0.1, size > 1e-30 ? 0 : 1 / scale) : range.length() * 0.02;
  const double step = round_step((range.length() + 2 * room) * scale / 25) / scale;
  return {std::floor((range.from - room) / step) * step,
          std::ceil((range.to + room) / step) * step};
}

}  // namespace gaitsmith
