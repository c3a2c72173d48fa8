#include <algorithm>
#include <array>
#include <limits>

#include "core/base/unit.h"
#include "core/optimize/cma_es.h"
#include "core/optimize/ridge.h"
#include "tests/support/suite.h"

namespace gaitsmith {

class OptimizeTest : public QObject {
  Q_OBJECT

  using Point = CmaEs::Point;

  static Point minimise(double (*loss)(const Point&), const Point& start, int generations) {
    CmaEs search(start, 0.5, 1);
    for (int i = 0; i < generations && search.spread() > 1e-9; ++i) {
      std::vector<double> losses;
      for (const Point& point : search.ask()) losses.push_back(loss(point));
      search.tell(losses);
    }
    return search.mean();
  }

  static double rosenbrock(const Point& x) {
    double sum = 0;
    for (std::size_t i = 0; i + 1 < x.size(); ++i) {
      sum += 100 * std::pow(x[i + 1] - x[i] * x[i], 2) + std::pow(1 - x[i], 2);
    }
    return sum;
  }

  // Its axes differ a thousandfold in length, and lie along no coordinate.
  static double skewed_ellipsoid(const Point& x) {
    double sum = 0;
    double partial = 0;
    for (int i = 0; i < 10; ++i) {
      partial += x[i];
      sum += std::pow(1e6, i / 9.0) * partial * partial;
    }
    return sum;
  }

  static double sphere_with_a_hole(const Point& x) {
    return x[0] < 0.9 ? std::numeric_limits<double>::quiet_NaN() : std::hypot(x[0] - 1, x[1] - 2);
  }

 private Q_SLOTS:
  void cma_es_follows_rosenbrocks_valley_to_its_end() {
    for (const double x : minimise(rosenbrock, Point(10, 0), 1000)) VERIFY_NEAR(x, 1, 1e-5);
  }

  void cma_es_learns_the_shape_of_an_ill_conditioned_bowl() {
    QCOMPARE_LT(skewed_ellipsoid(minimise(skewed_ellipsoid, Point(10, 1), 900)), 1e-10);
  }

  void cma_es_keeps_away_from_points_without_a_loss() {
    const Point best = minimise(sphere_with_a_hole, {2, 0}, 200);
    VERIFY_NEAR(best[0], 1, 1e-6);
    VERIFY_NEAR(best[1], 2, 1e-6);
  }

  // Orthogonal features of equal variance: each weight shrinks by 1 / (1 + penalty).
  void ridge_agrees_with_the_closed_form_on_sinusoids() {
    constexpr int rows = 16;
    std::vector<double> features;
    std::vector<double> targets;
    for (int row = 0; row < rows; ++row) {
      const double angle = 2 * pi * row / rows;
      features.insert(features.end(), {5 + std::cos(angle), std::sin(angle)});
      targets.insert(targets.end(), {1 + 2 * std::cos(angle) + std::cos(3 * angle), 7});
    }
    const Ridge ridge(SampleView(features.data(), rows, 2), 0.25);
    const AffineFit fit = ridge.fit(SampleView(targets.data(), rows, 2));
    const std::array weights{1.6, 0.0, 0.0, 0.0};
    for (int i = 0; i < 4; ++i) VERIFY_NEAR(fit.weights[i], weights[i], 1e-12);
    VERIFY_NEAR(fit.bias[0], 1 - 5 * 1.6, 1e-12);
    VERIFY_NEAR(fit.bias[1], 7, 1e-12);
    VERIFY_NEAR(fit.mean_square, (0.4 * 0.4 + 1) / 2, 1e-12);
    VERIFY_NEAR(ridge.explained(SampleView(targets.data(), rows, 2)), 2 / 1.25, 1e-12);
  }

  void ridge_on_constant_features_gives_the_mean() {
    const std::array features{3.0, 3.0};
    const std::array targets{1.0, 2.0};
    const AffineFit fit =
        Ridge(SampleView(features.data(), 2, 1), 1e-5).fit(SampleView(targets.data(), 2, 1));
    VERIFY_NEAR(fit.bias[0] + 3 * fit.weights[0], 1.5, 1e-12);
  }
};

const bool listed = test::list_suite<OptimizeTest>();

}  // namespace gaitsmith

#include "optimize_test.moc"
