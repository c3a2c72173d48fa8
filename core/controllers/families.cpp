#include <algorithm>

#include "core/controllers/designed_gait.h"
#include "core/controllers/evolved/ann_controller.h"
#include "core/controllers/evolved/ehw_controller.h"
#include "core/controllers/family.h"
#include "core/controllers/matsuoka.h"
#include "core/controllers/reactive.h"
#include "core/controllers/recorded_gait.h"
#include "core/controllers/sine_net.h"

namespace gaitsmith {

const std::vector<Family>& families() {
  static const std::vector<Family> all{
      designed_gait_family(), recorded_gait_family(), matsuoka_family(), ehw_family(),
      ann_family(),           sine_net_family(),      reactive_family(),
  };
  return all;
}

const Family* find_family(const std::string& kind) {
  const auto found = std::ranges::find(families(), kind, &Family::kind);
  return found == families().end() ? nullptr : &*found;
}

}  // namespace gaitsmith
