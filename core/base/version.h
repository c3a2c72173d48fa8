#pragma once

namespace gaitsmith {

const char* version();

}  // namespace gaitsmith
