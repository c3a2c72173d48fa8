#include "core/optimize/cma_es.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <limits>
#include <numeric>
#include <random>
#include <sstream>

#include <Eigen/Eigenvalues>
#include <nlohmann/json.hpp>

namespace gaitsmith {

using Eigen::MatrixXd;
using Eigen::VectorXd;

namespace {

constexpr int largest_population = 1'000'000;

std::vector<double> listed(const VectorXd& vector) { return {vector.begin(), vector.end()}; }

Json columns_of(const MatrixXd& matrix) {
  Json columns = Json::array();
  for (const auto& column : matrix.colwise()) columns.push_back(listed(column));
  return columns;
}

VectorXd read_vector(const JsonNode& node, std::size_t size) {
  return VectorXd::Map(node.numbers(size).data(), static_cast<Eigen::Index>(size));
}

MatrixXd read_matrix(const JsonNode& node, std::size_t size) {
  const std::vector<JsonNode> columns = node.list(size, size);
  MatrixXd matrix(size, size);
  for (int i = 0; i < matrix.cols(); ++i) matrix.col(i) = read_vector(columns[i], size);
  return matrix;
}

}  // namespace

// No matrix is multiplied by another: Eigen would split the sums by the size of the processor's
// caches, and the machines of a cluster would round differently.
struct CmaEs::State {
  std::mt19937 random;
  std::mt19937 told_random = random;  // as it was at the last `tell`
  VectorXd mean;
  double sigma = 0;
  int population = 0;
  int generation = 0;

  VectorXd weights;       // best first; the better half's add up to 1, and the others are negative
  double parents = 0;     // mu_eff
  double sigma_rate = 0;  // c_sigma
  double sigma_damping = 0;  // d_sigma
  double path_rate = 0;      // c_c
  double rank_one_rate = 0;  // c_1
  double rank_mu_rate = 0;   // c_mu

  VectorXd sigma_path, path;
  MatrixXd covariance;
  MatrixXd axes;     // B
  VectorXd lengths;  // D
  MatrixXd draws;    // z of the last generation, one in each column
  MatrixXd steps;    // y = B D z

  void decompose() {
    const Eigen::SelfAdjointEigenSolver<MatrixXd> solver(covariance);
    axes = solver.eigenvectors();
    lengths = solver.eigenvalues().cwiseMax(1e-14 * solver.eigenvalues().maxCoeff()).cwiseSqrt();
  }
};

CmaEs::CmaEs(const Point& mean, double spread, std::uint32_t seed, int population)
    : state_(std::make_unique<State>(std::mt19937(seed))) {
  State& s = *state_;
  const Eigen::Index size = std::ssize(mean);
  const auto n = static_cast<double>(size);
  s.mean = VectorXd::Map(mean.data(), size);
  s.sigma = spread;
  s.population = population > 0 ? std::max(2, population) : 4 + static_cast<int>(3 * std::log(n));

  s.weights.resize(s.population);
  for (int i = 0; i < s.population; ++i) {
    s.weights[i] = std::log((s.population + 1) / 2.0 / (i + 1));
  }
  auto better = s.weights.head(s.population / 2);
  auto worse = s.weights.tail(s.population - better.size());
  better /= better.sum();
  worse /= -worse.sum();
  const double mu = s.parents = 1 / better.squaredNorm();
  s.sigma_rate = (mu + 2) / (n + mu + 5);
  s.sigma_damping = 1 + 2 * std::max(0.0, std::sqrt((mu - 1) / (n + 1)) - 1) + s.sigma_rate;
  s.path_rate = (4 + mu / n) / (n + 4 + 2 * mu / n);
  s.rank_one_rate = 2 / ((n + 1.3) * (n + 1.3) + mu);
  s.rank_mu_rate = std::min(1 - s.rank_one_rate, 2 * (mu - 2 + 1 / mu) / ((n + 2) * (n + 2) + mu));
  // Eqs. 50 to 52; the last bound keeps the covariance positive definite. One parent has no c_mu.
  worse *=
      s.rank_mu_rate <= 0
          ? 0
          : std::min({1 + s.rank_one_rate / s.rank_mu_rate, 1 + 2 / worse.squaredNorm() / (mu + 2),
                      (1 - s.rank_one_rate - s.rank_mu_rate) / (n * s.rank_mu_rate)});

  s.sigma_path = s.path = VectorXd::Zero(size);
  s.covariance = s.axes = MatrixXd::Identity(size, size);
  s.lengths = VectorXd::Ones(size);
}

CmaEs::CmaEs(CmaEs&&) noexcept = default;
CmaEs& CmaEs::operator=(CmaEs&&) noexcept = default;
CmaEs::~CmaEs() = default;

std::vector<CmaEs::Point> CmaEs::ask() {
  State& s = *state_;
  std::normal_distribution<double> normal;
  s.draws.resize(s.mean.size(), s.population);
  std::generate_n(s.draws.data(), s.draws.size(), [&] { return normal(s.random); });
  s.steps.resizeLike(s.draws);
  std::vector<Point> points(s.population, mean());
  for (int i = 0; i < s.population; ++i) {
    s.steps.col(i) = s.axes * s.lengths.cwiseProduct(s.draws.col(i));
    VectorXd::Map(points[i].data(), s.mean.size()) += s.sigma * s.steps.col(i);
  }
  return points;
}

void CmaEs::tell(std::span<const double> losses) {
  State& s = *state_;
  const auto n = static_cast<double>(s.mean.size());
  std::vector<int> order(s.population);
  std::ranges::iota(order, 0);
  std::ranges::stable_sort(order, {},
                           [&](int i) { return std::isnan(losses[i]) ? INFINITY : losses[i]; });
  VectorXd step = VectorXd::Zero(s.mean.size());
  VectorXd draw = step;
  for (int i = 0; i < s.population / 2; ++i) {
    step += s.weights[i] * s.steps.col(order[i]);
    draw += s.weights[i] * s.draws.col(order[i]);
  }
  s.mean += s.sigma * step;
  ++s.generation;
  s.told_random = s.random;

  const auto gain = [&](double rate) { return std::sqrt(rate * (2 - rate) * s.parents); };
  const VectorXd whitened = s.axes * draw;
  s.sigma_path = (1 - s.sigma_rate) * s.sigma_path + gain(s.sigma_rate) * whitened;
  const double random_length = std::sqrt(n) * (1 - 1 / (4 * n) + 1 / (21 * n * n));
  const double length = s.sigma_path.norm() / random_length;
  s.sigma *= std::exp(s.sigma_rate / s.sigma_damping * (length - 1));

  // While sigma is growing fast, the path waits, or the covariance would grow with it (h_sigma).
  const double warmed = std::sqrt(1 - std::pow(1 - s.sigma_rate, 2 * s.generation));
  const bool waits = length / warmed >= 1.4 + 2 / (n + 1);
  s.path = (1 - s.path_rate) * s.path + (waits ? 0 : gain(s.path_rate)) * step;
  const double made_up = waits ? s.rank_one_rate * s.path_rate * (2 - s.path_rate) : 0;
  s.covariance *= 1 + made_up - s.rank_one_rate - s.rank_mu_rate * s.weights.sum();
  for (int i = 0; i < s.population; ++i) {
    const auto taken = s.steps.col(order[i]);
    const double scale = s.weights[i] < 0 ? n / s.draws.col(order[i]).squaredNorm() : 1;  // eq. 46
    s.covariance.noalias() += (s.rank_mu_rate * s.weights[i] * scale * taken) * taken.transpose();
  }
  s.covariance.noalias() += (s.rank_one_rate * s.path) * s.path.transpose();

  // The covariance changes slowly, and its decomposition costs n^3.
  const int every = 1 + static_cast<int>(1 / (s.rank_one_rate + s.rank_mu_rate) / n / 2);
  if (s.generation % every == 0) s.decompose();
}

CmaEs::Point CmaEs::mean() const { return listed(state_->mean); }

double CmaEs::spread() const { return state_->sigma * state_->lengths.maxCoeff(); }

Json CmaEs::save() const {
  const State& s = *state_;
  std::ostringstream random;
  random << s.told_random;
  return {{"population", s.population},
          {"generation", s.generation},
          {"sigma", s.sigma},
          {"mean", listed(s.mean)},
          {"sigma_path", listed(s.sigma_path)},
          {"path", listed(s.path)},
          {"lengths", listed(s.lengths)},
          {"axes", columns_of(s.axes)},
          {"covariance", columns_of(s.covariance)},
          {"random", random.str()}};
}

CmaEs CmaEs::load(const JsonNode& saved, std::size_t dimension) {
  CmaEs search(saved["mean"].numbers(dimension),
               saved["sigma"].number(std::numeric_limits<double>::denorm_min()), 0,
               static_cast<int>(saved["population"].integer(2, largest_population)));
  State& s = *search.state_;
  s.generation = static_cast<int>(saved["generation"].integer(0, 1'000'000'000));
  s.sigma_path = read_vector(saved["sigma_path"], dimension);
  s.path = read_vector(saved["path"], dimension);
  s.lengths = read_vector(saved["lengths"], dimension);
  if (s.lengths.minCoeff() <= 0) saved["lengths"].fail("Every length must be above zero.");
  s.axes = read_matrix(saved["axes"], dimension);
  if (!s.axes.isUnitary(1e-6)) saved["axes"].fail("They must be perpendicular unit vectors.");
  s.covariance = read_matrix(saved["covariance"], dimension);
  if (s.covariance.diagonal().minCoeff() <= 0 ||
      !s.covariance.isApprox(s.covariance.transpose(), 1e-6)) {
    saved["covariance"].fail("It must be symmetric, with variances above zero.");
  }

  // A generator that holds only zeros gives only zeros, and drawing from it would never end.
  std::istringstream random(saved["random"].text());
  random >> s.random;
  std::mt19937 probe = s.random;
  probe.discard(std::mt19937::state_size);
  const std::array next{probe(), probe(), probe()};
  if (random.fail() || std::ranges::max(next) == 0) {
    saved["random"].fail("It is not the state of a random generator.");
  }
  s.told_random = s.random;
  return search;
}

}  // namespace gaitsmith
