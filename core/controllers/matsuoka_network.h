// The numbers of a Matsuoka network. Symbols and equations are those of the paper that
// runtime/matsuoka.h names.
#pragma once

#include <vector>

#include "core/controllers/shape.h"
#include "core/runtime/matsuoka.h"

namespace gaitsmith {

struct MatsuokaNetwork {
  static constexpr int most_units = 256;

  // Extensor inhibits extensor, and flexor flexor, in both directions: wij = wji.
  struct Coupling {
    int first = 0;
    int second = 0;
    double weight = 0;

    bool operator==(const Coupling&) const = default;
  };

  double rise_time = 0;          // Tr, s
  double adaptation_time = 0;    // Ta, s
  double adaptation_gain = 0;    // beta
  double mutual_inhibition = 0;  // wfe
  double tonic_extensor = 1;     // ce
  double tonic_flexor = 1;       // cf

  std::vector<int> serves;  // for each unit, the output that it is named after
  std::vector<Coupling> couplings;
  std::vector<double> start;  // u of the extensors, u of the flexors, then v in the same order

  std::vector<Output> outputs;
  // Wout, row by row: for each output, the weights of the extensors' and then of the flexors' u.
  // A block readout has zeros outside its blocks.
  std::vector<double> readout;
  std::vector<double> bias;  // bout

  double step = 0;    // s, at most longest_step
  int substeps = 1;   // of the midpoint rule, in each step
  double period = 0;  // s, as measured; 0 if it does not oscillate

  int units() const { return static_cast<int>(serves.size()); }
  bool operator==(const MatsuokaNetwork&) const = default;
};

// w* of eq. 30, with the true maximum.
double greatest_coupling_sum(const MatsuokaNetwork& network);

// Conditions 7 and 8, under which the network has no stable fixed point.
bool meets_conditions(const MatsuokaNetwork& network);

// The paper's initial state: 0.1 for each extensor, -0.1 for each flexor, and no adaptation.
std::vector<double> paper_start(int units);

// The same, but the second unit of each coupling is opposite to the first, as it tends to end up.
std::vector<double> alternating_start(const MatsuokaNetwork& network);

int substeps_in_cycle(const MatsuokaNetwork& network);

// How many of those the midpoint rule needs. More units serve to draw finer detail.
int least_substeps(int units);

// The network as the runtime takes it.
runtime::Matsuoka runtime_sizes(const MatsuokaNetwork& network);
std::vector<float> runtime_table(const MatsuokaNetwork& network);

// Advances a state of the network by single substeps, under the usual inputs.
class Integrator {
 public:
  // A `share` under 1 shortens the substep.
  explicit Integrator(const MatsuokaNetwork& network, double share = 1);
  void advance(std::vector<float>& state);

 private:
  runtime::Matsuoka sizes_;
  std::vector<float> table_, scratch_;
};

// Finds where cycles begin: where a unit's extensor overtakes its flexor.
class RhythmCounter {
 public:
  // Their u, one sample after another.
  void add(double extensor, double flexor);
  // In samples since the first.
  const std::vector<double>& beats() const { return beats_; }

 private:
  std::vector<double> beats_;
  double samples_ = 0;
  double lead_ = 0;   // of the extensor, in the last sample
  double swing_ = 0;  // the flexor's greatest lead since the last beat
};

// Runs the network for about that many seconds, moves `start` to where it got, and measures
// `period` over the second half.
void settle(MatsuokaNetwork& network, double seconds);

// Eq. 36, as a period: it ignores the coupling, and can be a third off.
double estimated_period(const MatsuokaNetwork& network);

// Scales Tr and Ta together, and chooses a step that divides the period, so that the exported code
// has that period. `start` ends on the cycle, as near as it gets to where it was. A network that
// does not oscillate gets period 0.
void tune_period(MatsuokaNetwork& network, double period);

}  // namespace gaitsmith
