#include "core/training/study_statistics.h"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace gaitsmith {
namespace {

// How many values the median's interval may leave out at each end. The number of values under the
// true median is binomial, and each tail may hold 2.5%.
int left_out(int count) {
  double log_chance = count * std::log(0.5);  // that exactly `under` values are under it
  double tail = std::exp(log_chance);
  for (int under = 1;; ++under) {
    log_chance += std::log((count - under + 1.0) / under);
    tail += std::exp(log_chance);
    if (tail > 0.025) return under - 1;
  }
}

}  // namespace

double quantile(std::span<const double> sorted, double share) {
  const double place = share * static_cast<double>(sorted.size() - 1);
  const auto below = static_cast<std::size_t>(place);
  return std::lerp(sorted[below], sorted[std::min(below + 1, sorted.size() - 1)],
                   place - static_cast<double>(below));
}

Spread spread_of(std::vector<double> values) {
  if (values.empty()) return {};
  std::ranges::sort(values);
  const auto count = static_cast<int>(values.size());
  const int skipped = left_out(count);
  Spread spread{.count = count,
                .least = values.front(),
                .lower_quartile = quantile(values, 0.25),
                .median = quantile(values, 0.5),
                .upper_quartile = quantile(values, 0.75),
                .most = values.back(),
                .mean = std::reduce(values.begin(), values.end()) / count,
                .median_low = values[skipped],
                .median_high = values[count - 1 - skipped]};
  const double reach = 1.5 * (spread.upper_quartile - spread.lower_quartile);
  const auto first = std::ranges::lower_bound(values, spread.lower_quartile - reach);
  const auto end = std::ranges::upper_bound(values, spread.upper_quartile + reach);
  spread.lower_whisker = *first;
  spread.upper_whisker = *(end - 1);
  spread.outliers.assign(values.begin(), first);
  spread.outliers.insert(spread.outliers.end(), end, values.end());
  return spread;
}

}  // namespace gaitsmith
