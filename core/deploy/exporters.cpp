// A new format is one line here.
#include "core/deploy/cpp_exporter.h"
#include "core/deploy/csv_exporter.h"
#include "core/deploy/urdf_exporter.h"
#include "core/deploy/verilog/verilog_exporter.h"

namespace gaitsmith {

const std::vector<Exporter>& exporters() {
  static const std::vector<Exporter> list{
      cpp_exporter(),
      csv_exporter(),
      verilog_exporter(),
      urdf_exporter(),
  };
  return list;
}

}  // namespace gaitsmith
