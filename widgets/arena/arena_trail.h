// Where the robot has been since its start, which is longer than the player remembers.
#pragma once

#include <QObject>
#include <QPointF>
#include <deque>
#include <optional>

#include "core/simulation/arena_meter.h"

namespace gaitsmith {

class Player;

class ArenaTrail : public QObject {
 public:
  struct Mark {
    double time = 0;
    QPointF place;
    ArenaMeasures measures;  // as they were then
  };

  explicit ArenaTrail(Player& player);

  // A few for each second, oldest first.
  const std::deque<Mark>& path() const { return path_; }
  const std::deque<Mark>& collisions() const { return collisions_; }
  ArenaMeasures measures_at(double time) const;

 private:
  void catch_up();

  Player& player_;
  std::optional<ArenaMeter> meter_;
  double time_ = 0;  // of the last frame that the meter has had
  std::deque<Mark> path_, collisions_;
};

}  // namespace gaitsmith
