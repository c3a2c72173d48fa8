#include "core/gait/recording_binding.h"

#include <QRegularExpression>
#include <algorithm>

#include "core/base/error.h"
#include "core/base/text.h"

namespace gaitsmith {
namespace {

// "LF Fémur_deg" and "lf_femur_joint" are both "lffemur".
QString bare(const std::string& name) {
  static const QRegularExpression extras(
      R"(([\W_](joint|angle|pos|position|deg|degrees|rad|radians))+$|[^\p{L}\p{N}])");
  return QString::fromStdString(name)
      .normalized(QString::NormalizationForm_KD)
      .toCaseFolded()
      .remove(extras);
}

}  // namespace

Binding propose_binding(const Cycle& cycle, const Robot& robot) {
  std::vector<std::string> columns;
  std::vector<QString> bare_columns, bare_joints;
  for (const Cycle::Track& track : cycle.tracks) {
    columns.push_back(track.name);
    bare_columns.push_back(bare(track.name));
  }
  const std::vector<const Joint*> joints = robot.joints();
  bare_joints.reserve(joints.size());
  for (const Joint* joint : joints) bare_joints.push_back(bare(joint->name));

  // A loose match counts only if it is the only one, on both sides.
  Binding binding(columns.size());
  for (std::size_t j = 0; j < joints.size(); ++j) {
    const QString& key = bare_joints[j];
    if (const auto same = std::ranges::find(columns, joints[j]->name); same != columns.end()) {
      binding[same - columns.begin()] = joints[j]->name;
    } else if (!key.isEmpty() && std::ranges::count(bare_columns, key) == 1 &&
               std::ranges::count(bare_joints, key) == 1) {
      binding[std::ranges::find(bare_columns, key) - bare_columns.begin()] = joints[j]->name;
    }
  }
  return std::ranges::all_of(binding, &std::string::empty) ? Binding() : binding;
}

Binding require_binding(const Cycle& cycle, const Robot& robot, const std::string& place) {
  Binding binding = propose_binding(cycle, robot);
  if (!binding.empty()) return binding;
  std::vector<std::string> names;
  for (const Joint* joint : robot.joints()) names.push_back(joint->name);
  throw Error(place, "No column has the name of one of the robot's joints.",
              "Leave it unbound, or name the columns " + list_text(names, "and") + ".");
}

}  // namespace gaitsmith
