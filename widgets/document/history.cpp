#include "widgets/document/history.h"

#include <algorithm>
#include <cmath>

namespace gaitsmith {
namespace {

constexpr std::size_t most_frames = 30'000;  // bounds the memory when the steps are short

template <class Numbers>
void blend(Numbers& value, const Numbers& other, double share) {
  const auto like = static_cast<Numbers::value_type>(share);
  for (std::size_t i = 0; i < value.size(); ++i) value[i] = std::lerp(value[i], other[i], like);
}

double wrapped(double cycles) { return cycles - std::floor(cycles); }

}  // namespace

void History::add(FramePtr frame) {
  while (!frames_.empty() && latest() >= frame->time) frames_.pop_back();
  frames_.push_back(std::move(frame));
  while (latest() - earliest() > longest || frames_.size() > most_frames) frames_.pop_front();
}

const History::FramePtr& History::at(double time, int offset) const {
  const std::ptrdiff_t last = std::ssize(frames_) - 1;
  std::ptrdiff_t place =
      std::min(std::ranges::lower_bound(frames_, time, {}, &Frame::time) - frames_.begin(), last);
  if (place > 0 && time - frames_[place - 1]->time < frames_[place]->time - time) --place;
  return frames_[std::clamp<std::ptrdiff_t>(place + offset, 0, last)];
}

Frame History::blended(double time) const {
  Frame frame = *at(time);
  const Frame& other = *at(time, time < frame.time ? -1 : 1);
  if (other.time == frame.time) return frame;
  const double share = (time - frame.time) / (other.time - frame.time);
  frame.time = time;
  blend(frame.angles, other.angles, share);
  BodyState& body = frame.body;
  if (body.dynamics && other.body.dynamics) {
    blend(body.dynamics->angles, other.body.dynamics->angles, share);
  }
  blend(body.placement.position, other.body.placement.position, share);
  blend(body.placement.rotation, other.body.placement.rotation, share);
  blend(body.centre_of_mass, other.body.centre_of_mass, share);
  for (std::size_t i = 0; i < body.feet.size(); ++i) {
    blend(body.feet[i].position, other.body.feet[i].position, share);
  }
  return frame;
}

std::vector<History::FramePtr> History::between(double from, double to) const {
  if (to < from) return {};
  return {std::ranges::lower_bound(frames_, from, {}, &Frame::time),
          std::ranges::upper_bound(frames_, to, {}, &Frame::time)};
}

std::optional<double> History::time_of_phase(int state, double phase) const {
  for (std::size_t i = frames_.size() - 1; i > 0; --i) {
    const Frame& before = *frames_[i - 1];
    const Frame& after = *frames_[i];
    const double advance = wrapped(after.state[state] - before.state[state]);
    const double wanted = wrapped(phase - before.state[state]);
    if (wanted < advance) return std::lerp(before.time, after.time, wanted / advance);
  }
  return std::nullopt;
}

}  // namespace gaitsmith
