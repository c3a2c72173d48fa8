#include "core/deploy/cpp_exporter.h"

#include <QRegularExpression>
#include <algorithm>
#include <format>

#include "core/base/files.h"
#include "core/base/table.h"
#include "core/base/text.h"
#include "core/base/version.h"
#include "core/deploy/source_text.h"

namespace gaitsmith {
namespace {

// Adds a runtime header, and those that it includes.
void add_runtime_header(const std::string& name, std::vector<ExportedFile>& files) {
  if (std::ranges::contains(files, name, &ExportedFile::path)) return;
  const std::string text = embedded_file("core/runtime/" + name);
  files.push_back({name, text});
  const QRegularExpression include("^#include \"(.+?)\"", QRegularExpression::MultilineOption);
  for (const QRegularExpressionMatch& match : include.globalMatch(QString::fromStdString(text))) {
    add_runtime_header(match.captured(1).toStdString(), files);
  }
}

template <class Signal>
std::string name_lines(const std::vector<Signal>& signals) {
  std::string lines;
  for (const Signal& signal : signals) lines += "    " + c_string(signal.name) + ",\n";
  return lines;
}

template <class Signal>
std::string range_line(std::size_t index, const Signal& signal) {
  return std::format(" *   {:2}  {}, {} to {}", index, c_string(signal.name),
                     number_text(signal.minimum), stored_text(signal.maximum, signal.unit));
}

std::string input_notes(const Shape& shape) {
  std::string lines;
  for (std::size_t i = 0; i < shape.inputs.size(); ++i) {
    const Input& input = shape.inputs[i];
    lines += std::format("{}, usually {}: {}\n", range_line(i, input), number_text(input.usual),
                         c_string(input.help));
  }
  return lines.empty() ? " *   none\n" : lines;
}

std::string output_notes(const Shape& shape) {
  std::string lines;
  for (std::size_t i = 0; i < shape.outputs.size(); ++i) {
    const Output& output = shape.outputs[i];
    lines += range_line(i, output);
    if (output.speed != Output::unlimited) {
      lines += std::format(", at most {} a second\n", stored_text(output.speed, output.unit));
    } else {
      lines += output.role == Output::Role::joint ? ", NOT limited to a servo's speed\n" : "\n";
    }
  }
  return lines;
}

std::map<std::string, std::string> template_values(const ExportRequest& request) {
  const Controller& controller = *request.controller;
  const Shape& shape = controller.shape();
  const Equations& equations = controller.equations();

  std::vector<float> start, usual;
  start.reserve(shape.states.size());
  for (const State& state : shape.states) start.push_back(state.start);
  usual.reserve(shape.inputs.size());
  for (const Input& input : shape.inputs) usual.push_back(input.usual);
  if (usual.empty()) usual.push_back(0);  // C has no empty arrays
  std::string sizes;
  for (const int size : equations.sizes)
    sizes += (sizes.empty() ? "" : ", ") + std::to_string(size);
  std::string columns = "time";
  for (const Output& output : shape.outputs) columns += ',' + csv_field(output.name);

  return {
      {"name", c_string(request.name)},
      {"kind", controller.kind()},
      {"version", version()},
      {"prefix", request.prefix},
      {"PREFIX", QString::fromStdString(request.prefix).toUpper().toStdString()},
      {"inputs", std::to_string(shape.inputs.size())},
      {"states", std::to_string(shape.states.size())},
      {"outputs", std::to_string(shape.outputs.size())},
      {"family_states", std::to_string(controller.family_states())},
      {"scratch", std::to_string(std::max(1, equations.scratch))},
      {"step", std::format("{:#}", shape.step)},
      {"input_notes", input_notes(shape)},
      {"output_notes", output_notes(shape)},
      {"input_names", name_lines(shape.inputs)},
      {"state_names", name_lines(shape.states)},
      {"output_names", name_lines(shape.outputs)},
      {"columns", c_string(columns)},
      {"header", equations.header},
      {"type", equations.type},
      {"sizes", "{" + sizes + "}"},
      {"table", c_floats(equations.table)},
      {"start", c_floats(start)},
      {"usual", c_floats(usual)},
  };
}

std::vector<ExportedFile> generate(const ExportRequest& request) {
  const auto values = template_values(request);
  std::vector<ExportedFile> files{{"gait.h", fill_template("cpp/gait.h.mustache", values)},
                                  {"gait.cpp", fill_template("cpp/gait.cpp.mustache", values)}};
  add_runtime_header(request.controller->equations().header, files);
  add_runtime_header("controller.h", files);
  files.push_back({"example/main.cpp", fill_template("cpp/main.cpp.mustache", values)});
  return files;
}

}  // namespace

Exporter cpp_exporter() {
  return {
      .format = "cpp",
      .label = "C++",
      .help = "The controller as C++11 with no dependencies, callable from C, for any firmware.",
      .next_step =
          "Next, build example/main.cpp as its first lines say, then copy the other files into "
          "your firmware.",
      .generate = generate};
}

}  // namespace gaitsmith
