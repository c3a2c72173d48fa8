// From values to pixels along one axis, and round ticks on it.
#pragma once

#include <cmath>

#include "widgets/plots/plot.h"

namespace gaitsmith {

class Scale {
 public:
  Scale() = default;
  // The ends of `range` lie at the ends of `pixels`, which may run backwards.
  Scale(Interval range, Interval pixels, bool logarithmic);

  const Interval& range() const { return range_; }
  // Not finite for a value that has no place.
  double pixel(double value) const { return offset_ + slope_ * straightened(value); }
  double value(double pixel) const;

  // The range after the picture has moved by `pixels`, or has grown by `factor` about a pixel.
  // Past the limits of precision it stays as it is.
  Interval moved(double pixels) const;
  Interval zoomed(double factor, double about) const;

 private:
  double straightened(double value) const { return logarithmic_ ? std::log10(value) : value; }
  Interval between(double first_pixel, double last_pixel) const;

  Interval range_{0, 1};
  Interval pixels_{0, 1};
  bool logarithmic_ = false;
  double slope_ = 1;
  double offset_ = 0;
};

struct Tick {
  double value = 0;  // in stored units
  QString text;      // in shown units
};

// About `most` ticks or fewer, at 1, 2 or 5 times a power of ten in the shown unit.
std::vector<Tick> round_ticks(const PlotAxis& axis, Interval range, int most);

// `range` with some room at both ends. It changes in steps, so that a running plot stands still.
Interval roomy_range(const PlotAxis& axis, Interval range);

}  // namespace gaitsmith
