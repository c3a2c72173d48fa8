#include "core/optimize/cma_es.h"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <random>

#include <nlohmann/json.hpp>

#include "tests/support/suite.h"

namespace gaitsmith {
namespace {

using Point = CmaEs::Point;
using Function = double (*)(const Point&);

// Five functions of the BBOB suite, about an optimum at zero. They are not rotated, which CMA-ES
// cannot tell, except the bent cigar, whose shape comes from its rotation.

double wobbled(double x) {  // T_osz
  if (x == 0) return 0;
  const double power = std::log(std::abs(x));
  const double wobble = x > 0 ? std::sin(10 * power) + std::sin(7.9 * power)
                              : std::sin(5.5 * power) + std::sin(3.1 * power);
  return x * std::exp(0.049 * wobble);
}

double share(const Point& x, std::size_t i) {
  return static_cast<double>(i) / static_cast<double>(x.size() - 1);
}

double sphere(const Point& x) { return std::inner_product(x.begin(), x.end(), x.begin(), 0.0); }

double ellipsoid(const Point& x) {
  double sum = 0;
  for (std::size_t i = 0; i < x.size(); ++i) {
    sum += std::pow(1e6, share(x, i)) * std::pow(wobbled(x[i]), 2);
  }
  return sum;
}

double rosenbrock(const Point& x) {
  double sum = 0;
  for (std::size_t i = 0; i + 1 < x.size(); ++i) {
    sum += 100 * std::pow(std::pow(x[i] + 1, 2) - x[i + 1] - 1, 2) + x[i] * x[i];
  }
  return sum;
}

double discus(const Point& x) {
  double sum = 0;
  for (std::size_t i = 0; i < x.size(); ++i) sum += (i == 0 ? 1e6 : 1) * std::pow(wobbled(x[i]), 2);
  return sum;
}

// The cigar's long axis is the first row of a rotation: a random direction.
Point cigar_axis;

double bent_cigar(const Point& x) {
  Point z = x;
  for (std::size_t i = 0; i < z.size(); ++i) {
    if (z[i] > 0) z[i] = std::pow(z[i], 1 + 0.5 * share(z, i) * std::sqrt(z[i]));  // T_asy
  }
  const double along = std::inner_product(z.begin(), z.end(), cigar_axis.begin(), 0.0);
  for (std::size_t i = 0; i < z.size(); ++i) z[i] -= along * cigar_axis[i];
  return along * along + 1e6 * sphere(z);
}

std::vector<double> losses_of(Function function, const std::vector<Point>& points) {
  std::vector<double> losses(points.size());
  std::ranges::transform(points, losses.begin(), function);
  return losses;
}

// As in BBOB: the optimum and the start lie anywhere within 4 of the origin, and a search that is
// caught in a local minimum starts again with twice the population.
int evaluations_to_solve(Function function, std::uint32_t seed) {
  std::mt19937 random(seed);
  std::uniform_real_distribution<double> anywhere(-4, 4);
  Point optimum(10);
  std::ranges::generate(optimum,
                        [&] { return (function == rosenbrock ? 0.75 : 1) * anywhere(random); });
  cigar_axis.resize(optimum.size());
  std::ranges::generate(cigar_axis, [&] { return std::normal_distribution()(random); });
  for (const double length = std::sqrt(sphere(cigar_axis)); double& x : cigar_axis) x /= length;

  int count = 0;
  for (int population = 10; count < 100'000; population *= 2) {
    Point start = optimum;
    for (double& x : start) x = anywhere(random) - x;
    for (CmaEs search(start, 2, random(), population); search.spread() > 1e-7 && count < 100'000;) {
      const std::vector<double> losses = losses_of(function, search.ask());
      for (const double loss : losses) {
        ++count;
        if (loss <= 1e-7) return count;
      }
      search.tell(losses);
    }
  }
  return count;
}

CmaEs reloaded(const Json& saved, std::size_t dimension) {
  return CmaEs::load(JsonNode::parse(json_text(saved), "saved"), dimension);
}

}  // namespace

class CmaEsTest : public QObject {
  Q_OBJECT

 private Q_SLOTS:
  // Mean evaluations to come within 1e-7 in 10 dimensions, of IPOP-ACTCMA-ES in COCO's tables of
  // BBOB 2010: github.com/numbbo/ppdata-archive, bbob/2010/pptables.html. They are of 15 runs each.
  void it_is_within_a_tenth_of_the_published_evaluations() {
    struct Case {
      const char* name;
      Function function;
      double published;
    };
    for (const auto& [name, function, published] :
         {Case{"sphere", sphere, 1332}, Case{"ellipsoid", ellipsoid, 4404},
          Case{"rosenbrock", rosenbrock, 6125}, Case{"discus", discus, 3297},
          Case{"bent cigar", bent_cigar, 9631}}) {
      constexpr int runs = 50;
      double mean = 0;
      for (int seed = 1; seed <= runs; ++seed) {
        mean += evaluations_to_solve(function, seed) / static_cast<double>(runs);
      }
      qInfo("%s: %.0f evaluations, against %.0f", name, mean, published);
      QCOMPARE_LT(mean, 1.1 * published);
    }
  }

  void every_size_of_population_converges() {
    for (const int population : {2, 3, 4, 5, 250}) {
      CmaEs search(Point(4, 1), 0.5, 1, population);
      for (int i = 0; i < 3000 && search.spread() > 1e-9; ++i) {
        search.tell(losses_of(sphere, search.ask()));
      }
      QCOMPARE_LT(sphere(search.mean()), 1e-12);
    }
  }

  // At 100 dimensions the covariance is decomposed only every few generations.
  void a_loaded_search_goes_on_bit_for_bit() {
    CmaEs unbroken(Point(100, 1), 0.5, 7);
    CmaEs broken(Point(100, 1), 0.5, 7);
    for (int generation = 0; generation < 16; ++generation) {
      if (generation % 2 == 0) broken.ask();  // a generation that was never told is drawn again
      broken = reloaded(broken.save(), 100);
      const std::vector<Point> points = unbroken.ask();
      QVERIFY(broken.ask() == points);
      unbroken.tell(losses_of(ellipsoid, points));
      broken.tell(losses_of(ellipsoid, points));
    }
  }

  void a_damaged_search_is_refused() {
    const Json saved = CmaEs({1, 2}, 0.5, 1).save();
    VERIFY_CONTAINS(test::refusal([&] { reloaded(saved, 3); }), "at mean");
    std::string zeros;
    for (int i = 0; i < 625; ++i) zeros += "0 ";
    for (const auto& [key, value] :
         std::vector<std::pair<std::string, Json>>{{"sigma", 0},
                                                   {"population", 1},
                                                   {"generation", -1},
                                                   {"path", {0}},
                                                   {"lengths", {1, -1}},
                                                   {"axes", {{1, 0}, {1, 0}}},
                                                   {"covariance", {{1, 0}, {0, -1}}},
                                                   {"random", "1 2 3"},
                                                   {"random", zeros}}) {
      Json damaged = saved;
      damaged[key] = value;
      VERIFY_CONTAINS(test::refusal([&] { reloaded(damaged, 2); }), "at " + key);
    }
  }
};

const bool listed = test::list_suite<CmaEsTest>();

}  // namespace gaitsmith

#include "cma_es_test.moc"
