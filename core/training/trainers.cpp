#include "core/training/evolved/evolved_trainers.h"
#include "core/training/matsuoka/matsuoka_trainer.h"
#include "core/training/sine_net/sine_net_trainer.h"
#include "core/training/trainer.h"

namespace gaitsmith {

const std::vector<Trainer>& trainers() {
  static const std::vector<Trainer> all{
      matsuoka_trainer(),
      ehw_trainer(),
      ann_trainer(),
      sine_net_trainer(),
  };
  return all;
}

}  // namespace gaitsmith
