// The file from which a training resumes. Only the leader of a cluster reads and writes it.
#pragma once

#include <chrono>
#include <optional>

#include "core/training/trainer.h"

namespace gaitsmith {

// If the request names no file, it holds nothing and saves nothing.
class Checkpoint {
 public:
  explicit Checkpoint(const TrainingRequest& request);

  // What was saved; none if the file does not exist. Throws Error if it is damaged, or of another
  // robot, start, seed or options. Every rank must call it.
  std::optional<JsonNode> load() const;

  bool is_due() const;
  // `state` is called only where there is a file to write.
  void save(const std::function<Json()>& state);

 private:
  using Clock = std::chrono::steady_clock;

  Json identity() const;

  const TrainingRequest& request_;
  Clock::time_point due_;
};

}  // namespace gaitsmith
