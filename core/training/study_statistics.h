// The figures of a box plot, and the confidence interval of a median.
#pragma once

#include <span>
#include <vector>

namespace gaitsmith {

// Of no values, every figure is zero.
struct Spread {
  int count = 0;
  double least = 0;
  double lower_quartile = 0;
  double median = 0;
  double upper_quartile = 0;
  double most = 0;
  double mean = 0;
  // Tukey's: the furthest values within 1.5 box lengths of the box, and those beyond.
  double lower_whisker = 0;
  double upper_whisker = 0;
  std::vector<double> outliers;
  // The true median lies between these two of the values with 95% confidence or more, whatever
  // their distribution. Under six values no pair is that sure, and they are the least and the most.
  double median_low = 0;
  double median_high = 0;

  bool sure_of_median() const { return count >= 6; }
};

Spread spread_of(std::vector<double> values);

// Interpolates between sorted values, of which there is at least one.
double quantile(std::span<const double> sorted, double share);

}  // namespace gaitsmith
