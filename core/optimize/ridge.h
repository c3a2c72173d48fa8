// Ridge regression with an intercept. The features are factorised once, for any number of targets.
#pragma once

#include <mdspan>
#include <vector>

namespace gaitsmith {

// One sample in each row.
using SampleView = std::mdspan<const double, std::dextents<std::size_t, 2>>;

struct AffineFit {
  std::vector<double> weights;  // for each target, one for each feature
  std::vector<double> bias;     // for each target
  double mean_square = 0;       // of the residuals, summed over the targets
};

class Ridge {
 public:
  // The fit minimises the mean squared residual plus the squared weights times `penalty` times the
  // features' mean variance: as if each feature had noise of that share of the variance.
  Ridge(SampleView features, double penalty);

  // How much of the targets' summed variance the fit takes away, after paying its penalty. This is
  // cheaper than the fit.
  double explained(SampleView targets) const;
  AffineFit fit(SampleView targets) const;

 private:
  int samples_ = 0;
  int features_ = 0;
  double noise_ = 0;              // added to the diagonal of the covariance
  std::vector<double> means_;     // of the features
  std::vector<double> factor_;    // L, where L L' is that covariance
  std::vector<double> whitened_;  // inverse(L) times the centred features, over the sample count
};

}  // namespace gaitsmith
