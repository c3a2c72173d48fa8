// Where several walks went: Fig. 24 of Borrett and Beckerleg.
#pragma once

#include "widgets/plots/plot.h"

namespace gaitsmith {

struct NamedPath {
  QString name;
  QColor colour;
  const Table& table;  // with time, x, y, z, roll and pitch
};

// The path from above, then the height, the roll and the pitch against time.
std::vector<Plot> path_plots(const std::vector<NamedPath>& paths);

}  // namespace gaitsmith
