// The long commands: they show progress, and Ctrl+C stops them and keeps what they have.
#include <atomic>
#include <chrono>
#include <csignal>
#include <cstdio>
#include <filesystem>
#include <unistd.h>
#include <utility>

#include <nlohmann/json.hpp>

#include "app/cli/checkpoint.h"
#include "app/cli/commands.h"
#include "app/cli/launcher.h"
#include "app/cli/report.h"
#include "core/base/error.h"
#include "core/base/files.h"
#include "core/base/text.h"
#include "core/controllers/capabilities.h"
#include "core/project/project_file.h"
#include "core/project/project_update.h"
#include "core/training/study_folder.h"

namespace gaitsmith::cli {
namespace {

std::atomic<bool> interrupted = false;

// One line on standard error: rewritten in place on a terminal, and repeated slowly in a log.
class ProgressLine {
 public:
  ProgressLine() {
    std::signal(SIGINT, [](int) {
      interrupted = true;
      std::signal(SIGINT, SIG_DFL);
    });
  }
  ~ProgressLine() {
    if (terminal_) std::fputs("\r\33[K", stderr);
  }

  std::stop_token stop() const { return stop_.get_token(); }

  void update(const std::function<std::string()>& text) {
    if (interrupted) stop_.request_stop();
    const auto now = std::chrono::steady_clock::now();
    if (now - shown_ < std::chrono::milliseconds(terminal_ ? 100 : 2000)) return;
    shown_ = now;
    std::fputs((terminal_ ? "\r\33[K" + text() : text() + "\n").c_str(), stderr);
  }

 private:
  bool terminal_ = isatty(STDERR_FILENO) != 0;
  std::chrono::steady_clock::time_point shown_ = std::chrono::steady_clock::now();
  std::stop_source stop_;
};

// With no --target, a project's only gait is meant.
const Item& target_item(const Project& project, const std::string& name) {
  if (!name.empty()) return project.at(name);
  std::vector<std::string> gaits;
  for (const Item& item : project.items) {
    if (item.controller->as<CycleSource>() != nullptr) gaits.push_back(item.name);
  }
  if (gaits.size() == 1) return project.at(gaits.front());
  throw Error("--target", "This family learns a gait or a recording, and none is named.",
              gaits.empty() ? "Design or import one first." : "Name " + list_text(gaits) + ".");
}

ControllerPtr start_of(const Project& project, const Trainer& trainer, const Arguments& arguments) {
  if (arguments.start.empty()) return nullptr;
  if (trainer.starts_from == nullptr) {
    throw Error("--start", "This family always starts afresh.", "Leave the option out.");
  }
  const Item& item = project.at(arguments.start);
  if (!trainer.starts_from(*item.controller)) {
    throw Error("--start", "This family cannot go on from " + item.name + ".",
                "Name a gait, or a controller of its own kind.");
  }
  item.controller->require_usable(item.name, {});
  return item.controller;
}

// Every rank makes the same one, from the leader's project.
TrainingRequest request_of(const Project& project, const Trainer& trainer,
                           const Arguments& arguments, Cluster* cluster) {
  TrainingRequest request{.robot = project.robot,
                          .options = applied(trainer.options, arguments.settings),
                          .seed = arguments.seed,
                          .threads = arguments.threads,
                          .start = start_of(project, trainer, arguments),
                          .cluster = cluster};
  if (cluster != nullptr && request.threads == 0) request.threads = own_cores();
  if (trainer.needs_target) {
    const Item& item = target_item(project, arguments.target);
    if (item.name == arguments.name) {
      throw Error(item.name, "A controller cannot replace its own target.",
                  "Give it another name.");
    }
    request.target = item.controller;
  } else if (!arguments.target.empty()) {
    throw Error("--target", "This family finds its own gait.", "Leave the option out.");
  }
  if (trainer.is_long) {
    request.checkpoint = leaders_text(cluster, [&] { return checkpoint_file(arguments, request); });
  } else if (!arguments.checkpoint.empty()) {
    throw Error("--checkpoint", "This family trains too quickly to keep one.",
                "Leave the option out.");
  }
  return request;
}

Project shared_project(const Arguments& arguments, Cluster* cluster) {
  if (cluster == nullptr) return load_project(arguments.project);
  const auto read = [&] { return project_text(load_project(arguments.project)); };
  return parse_project(leaders_text(cluster, read), arguments.project);
}

void report_training(const Item& item, bool as_json) {
  const TrainingSummary& summary = item.training->summary;
  Report report;
  report.json()["name"] = item.name;
  report.line("Saved as " + item.name + ".");
  report.sentence("verdict", summary.verdict);
  report.flag("reached_target", "Reached its target", summary.reached_target);
  for (const Measure& measure : summary.measures) report.add(measure);
  report.print(as_json);
  if (!summary.reached_target) tell(item.name + " missed its target. " + summary.verdict);
}

void lead_training(const Trainer& trainer, const Arguments& arguments, Cluster* cluster) {
  require_changeable(arguments.project);
  const Project before = shared_project(arguments, cluster);
  const TrainingRequest request = request_of(before, trainer, arguments, cluster);
  const bool replace = arguments.force || holds_stopped_run(before, arguments.name, request);
  if (!replace) require_free_name(before, arguments);
  before.require_name(arguments.name, true);
  const int target = trainer.needs_target ? target_item(before, arguments.target).id : 0;
  std::error_code absent;
  bool resumes = std::filesystem::exists(request.checkpoint, absent);

  bool stopped = false;
  const TrainingResult result = [&] {
    ProgressLine line;
    const auto show = [&](const Progress& progress) {
      // Only progress shows that the file is a checkpoint, and so is safe to delete.
      if (std::exchange(resumes, false)) {
        tell("Resuming from " + request.checkpoint + ". Delete it to start afresh.");
      }
      line.update([&] {
        return std::to_string(static_cast<int>(100 * progress.fraction)) + "%  " + progress.stage +
               "  " + trainer.curves[0].series[0] + " " + number_text(progress.values[0]);
      });
    };
    TrainingResult trained = gaitsmith::train(trainer, request, show, line.stop());
    stopped = line.stop().stop_requested();
    return trained;
  }();

  // Another command may have taken the name meanwhile; then both results are kept.
  std::string name = arguments.name;
  const Project after = update_project(arguments.project, [&](Project& project) {
    if (!replace) name = project.unused_name(name);
    project.add_trained(name, request, target, result, replace);
  });
  report_training(after.at(name), arguments.json);
  if (!stopped) {
    std::filesystem::remove(request.checkpoint, absent);
  } else if (std::filesystem::exists(request.checkpoint, absent)) {
    tell("The run was stopped, and is kept in " + request.checkpoint + ".");
  }
}

}  // namespace

void train(const Arguments& arguments) {
  const Trainer& trainer = *find_trainer(arguments.kind);
  if (!trainer.is_long) return lead_training(trainer, arguments, nullptr);
  on_cluster([&](Cluster* cluster) { lead_training(trainer, arguments, cluster); });
}

void share_training(const Arguments& arguments) {
  const Trainer& trainer = *find_trainer(arguments.kind);
  if (!trainer.is_long) return;
  on_cluster([&](Cluster* cluster) {
    const Project project = shared_project(arguments, cluster);
    gaitsmith::train(trainer, request_of(project, trainer, arguments, cluster));
  });
}

void study(const Arguments& arguments) {
  const Project project = load_project(arguments.project);
  StudyRequest request{.robot = project.robot,
                       .seeds = arguments.seeds,
                       .first_seed = arguments.seed,
                       .threads = arguments.threads};
  for (const std::string& text : arguments.entrants) {
    if (request.entrants.emplace_back(entrant_of(text)).trainer.needs_target) {
      request.target = target_item(project, arguments.target).controller;
    }
  }
  if (!arguments.out.empty()) make_folder(arguments.out);

  const Study result = [&] {
    ProgressLine line;
    const auto show = [&](int done, int total) {
      line.update([&] { return std::to_string(done) + " of " + std::to_string(total) + " runs"; });
    };
    return run_study(request, show, line.stop());
  }();

  std::fputs((arguments.json ? json_text(study_json(result)) : study_text(result)).c_str(), stdout);
  if (!arguments.out.empty()) save_study(result, arguments.out);
}

}  // namespace gaitsmith::cli
