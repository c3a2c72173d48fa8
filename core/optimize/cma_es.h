// The covariance matrix adaptation evolution strategy, with the default constants of Hansen, "The
// CMA Evolution Strategy: A Tutorial" (2016). It is the active form: the worse half of a
// generation shrinks the covariance along its steps.
#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <vector>

#include "core/base/json.h"

namespace gaitsmith {

// Minimises. The caller evaluates each generation as it likes, in parallel too:
//
//   while (...) search.tell(losses_of(search.ask()));
class CmaEs {
 public:
  using Point = std::vector<double>;

  // `spread` is the first standard deviation along every axis. A population of 0 takes the default
  // for the dimension.
  CmaEs(const Point& mean, double spread, std::uint32_t seed, int population = 0);
  CmaEs(CmaEs&& other) noexcept;
  CmaEs& operator=(CmaEs&& other) noexcept;
  ~CmaEs();

  // A new generation.
  std::vector<Point> ask();
  // One loss for each point of the last generation. Only their order counts, and NaN is the worst.
  void tell(std::span<const double> losses);

  Point mean() const;
  // The standard deviation along the longest axis.
  double spread() const;

  // The whole search after its last `tell`, random generator included. Loaded, it goes on exactly
  // as it would have. `load` throws Error unless the node is a sound search of that dimension.
  Json save() const;
  static CmaEs load(const JsonNode& saved, std::size_t dimension);

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace gaitsmith
