// A Matsuoka central pattern generator as a controller.
#pragma once

#include "core/controllers/capabilities.h"
#include "core/controllers/family.h"
#include "core/controllers/matsuoka_network.h"

namespace gaitsmith {

// Its states are u_e_JOINT, u_f_JOINT, v_e_JOINT and v_f_JOINT; a second unit of the same joint
// adds _2. Its inputs are tonic_extensor and tonic_flexor.
class MatsuokaCpg : public Controller, public VectorField {
 public:
  explicit MatsuokaCpg(MatsuokaNetwork network);

  const MatsuokaNetwork& network() const { return network_; }

  std::string kind() const override { return "matsuoka"; }
  double period() const override { return network_.period; }
  Json save() const override;
  Parameters parameters() const override;
  ControllerPtr with(const Parameters& edited) const override;
  void require_usable(const std::string& place,
                      const std::vector<std::string>& suspects) const override;

  int dimension() const override { return sizes_.states(); }
  void rates(std::span<const double> state, std::span<const double> inputs,
             std::span<double> result) const override;
  bool switches_at_zero(int state) const override { return state < sizes_.neurons(); }
  double least_start(int state) const override { return state < sizes_.neurons() ? -1 : 0; }

 private:
  MatsuokaNetwork network_;
  runtime::Matsuoka sizes_;
  std::vector<float> table_;
};

Family matsuoka_family();

}  // namespace gaitsmith
