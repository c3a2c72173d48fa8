#include "core/base/version.h"

namespace gaitsmith {

const char* version() { return GAITSMITH_VERSION; }

}  // namespace gaitsmith
