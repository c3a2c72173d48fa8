// A Matsuoka network in a project file.
#pragma once

#include "core/controllers/matsuoka_network.h"

namespace gaitsmith {

Json matsuoka_json(const MatsuokaNetwork& network);
MatsuokaNetwork read_matsuoka(const JsonNode& saved);

}  // namespace gaitsmith
