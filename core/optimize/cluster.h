// Many independent jobs, spread over this process's threads and over other processes.
//
// The processes of a cluster, its ranks, all run the same trainer in lockstep: each holds the whole
// state of the search, and they only divide the jobs. So every rank must call the functions below
// in the same order, from the thread that trains, and may branch only on what all of them know:
// never on its own clock, stop token or files. Each function takes null for a process that works
// alone.
#pragma once

#include <functional>
#include <span>
#include <string>
#include <vector>

namespace gaitsmith {

class Cluster {
 public:
  virtual ~Cluster() = default;

  virtual int rank() const = 0;  // from 0, the leader
  // Gives these bytes to every rank, and returns those of each, by rank. If another rank has thrown
  // an exception in place of calling this, it throws too; so any rank may throw at any time.
  virtual std::vector<std::string> exchange(const std::string& bytes) = 0;
};

// Fills the results of the job with that index. It is called on several threads at once.
using Job = std::function<void(int index, std::span<double> results)>;

// Runs `count` jobs that give `width` numbers each, and returns to every rank the numbers of all,
// job after job. They are the same for any threads and ranks if a job depends on its index alone.
std::vector<double> evaluate_jobs(Cluster* cluster, int count, int width, const Job& job);

// Whether this process is the one that reads and writes files.
bool leads(const Cluster* cluster);

// Whether any rank says so: `on_any_rank(cluster, stop.stop_requested())`.
bool on_any_rank(Cluster* cluster, bool yes);

// What `make` returns on the leader, which alone calls it: a file that only its machine has.
std::string leaders_text(Cluster* cluster, const std::function<std::string()>& make);

// Throws Error unless every rank has exactly these numbers. Call it on the search's mean now and
// then: machines that round differently would otherwise judge different candidates unnoticed.
void require_lockstep(Cluster* cluster, std::span<const double> numbers);

}  // namespace gaitsmith
