#include "core/deploy/verilog/text.h"

#include <algorithm>
#include <cmath>
#include <format>

namespace gaitsmith::verilog {

int fixed_angle(double degrees) { return static_cast<int>(std::lround(degrees * per_degree)); }

std::string signed_literal(int bits, int value) {
  return std::format("{}{}'sd{}", value < 0 ? "-" : "", bits, std::abs(value));
}

std::string packed(int bits, std::span<const int> fields) {
  std::string text = std::format("{}'h", bits * fields.size());
  for (const int field : fields) {
    text += std::format("{:0{}x}_", field & ((1 << bits) - 1), bits / 4);
  }
  text.pop_back();
  return text;
}

std::string packed_lines(int bits, std::span<const int> fields) {
  const std::size_t per_line = 84 / (bits / 4 + 1);
  std::string text = "{";
  for (std::size_t i = 0; i < fields.size(); i += per_line) {
    text +=
        "\n      " + packed(bits, fields.subspan(i, std::min(per_line, fields.size() - i))) + ',';
  }
  text.back() = '}';
  return text;
}

std::string case_row(int label, std::string_view statement, std::string_view comment) {
  return std::format("      {:2}: {};{}{}\n", label, statement, comment.empty() ? "" : "  // ",
                     comment);
}

bool is_keyword(std::string_view word) {
  // Those of IEEE 1800, then the built-in classes and the words that Icarus Verilog adds.
  constexpr std::string_view keywords =
      " accept_on alias always always_comb always_ff always_latch and assert assign assume "
      "automatic before begin bind bins binsof bit break buf bufif0 bufif1 byte case casex casez "
      "cell chandle checker class clocking cmos config const constraint context continue cover "
      "covergroup coverpoint cross deassign default defparam design disable dist do edge else end "
      "endcase endchecker endclass endclocking endconfig endfunction endgenerate endgroup "
      "endinterface endmodule endpackage endprimitive endprogram endproperty endsequence "
      "endspecify endtable endtask enum event eventually expect export extends extern final "
      "first_match for force foreach forever fork forkjoin function generate genvar global highz0 "
      "highz1 if iff ifnone ignore_bins illegal_bins implements implies import incdir include "
      "initial inout input inside instance int integer interconnect interface intersect join "
      "join_any join_none large let liblist library local localparam logic longint macromodule "
      "matches medium modport module nand negedge nettype new nexttime nmos nor noshowcancelled "
      "not notif0 notif1 null or output package packed parameter pmos posedge primitive priority "
      "program property protected pull0 pull1 pulldown pullup pulsestyle_ondetect "
      "pulsestyle_onevent pure rand randc randcase randsequence rcmos real realtime ref reg "
      "reject_on release repeat restrict return rnmos rpmos rtran rtranif0 rtranif1 s_always "
      "s_eventually s_nexttime s_until s_until_with scalared sequence shortint shortreal "
      "showcancelled signed small soft solve specify specparam static string strong strong0 "
      "strong1 struct super supply0 supply1 sync_accept_on sync_reject_on table tagged task this "
      "throughout time timeprecision timeunit tran tranif0 tranif1 tri tri0 tri1 triand trior "
      "trireg type typedef union unique unique0 unsigned until until_with untyped use uwire var "
      "vectored virtual void wait wait_order wand weak weak0 weak1 while wildcard wire with within "
      "wor xnor xor mailbox process semaphore std bool wone wreal ";
  return keywords.contains(std::format(" {} ", word));
}

}  // namespace gaitsmith::verilog
