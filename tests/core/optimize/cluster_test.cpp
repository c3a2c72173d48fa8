#include "core/optimize/cluster.h"

#include <atomic>
#include <barrier>
#include <thread>

#include <oneapi/tbb/task_arena.h>

#include "core/base/error.h"
#include "tests/support/suite.h"

namespace gaitsmith {
namespace {

// Threads play the ranks. Each has as many threads of its own as `threads` says.
void on_ranks(const std::vector<int>& threads, const std::function<void(Cluster*)>& work) {
  struct Rank : Cluster {
    Rank(int index, std::vector<std::string>& board, std::barrier<>& meeting)
        : index(index), board(board), meeting(meeting) {}
    int rank() const override { return index; }
    std::vector<std::string> exchange(const std::string& bytes) override {
      board[index] = bytes;
      meeting.arrive_and_wait();
      std::vector<std::string> all = board;
      meeting.arrive_and_wait();
      return all;
    }
    int index;
    std::vector<std::string>& board;
    std::barrier<>& meeting;
  };

  std::vector<std::string> board(threads.size());
  std::barrier meeting(std::ssize(threads));
  std::vector<std::jthread> ranks;
  ranks.reserve(threads.size());
  for (int i = 0; i < std::ssize(threads); ++i) {
    ranks.emplace_back([&, i] {
      Rank rank(i, board, meeting);
      tbb::task_arena(threads[i]).execute([&] { work(&rank); });
    });
  }
}

void square(int index, std::span<double> results) {
  results[0] = index;
  results[1] = index * index;
}

}  // namespace

class ClusterTest : public QObject {
  Q_OBJECT

 private Q_SLOTS:
  void every_rank_gets_every_result_in_order() {
    for (const int count : {0, 1, 2, 7, 100}) {
      std::vector<double> expected;
      for (int i = 0; i < count; ++i) expected.append_range(std::array{i, i * i});
      QVERIFY(evaluate_jobs(nullptr, count, 2, square) == expected);
      std::vector<std::vector<double>> results(3);
      on_ranks({1, 2, 1}, [&](Cluster* cluster) {
        results[cluster->rank()] = evaluate_jobs(cluster, count, 2, square);
      });
      QVERIFY(results == std::vector(3, expected));
    }
  }

  void a_rank_with_twice_the_threads_does_twice_the_jobs() {
    std::array<std::atomic<int>, 2> done{};
    on_ranks({1, 2}, [&](Cluster* cluster) {
      evaluate_jobs(cluster, 30, 1, [&](int, std::span<double>) { ++done[cluster->rank()]; });
    });
    QCOMPARE(done[0], 10);
    QCOMPARE(done[1], 20);
  }

  void the_ranks_agree_on_a_stop_and_on_the_leaders_text() {
    std::array<std::string, 3> heard;
    on_ranks({1, 1, 1}, [&](Cluster* cluster) {
      std::string& words = heard[cluster->rank()];
      words = leaders_text(cluster, [&] { return leads(cluster) ? "leader" : "follower"; });
      words += on_any_rank(cluster, false) ? " stop" : " go";
      words += on_any_rank(cluster, cluster->rank() == 2) ? " stop" : " go";
    });
    for (const std::string& words : heard) QCOMPARE(words, "leader go stop");
  }

  void a_rank_that_rounds_differently_stops_them_all() {
    std::array<std::string, 3> refusals;
    on_ranks({1, 1, 1}, [&](Cluster* cluster) {
      require_lockstep(cluster, std::array{0.3});
      refusals[cluster->rank()] = test::refusal(
          [&] { require_lockstep(cluster, std::array{cluster->rank() == 2 ? 0.1 + 0.2 : 0.3}); });
    });
    for (const std::string& refusal : refusals) VERIFY_CONTAINS(refusal, "Rank 2");
  }

  void a_job_that_throws_reaches_the_caller() {
    const auto fail = [](int index, std::span<double>) {
      if (index == 5) throw Error("", "The fifth failed.", "");
    };
    VERIFY_CONTAINS(test::refusal([&] { evaluate_jobs(nullptr, 9, 1, fail); }), "fifth");
  }
};

const bool listed = test::list_suite<ClusterTest>();

}  // namespace gaitsmith

#include "cluster_test.moc"
