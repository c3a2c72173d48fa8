#include "app/cli/launcher.h"

#include <algorithm>
#include <chrono>
#include <cstdlib>
#include <cstring>
#include <format>
#include <mpi.h>
#include <numeric>
#include <sched.h>
#include <thread>
#include <unistd.h>

#include "core/base/error.h"
#include "core/base/text.h"

namespace gaitsmith::cli {
namespace {

// Open MPI's launcher tells each process its place through the environment.
int launcher_says(const char* variable, int otherwise) {
  const char* const text = std::getenv(variable);
  return text == nullptr ? otherwise : static_cast<int>(parse_number(text).value_or(otherwise));
}

// The cores of the launcher, which is this process's parent.
cpu_set_t launchers_cores() {
  cpu_set_t cores{};
  sched_getaffinity(getppid(), sizeof cores, &cores);
  return cores;
}

// A failure of MPI itself ends every rank, with Open MPI's message.
class MpiCluster final : public Cluster {
 public:
  // Each message begins with one of these. A rank's last one is `done` or `failed`, so no rank is
  // ever left waiting for one that has gone.
  enum class News : char { working, done, failed };

  MpiCluster() {
    int provided = 0;
    MPI_Init_thread(nullptr, nullptr, MPI_THREAD_FUNNELED, &provided);
    MPI_Comm_rank(MPI_COMM_WORLD, &rank_);
    MPI_Comm_size(MPI_COMM_WORLD, &size_);
  }
  MpiCluster(const MpiCluster&) = delete;
  MpiCluster& operator=(const MpiCluster&) = delete;
  ~MpiCluster() override { MPI_Finalize(); }

  int rank() const override { return rank_; }
  std::vector<std::string> exchange(const std::string& bytes) override {
    return announce(News::working, bytes);
  }

  bool has_ended() const { return ended_; }

  std::vector<std::string> announce(News news, const std::string& bytes) {
    std::vector<std::string> all = gather(static_cast<char>(news) + bytes);
    const auto first = [&](News sought) {
      return std::ranges::find(all, static_cast<char>(sought),
                               [](const std::string& message) { return message.front(); });
    };
    ended_ = first(News::done) != all.end() || first(News::failed) != all.end();
    if (const auto failure = first(News::failed); failure != all.end()) {
      const auto rank = failure - all.begin();
      throw Error(rank == 0 ? "" : std::format("Rank {}", rank), failure->substr(1), "");
    }
    if (ended_ && first(News::working) != all.end()) {
      throw Error("", "Some ranks finished before the others.",
                  "Give every rank the same command, and the same build of Gaitsmith.");
    }
    for (std::string& message : all) message.erase(0, 1);
    return all;
  }

 private:
  std::vector<std::string> gather(const std::string& message) const {
    const int size = static_cast<int>(message.size());
    std::vector<int> sizes(size_);
    MPI_Request request = MPI_REQUEST_NULL;
    MPI_Iallgather(&size, 1, MPI_INT, sizes.data(), 1, MPI_INT, MPI_COMM_WORLD, &request);
    // A blocking call would spin, on a core that a slower rank may need.
    for (int arrived = 0; MPI_Test(&request, &arrived, MPI_STATUS_IGNORE), arrived == 0;) {
      std::this_thread::sleep_for(std::chrono::microseconds(100));
    }

    std::vector<int> starts(size_);
    std::exclusive_scan(sizes.begin(), sizes.end(), starts.begin(), 0);
    std::string joined(starts.back() + sizes.back(), '\0');
    MPI_Allgatherv(message.data(), size, MPI_BYTE, joined.data(), sizes.data(), starts.data(),
                   MPI_BYTE, MPI_COMM_WORLD);
    std::vector<std::string> all(size_);
    for (int rank = 0; rank < size_; ++rank) all[rank] = joined.substr(starts[rank], sizes[rank]);
    return all;
  }

  int rank_ = 0;
  int size_ = 1;
  bool ended_ = false;
};

}  // namespace

bool is_follower() { return launcher_says("OMPI_COMM_WORLD_RANK", 0) > 0; }

void unbind_cores() {
  if (launcher_says("OMPI_MCA_orte_bound_at_launch", 0) == 0) return;
  for (const char* choice : {"OMPI_MCA_hwloc_base_binding_policy", "OMPI_MCA_hwloc_base_cpu_list",
                             "OMPI_MCA_hwloc_base_cpu_set", "OMPI_MCA_orte_rankfile"}) {
    if (std::getenv(choice) != nullptr) return;
  }
  const char* const mapping = std::getenv("OMPI_MCA_rmaps_base_mapping_policy");
  if (mapping != nullptr && strcasestr(mapping, "pe=") != nullptr) return;
  const cpu_set_t cores = launchers_cores();
  sched_setaffinity(0, sizeof cores, &cores);
}

int own_cores() {
  const int neighbours = launcher_says("OMPI_COMM_WORLD_LOCAL_SIZE", 0);
  if (neighbours <= 0) return 0;
  const cpu_set_t cores = launchers_cores();
  const int later = neighbours - 1 - launcher_says("OMPI_COMM_WORLD_LOCAL_RANK", 0);
  return std::max(1, (CPU_COUNT(&cores) + later) / neighbours);
}

void on_cluster(const std::function<void(Cluster*)>& work) {
  if (launcher_says("OMPI_COMM_WORLD_SIZE", 1) <= 1) return work(nullptr);
  MpiCluster cluster;
  try {
    work(&cluster);
  } catch (const std::exception& error) {
    if (cluster.has_ended()) throw;
    cluster.announce(MpiCluster::News::failed, error.what());
  }
  cluster.announce(MpiCluster::News::done, "");
}

}  // namespace gaitsmith::cli
