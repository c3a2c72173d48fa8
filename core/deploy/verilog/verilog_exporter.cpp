#include "core/deploy/verilog/verilog_exporter.h"

#include <QRegularExpression>

#include "core/base/error.h"
#include "core/deploy/verilog/servo_table.h"
#include "core/deploy/verilog/testbench.h"
#include "core/deploy/verilog/units.h"

namespace gaitsmith {
namespace {

std::string obstacle(const Controller& controller) {
  if (const auto* evolved = controller.as<EvolvedController>()) {
    return verilog::end_stop_obstacle(*evolved);
  }
  return "Only an evolved circuit (ehw) or an evolved network (ann) becomes Verilog. The others "
         "compute in floating point, which needs a processor.";
}

// Tools confuse a top module with a signal or an instance of the same name.
void require_module_name(const std::string& prefix, const EvolvedController& controller) {
  const QString code = QString::fromStdString(verilog::design_text({controller, "", "_"}))
                           .remove(QRegularExpression("//.*"));
  const QRegularExpression word("\\b" + QString::fromStdString(prefix) + "\\b");
  if (verilog::is_keyword(prefix) || code.contains(word)) {
    throw Error("prefix", "Verilog or the design already uses the word \"" + prefix + "\".",
                "Choose another, such as " + prefix + "_gait.");
  }
}

// Each file has its top module's name, as Verilog's tools expect.
void add_design(const verilog::Design& design, const std::string& folder,
                std::vector<ExportedFile>& files) {
  files.push_back({folder + design.top + ".v", verilog::design_text(design)});
  files.push_back({folder + design.top + "_tb.v", verilog::testbench_text(design)});
}

std::vector<ExportedFile> generate(const ExportRequest& request) {
  const EvolvedController& controller = *request.controller->as<EvolvedController>();
  require_module_name(request.prefix, controller);
  std::vector<ExportedFile> files;
  add_design({controller, request.name, request.prefix}, "", files);
  if (const auto* circuit = controller.as<EhwController>()) {
    const std::string folder = "reconfigurable/";
    const std::string top = request.prefix + "_vfpga";
    add_design({controller, request.name, top, true}, folder, files);
    files.push_back({folder + top + ".hex", verilog::bit_stream_file(*circuit)});
  }
  return files;
}

}  // namespace

Exporter verilog_exporter() {
  return {
      .format = "verilog",
      .label = "Verilog",
      .help =
          "An evolved controller as FPGA hardware with a pin for each servo, and its test bench.",
      .next_step =
          "Next, run the test bench (_tb.v) as its first lines say, then give the design beside it "
          "to your FPGA's tools.",
      .obstacle = obstacle,
      .generate = generate};
}

}  // namespace gaitsmith
