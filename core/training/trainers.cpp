#include "core/training/trainer.h"

namespace gaitsmith {

const std::vector<Trainer>& trainers() {
  static const std::vector<Trainer> all{};
  return all;
}

}  // namespace gaitsmith
