#include "widgets/import/import_draft.h"

#include <algorithm>
#include <span>

#include "widgets/theme/colours.h"
#include "widgets/theme/joint_names.h"
#include "widgets/theme/text.h"

namespace gaitsmith {
namespace {

constexpr std::size_t most_points = 200'000;  // in all; more would take too long to draw

// A binding by name is only an offer, so the import goes on without it if the robot cannot follow.
ImportedGait offered_gait(ImportDraft& draft) {
  draft.binding = propose_binding(draft.average->cycle, *draft.robot);
  try {
    return gait_from_recording(draft.robot, *draft.recording, *draft.average, *draft.binding);
  } catch (const Error& error) {
    draft.binding = Binding();
    ImportedGait gait = gait_from_recording(draft.robot, *draft.recording, *draft.average, {});
    gait.notes.push_back("It is not bound to the robot. " +
                         with_readable_joints(error.what(), *draft.robot).toStdString());
    return gait;
  }
}

PlotSeries& add_series(Plot& plot, const std::string& name, const Robot& robot) {
  const int leg = robot.leg_of(name);
  const int colour = leg >= 0 ? leg : static_cast<int>(plot.series.size());
  return plot.series.emplace_back(
      PlotSeries{.name = qt_text(name), .colour = leg_colour(colour), .in_legend = false});
}

}  // namespace

ImportDraft completed(ImportDraft draft) {
  draft.problem.clear();
  draft.needed.reset();
  draft.gait.reset();
  try {
    if (!draft.recording) {
      draft.average = nullptr;
      draft.recording = std::make_shared<Recording>(read_recording(draft.path, draft.reading));
    }
    if (!draft.average) {
      draft.average =
          std::make_shared<AveragedCycle>(average_cycles(*draft.recording, draft.from, draft.to));
    }
    draft.gait = draft.binding ? gait_from_recording(draft.robot, *draft.recording, *draft.average,
                                                     *draft.binding)
                               : offered_gait(draft);
  } catch (const OptionNeeded& error) {
    draft.needed = error.option;
    draft.problem = error.what();
  } catch (const Error& error) {
    draft.problem = error.what();
  }
  return draft;
}

Plot recording_plot(const Recording& recording, const Robot& robot) {
  Plot plot{.title = "Recording: drag the ends of the stretch to average",
            .x = {"Time", Unit::second},
            .y = {"Angle", Unit::radian}};
  const std::size_t rows = recording.times.size();
  const std::size_t run = 2 * rows * recording.joints.size() / most_points + 1;
  for (const Column& joint : recording.joints) {
    PlotSeries& series = add_series(plot, joint.name, robot);
    series.style = PlotSeries::Style::thin;
    // Of each run of rows, the lowest and the highest.
    for (std::size_t start = 0; start < rows; start += run) {
      const auto values = std::span(joint.values).subspan(start, std::min(run, rows - start));
      const auto [low, high] = std::ranges::minmax_element(values);
      for (const auto& kept : {std::min(low, high), std::max(low, high)}) {
        series.x.push_back(recording.times[start + (kept - values.begin())]);
        series.y.push_back(*kept);
        if (low == high) break;
      }
    }
  }
  return plot;
}

Plot cycle_plot(const Cycle& cycle, const Robot& robot) {
  constexpr int points = 200;
  Plot plot{.title = "Averaged cycle", .x = {"Time", Unit::second}, .y = {"Angle", Unit::radian}};
  for (const Cycle::Track& track : cycle.tracks) {
    PlotSeries& series = add_series(plot, track.name, robot);
    for (int i = 0; i <= points; ++i) {
      series.x.push_back(cycle.period * i / points);
      series.y.push_back(track.at(static_cast<double>(i % points) / points));
    }
  }
  return plot;
}

}  // namespace gaitsmith
