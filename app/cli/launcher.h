// Running under mpirun. Nothing else in Gaitsmith knows of MPI.
#pragma once

#include <functional>

#include "core/optimize/cluster.h"

namespace gaitsmith::cli {

// Whether a launcher started this process as a rank other than the leader. Such a process prints
// nothing, and does nothing but share a long training.
bool is_follower();

// Unless the user chose a binding, undoes Open MPI's, which can leave a rank one core of many. Call
// it before any thread starts.
void unbind_cores();

// This rank's share of the cores of its machine; 0 without a launcher.
int own_cores();

// Runs `work` on every rank, with MPI started for just that long; or alone, with null. If it throws
// on any rank it ends on all, and the leader throws that error.
void on_cluster(const std::function<void(Cluster*)>& work);

}  // namespace gaitsmith::cli
