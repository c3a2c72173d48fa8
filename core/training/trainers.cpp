#include "core/training/evolved/evolved_trainers.h"
#include "core/training/trainer.h"

namespace gaitsmith {

const std::vector<Trainer>& trainers() {
  static const std::vector<Trainer> all{
      ehw_trainer(),
      ann_trainer(),
  };
  return all;
}

}  // namespace gaitsmith
