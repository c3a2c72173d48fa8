// The signals of the paper's Fig. 7, as far as the running controller has them.
#pragma once

#include <QColor>
#include <QString>
#include <functional>
#include <vector>

#include "core/simulation/run.h"

namespace gaitsmith {

// Values from -1 to 1.
struct LaneSignal {
  QString name;
  QColor colour;
  std::function<double(const Frame&)> read;
};

struct ArenaLanes {
  struct Action {
    QString label, letters;
    QColor colour;
  };

  // `controller` may be null.
  ArenaLanes(const Controller* controller, const Robot& robot);

  std::vector<std::vector<LaneSignal>> lanes;
  std::vector<Action> actions;
  std::function<int(const Frame&)> action;  // a place in `actions`; empty if it has none
};

}  // namespace gaitsmith
