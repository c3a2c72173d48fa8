// The long commands: they show progress, and Ctrl+C stops them and keeps what they have.
#include <atomic>
#include <chrono>
#include <csignal>
#include <cstdio>
#include <unistd.h>

#include <nlohmann/json.hpp>

#include "app/cli/commands.h"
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

}  // namespace

void train(const Arguments& arguments) {
  const Project before = load_project(arguments.project);
  require_free_name(before, arguments);
  require_changeable(arguments.project);
  const Trainer& trainer = *find_trainer(arguments.kind);
  TrainingRequest request{.robot = before.robot,
                          .options = applied(trainer.options, arguments.settings),
                          .seed = arguments.seed,
                          .threads = arguments.threads};
  int target = 0;
  if (trainer.needs_target) {
    const Item& item = target_item(before, arguments.target);
    if (item.name == arguments.name) {
      throw Error(item.name, "A controller cannot replace its own target.",
                  "Give it another name.");
    }
    request.target = item.controller;
    target = item.id;
  } else if (!arguments.target.empty()) {
    throw Error("--target", "This family finds its own gait.", "Leave the option out.");
  }

  const TrainingResult result = [&] {
    ProgressLine line;
    const auto show = [&](const Progress& progress) {
      line.update([&] {
        return std::to_string(static_cast<int>(100 * progress.fraction)) + "%  " + progress.stage +
               "  " + trainer.curves[0].series[0] + " " + number_text(progress.values[0]);
      });
    };
    return gaitsmith::train(trainer, request, show, line.stop());
  }();

  // Another command may have taken the name meanwhile; then both results are kept.
  std::string name = arguments.name;
  const Project after = update_project(arguments.project, [&](Project& project) {
    if (!arguments.force) name = project.unused_name(name);
    project.add_trained(name, request, target, result, arguments.force);
  });

  const TrainingSummary& summary = after.at(name).training->summary;
  Report report;
  report.json()["name"] = name;
  report.line("Saved as " + name + ".");
  report.sentence("verdict", summary.verdict);
  report.flag("reached_target", "Reached its target", summary.reached_target);
  for (const Measure& measure : summary.measures) report.add(measure);
  report.print(arguments.json);
  if (!summary.reached_target) tell(name + " missed its target. " + summary.verdict);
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
