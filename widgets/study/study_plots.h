// A study's results as the figures and the table of Borrett and Beckerleg.
#pragma once

#include <QStringList>

#include "core/training/study.h"
#include "widgets/plots/plot.h"

namespace gaitsmith {

// Table 3: the headings, then one row for each entrant.
std::vector<QStringList> summary_rows(const Study& study);

// Fig. 21: one plot for each stage, with each entrant's median inside its quartiles.
std::vector<Plot> convergence_plots(const Study& study);

// Fig. 22: the iterations of each stage and of the whole run, and the processor time.
std::vector<Plot> box_plots(const Study& study);

// Fig. 24: the path, the height and the attitude of each entrant's typical controller.
std::vector<Plot> walk_plots(const Study& study);

}  // namespace gaitsmith
