// What the arena's sensors read during a run, as columns for its log.
#pragma once

#include "core/base/table.h"
#include "core/simulation/arena_sensors.h"
#include "core/simulation/run.h"

namespace gaitsmith {

class ArenaLog {
 public:
  static constexpr std::size_t columns = 7;

  ArenaLog() {
    for (const char* name :
         {"IR1", "IR2", "IR3", "IR4", "light_left", "light_right", "collision"}) {
      table_.columns.push_back({name, Unit::none, {}, true});
    }
  }

  // A frame of a run in an arena.
  void add(const Frame& frame) {
    auto column = table_.columns.begin();
    for (const float value : frame.sensed->infrared) column++->values.push_back(value);
    for (const float value : frame.sensed->light) column++->values.push_back(value);
    column->values.push_back(frame.body.collision ? frame.body.collision->object : 0);
  }

  const Table& table() const { return table_; }

 private:
  Table table_;
};

}  // namespace gaitsmith
