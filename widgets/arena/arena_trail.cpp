#include "widgets/arena/arena_trail.h"

#include <algorithm>

#include "widgets/document/player.h"

namespace gaitsmith {
namespace {

constexpr double mark_time = 0.25;  // s
constexpr std::size_t most_marks = 2400;

void keep(std::deque<ArenaTrail::Mark>& marks, const ArenaTrail::Mark& mark) {
  marks.push_back(mark);
  if (marks.size() > most_marks) marks.pop_front();
}

}  // namespace

ArenaTrail::ArenaTrail(Player& player) : player_(player) {
  connect(&player, &Player::moved, this, &ArenaTrail::catch_up);
}

void ArenaTrail::catch_up() {
  const ArenaPtr& arena = player_.world().arena;
  if (!arena || player_.latest() < time_ || player_.latest() == 0) {
    meter_.reset();
    path_.clear();
    collisions_.clear();
    time_ = 0;
  }
  if (!arena) return;
  if (!meter_) meter_.emplace(*player_.robot());
  for (const FramePtr& frame : player_.frames(time_, player_.latest())) {
    if (frame->time <= time_ && !path_.empty()) continue;
    time_ = frame->time;
    meter_->add(*frame);
    const std::optional<Collision>& touch = frame->body.collision;
    if (!touch && !path_.empty() && time_ - path_.back().time < mark_time) continue;
    const ArenaMeasures now = meter_->measures(*arena);
    const bool fresh =
        touch && (path_.empty() || now.collisions > path_.back().measures.collisions);
    if (fresh) keep(collisions_, {time_, {touch->point[0], touch->point[1]}, now});
    if (fresh || path_.empty() || time_ - path_.back().time >= mark_time) {
      const Vector3& body = frame->body.placement.position;
      keep(path_, {time_, {body[0], body[1]}, now});
    }
  }
}

ArenaMeasures ArenaTrail::measures_at(double time) const {
  const auto after = std::ranges::upper_bound(path_, time, {}, &Mark::time);
  return after == path_.begin() ? ArenaMeasures() : std::prev(after)->measures;
}

}  // namespace gaitsmith
