// The stretch of time that a running plot shows.
#pragma once

#include "widgets/plots/plot.h"

namespace gaitsmith {

class Player;
class PlotRow;

// It stands still while the cursor crosses it, and then turns on by a third.
struct CursorWindow {
  // `length` counts unless the user has zoomed.
  Interval follow(const Player& player, PlotRow& plots, double length);

  double start = 0;
  double followed = -1;  // the cursor, when the window last followed it
};

}  // namespace gaitsmith
