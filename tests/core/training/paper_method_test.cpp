#include <algorithm>
#include <array>
#include <numbers>
#include <random>
#include <set>

#include "core/analysis/cycle_error.h"
#include "core/controllers/designed_gait.h"
#include "core/controllers/matsuoka.h"
#include "core/optimize/rmsprop.h"
#include "core/robot/robot_file.h"
#include "core/training/matsuoka/paper_objective.h"
#include "core/training/matsuoka/paper_training.h"
#include "tests/support/suite.h"

namespace gaitsmith {

class PaperMethodTest : public QObject {
  Q_OBJECT

  static double target(int output, double phase) {
    return 0.5 + 0.4 * std::sin(2 * pi * phase + output) + 0.1 * std::cos(4 * pi * phase);
  }

  // A ring of units with one chord. An odd ring is frustrated, and so sensitive that floats and
  // doubles cross zero in different steps.
  static PaperModel ring(int units, double rise_time) {
    std::vector<std::pair<int, int>> pairs{{0, 2}};
    for (int i = 0; i < units; ++i) pairs.emplace_back(i, (i + 1) % units);
    PaperModel model = PaperModel::of(std::vector<int>(units), pairs);
    std::mt19937 engine(units);
    for (double& value : model.values) value = std::uniform_real_distribution(-0.3, 0.3)(engine);
    for (int k = 0; k <= units; ++k) model.values[model.coupling_at(k)] -= 1.5;
    model.values[PaperModel::rise_time] = std::log(rise_time);
    model.values[PaperModel::adaptation_time] = std::log(3 * rise_time);
    return model;
  }

  static double frequency_miss(const MatsuokaNetwork& network) {
    const double tr = network.rise_time;
    const double ta = network.adaptation_time;
    const double wfe = network.mutual_inhibition;
    const double omega =
        std::sqrt(((tr + ta) * network.adaptation_gain - tr * wfe) / (tr * wfe)) / ta;
    return std::abs(omega / (2 * pi) - 1);
  }

  // A difference must be tiny to pass no rectifier's corner, and floats would round it away.
  static std::vector<double> unrounded_table(const MatsuokaNetwork& network) {
    using Layout = runtime::Matsuoka;
    std::vector<double> table(std::from_range, runtime_table(network));
    table[Layout::rise_rate] = 1 / network.rise_time;
    table[Layout::adaptation_rate] = 1 / network.adaptation_time;
    table[Layout::adaptation_gain] = network.adaptation_gain;
    table[Layout::mutual_inhibition] = network.mutual_inhibition;
    for (std::size_t k = 0; k < network.couplings.size(); ++k) {
      const std::size_t first = Layout::shared_values + Layout::per_coupling * k;
      table[first + Layout::coupling_weight] = network.couplings[k].weight;
    }
    return table;
  }

  // Eqs. 34 and 35 on the runtime's own step, in double.
  static double loss_of(const PaperModel& model, double shift) {
    const MatsuokaNetwork network = normalise(model);
    const std::vector<double> table = unrounded_table(network);
    std::vector<double> state = network.start;
    std::vector<double> scratch(2 * state.size());
    std::vector<double> y(model.units());
    constexpr std::array<double, 2> inputs{1, 1};
    constexpr int cycle = PaperModel::steps_per_cycle;
    double sum = 0;
    for (int step = -cycle; step < 2 * cycle; ++step) {
      runtime_sizes(network).step(table.data(), state.data(), inputs.data(), y.data(),
                                  scratch.data());
      double square = 0;
      for (int i = 0; i < model.units(); ++i) {
        square += std::pow(y[i] - target(i, shift + 1.0 * step / cycle), 2);
      }
      if (step >= 0) sum += std::sqrt(square / model.units());
    }
    const double miss = frequency_miss(network);
    return sum / (2 * cycle) + (miss > 0.1 ? miss : 0);
  }

  static TrainingRequest request_for(const std::string& robot, const std::string& gait,
                                     const std::string& readout) {
    TrainingRequest request{.robot = built_in_robot(robot)};
    request.target = preset_controller(request.robot, gait);
    request.options.add(Parameter::choice("readout", "", "", {readout}));
    return request;
  }

 private Q_SLOTS:
  void rmsprop_starts_with_steps_of_one_size_and_finds_a_minimum() {
    std::array values{1.0, 1.0, 1.0};
    RmsProp optimiser(3);
    optimiser.step(values, std::array{1000.0, -0.01, 0.0}, 0.1);
    VERIFY_NEAR(values[0], 1 - 0.1 / std::sqrt(0.1), 1e-6);
    VERIFY_NEAR(values[1], 1 + 0.1 / std::sqrt(0.1), 1e-5);
    QCOMPARE(values[2], 1.0);
    for (int i = 0; i < 1000; ++i) {
      const std::array gradient{1000 * (values[0] - 2), 0.01 * (values[1] + 1), 0.0};
      optimiser.step(values, gradient, 0.1 * std::pow(0.995, i));
    }
    VERIFY_NEAR(values[0], 2, 1e-3);
    VERIFY_NEAR(values[1], -1, 1e-3);
  }

  void the_normalisation_layer_follows_equations_28_to_33() {
    PaperModel model = PaperModel::of({0, 0, 0}, {{0, 1}, {1, 2}});
    model.values[PaperModel::adaptation_time] = std::numbers::ln2;
    const MatsuokaNetwork network = normalise(model);
    VERIFY_NEAR(network.mutual_inhibition, 1 + 0.5 + 1, 1e-12);
    // The units' sums are 1, 2 and 1.
    constexpr double e = std::numbers::e;
    VERIFY_NEAR(network.adaptation_gain, 2.5 + (2 * e + 2 * e * e) / (2 * e + e * e), 1e-12);
    QVERIFY(meets_conditions(network));
    // Smoothmax is below the maximum, which a small exp(beta) no longer makes up for.
    model.values[PaperModel::adaptation_gain] = -3;
    QVERIFY(!meets_conditions(normalise(model)));
  }

  void the_gradient_agrees_with_finite_differences_of_the_runtime() {
    std::set<bool> regularised;
    for (const auto& [units, rise_time] : {std::pair(4, 0.1), {4, 0.15}, {12, 0.07}, {18, 0.1}}) {
      PaperModel model = ring(units, rise_time);
      regularised.insert(frequency_miss(normalise(model)) > 0.1);
      const PaperLoss result = PaperObjective(units, target, 2)(model);
      VERIFY_NEAR(result.loss, loss_of(model, result.shift), 1e-5);
      QVERIFY(result.loss < loss_of(model, result.shift + 0.25));
      for (int i = 0; i < std::ssize(model.values); i += i < model.readout_at(0, 0) ? 1 : 5) {
        const double h = i < model.readout_at(0, 0) ? 1e-7 : 1e-3;
        model.values[i] += h;
        const double above = loss_of(model, result.shift);
        model.values[i] -= 2 * h;
        const double slope = (above - loss_of(model, result.shift)) / (2 * h);
        model.values[i] += h;
        VERIFY_NEAR(result.gradient[i], slope, 2e-5 + 1e-4 * std::abs(slope));
      }
    }
    QCOMPARE(regularised.size(), 2);
  }

  void the_three_stages_fit_the_tripod_with_the_papers_structure() {
    const TrainingRequest request = request_for("hexapod", "tripod", "block");
    std::vector<std::string> stages;
    Progress last;
    const auto report = [&](const Progress& progress) {
      if (progress.stage != last.stage) stages.push_back(progress.stage);
      last = progress;
    };
    const ControllerPtr trained = train_matsuoka_by_paper(request, report, {}).controller;
    QCOMPARE(stages.size(), 8);
    QVERIFY(stages[0] == "One unit" && stages[6] == "Leg 6 of 6" && stages[7] == "Body");
    VERIFY_NEAR(last.fraction, 1, 1e-9);
    // The same method in JAX fits a recorded tripod's window to 0.04; a constant scores 0.3.
    QVERIFY(last.values[1] < 0.1);

    const MatsuokaNetwork& network = trained->as<MatsuokaCpg>()->network();
    QCOMPARE(network.couplings.size(), 6 * 3 + 15);
    for (int i = 0; i < 18 * 36; ++i) QCOMPARE(network.readout[i] != 0, i / 36 / 3 == i % 18 / 3);
    VERIFY_NEAR(settle(trained).period / request.target->period(), 1, 0.05);
    QVERIFY(cycle_error(trained, request.target->as<CycleSource>()->cycle()).error < 0.3);
  }

  void a_stop_keeps_the_best_so_far_and_the_seed_decides_it() {
    const auto stopped_in = [](const std::string& stage, std::uint32_t seed) {
      TrainingRequest request = request_for("quadruped", "walk", "dense");
      request.seed = seed;
      std::stop_source source;
      ControllerPtr best;
      const auto report = [&](const Progress& progress) {
        if (progress.stage != stage) return;
        best = progress.best();
        source.request_stop();
      };
      const ControllerPtr kept =
          train_matsuoka_by_paper(request, report, source.get_token()).controller;
      return std::pair(kept->as<MatsuokaCpg>()->network(), best->as<MatsuokaCpg>()->network());
    };
    const auto [kept, best] = stopped_in("Body", 1);
    QVERIFY(kept == best);
    QVERIFY(!std::ranges::contains(kept.readout, 0.0));
    QVERIFY(stopped_in("One unit", 1) == stopped_in("One unit", 1));
    QVERIFY(stopped_in("One unit", 1) != stopped_in("One unit", 2));
  }
};

const bool listed = test::list_suite<PaperMethodTest>();

}  // namespace gaitsmith

#include "paper_method_test.moc"
