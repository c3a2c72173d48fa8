#include "core/optimize/ridge.h"

#include <algorithm>
#include <limits>

#include <Eigen/Cholesky>

namespace gaitsmith {
namespace {

using Eigen::MatrixXd;
using Eigen::VectorXd;

// Eigen stores by columns, so here each sample is a column.
auto by_columns(SampleView view) {
  return MatrixXd::Map(view.data_handle(), static_cast<Eigen::Index>(view.extent(1)),
                       static_cast<Eigen::Index>(view.extent(0)));
}

}  // namespace

Ridge::Ridge(SampleView features, double penalty)
    : samples_(static_cast<int>(features.extent(0))),
      features_(static_cast<int>(features.extent(1))),
      means_(features_),
      factor_(features_ * features.extent(1)),
      whitened_(features.size()) {
  auto means = VectorXd::Map(means_.data(), features_);
  auto factor = MatrixXd::Map(factor_.data(), features_, features_);
  auto whitened = MatrixXd::Map(whitened_.data(), features_, samples_);
  means = by_columns(features).rowwise().mean();
  whitened = (by_columns(features).colwise() - means) / samples_;

  MatrixXd covariance = whitened * whitened.transpose() * samples_;
  noise_ =
      std::max(penalty * covariance.trace() / features_, double{std::numeric_limits<float>::min()});
  covariance.diagonal().array() += noise_;
  factor = covariance.llt().matrixL();
  factor.triangularView<Eigen::Lower>().solveInPlace(whitened);
}

double Ridge::explained(SampleView targets) const {
  const auto whitened = MatrixXd::Map(whitened_.data(), features_, samples_);
  return MatrixXd(whitened * by_columns(targets).transpose()).squaredNorm();
}

AffineFit Ridge::fit(SampleView targets) const {
  const auto wanted = by_columns(targets);
  const auto factor = MatrixXd::Map(factor_.data(), features_, features_);
  MatrixXd weights = MatrixXd::Map(whitened_.data(), features_, samples_) * wanted.transpose();
  const double taken = weights.squaredNorm();
  factor.transpose().triangularView<Eigen::Upper>().solveInPlace(weights);

  const VectorXd means = wanted.rowwise().mean();
  const double variance = (wanted.colwise() - means).squaredNorm() / samples_;
  const VectorXd bias = means - weights.transpose() * VectorXd::Map(means_.data(), features_);
  return {.weights = {weights.data(), weights.data() + weights.size()},
          .bias = {bias.begin(), bias.end()},
          .mean_square = std::max(0.0, variance - taken - noise_ * weights.squaredNorm())};
}

}  // namespace gaitsmith
