// One cycle of joint angles: what a recording averages to, and what a network learns.
#pragma once

#include <string>
#include <vector>

namespace gaitsmith {

struct Cycle {
  struct Track {
    std::string name;
    std::vector<float> angles;  // at phases 0, 1/n, 2/n, ...; every track has the same n

    // At a phase in cycles, by the runtime's spline.
    double at(double phase) const;
  };

  double period = 0;
  std::vector<Track> tracks;
};

}  // namespace gaitsmith
