#include "core/deploy/exporter.h"

#include <QFileInfo>
#include <QRegularExpression>
#include <format>

#include "core/base/error.h"
#include "core/base/files.h"
#include "core/base/text.h"

namespace gaitsmith {
namespace {

void require_prefix(const std::string& prefix) {
  const auto matches = [&](const char* pattern) {
    return QRegularExpression(QRegularExpression::anchoredPattern(QString(pattern)))
        .match(QString::fromStdString(prefix))
        .hasMatch();
  };
  if (prefix.size() > 32 || !matches("[A-Za-z][A-Za-z0-9]*(_[A-Za-z0-9]+)*")) {
    throw Error("prefix", '"' + prefix + "\" cannot begin a name in C.",
                "Use up to 32 letters and digits, a letter first, with single underscores between "
                "words: front_legs.");
  }
  // The types that the headers of C and POSIX declare as WORD_t.
  if (matches("u?int(ptr|max|(_least|_fast)?\\d+)|char\\d+|s?size|float|double|wchar|wint|ptrdiff|"
              "nullptr|max_align|l{0,2}div|time|timer|clock|clockid|fpos|locale|l?off|mode|key|"
              "dev|ino|nlink|[pgu]?id|register|sigset|error|pthread")) {
    throw Error("prefix", "The C library already has a type called " + prefix + "_t.",
                "Choose another word, such as " + prefix + "_gait.");
  }
}

// A trained controller keeps the limits that the robot had then.
void require_present_limits(const ExportRequest& request) {
  const std::vector<Output> joints = joint_outputs(*request.robot);
  for (const Output& output : request.controller->shape().outputs) {
    const int index = index_of(joints, output.name);
    if (index < 0 || output.speed == Output::unlimited) continue;
    const Output& joint = joints[index];
    if (output.minimum < joint.minimum || output.maximum > joint.maximum ||
        output.speed > joint.speed) {
      throw Error(
          request.name,
          std::format("It lets {} go further or faster than the robot now allows.", joint.name),
          "Train it again for this robot.");
    }
  }
}

}  // namespace

const Exporter& exporter_for(const std::string& format) {
  std::vector<std::string> formats;
  for (const Exporter& exporter : exporters()) {
    if (exporter.format == format) return exporter;
    formats.push_back(exporter.format);
  }
  throw Error(format, "There is no such format.", "Use " + list_text(formats) + ".");
}

std::vector<ExportedFile> generate_export(const Exporter& exporter, const ExportRequest& request) {
  if (!exporter.needs_controller) return exporter.generate(request);
  require_prefix(request.prefix);
  const std::string obstacle = exporter.obstacle ? exporter.obstacle(*request.controller) : "";
  if (!obstacle.empty()) throw Error(request.name, obstacle, "Choose another format.");
  request.controller->require_usable(request.name, {});
  if (request.robot) require_present_limits(request);
  return exporter.generate(request);
}

void write_export(const std::vector<ExportedFile>& files, const std::string& folder) {
  if (folder.empty()) throw Error("", "No folder is given.", "Name one to export into.");
  make_folder(folder);
  // Folders first, so that a failure there leaves an earlier export whole.
  for (const ExportedFile& file : files) {
    make_folder(QFileInfo(QString::fromStdString(folder + '/' + file.path)).path().toStdString());
  }
  for (const ExportedFile& file : files) write_file(folder + '/' + file.path, file.content);
}

}  // namespace gaitsmith
