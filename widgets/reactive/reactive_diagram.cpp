#include "widgets/reactive/reactive_diagram.h"

#include <QObject>
#include <algorithm>
#include <cmath>
#include <map>
#include <ranges>

#include "core/base/text.h"
#include "core/controllers/reactive_synapses.h"
#include "core/runtime/reactive.h"
#include "core/simulation/run.h"
#include "widgets/theme/colours.h"
#include "widgets/theme/text.h"

namespace gaitsmith {
namespace {

constexpr double rows = 9;

QColor colour_of_sign(double value) { return leg_colour(value < 0 ? 3 : 0); }

struct Place {
  std::string signal;
  int column;
  double row;
  QString text = qt_text(signal).remove("_used").replace('_', ' ');
};

// The preprocessor is at the top left, over the oscillator and the phase switch.
std::vector<Place> places_of(const Shape& shape, int left_leg, int right_leg) {
  // clang-format off
  std::vector<Place> places{
      {"ir_left", 0, 0, "IR L"}, {"light_left", 0, 1, "Light L"},
      {"light_right", 0, 2, "Light R"}, {"ir_right", 0, 3, "IR R"},
      {"HL", 1, 1}, {"HR", 1, 2}, {"O1", 2, 0.6}, {"O2", 2, 2.4},
      {"I4_used", 3, 0.6}, {"I5_used", 3, 2.4},
      {"I3_used", 0, 7.5}, {"H1", 0, 4.7}, {"H2", 0, 6}, {"H3", 1, 7}, {"H4", 1, 8},
      {"H13", 4, 8}, {"H14", 4, 6},
      {"VLy", 5, 0.6, "y"}, {"VLx", 5, 1.6, "x"}, {"VRy", 5, 3.2, "y"}, {"VRx", 5, 4.2, "x"},
      {"VL", 7, 1}, {"VR", 7, 3.6}, {"I1_used", 7, 5}, {"I2_used", 7, 8}};
  // clang-format on
  for (int i = 0; i < 4; ++i) {
    const double row = 5 + (i + 2) % 4;
    places.push_back({"H" + std::to_string(5 + i), 2, row});
    places.push_back({"H" + std::to_string(9 + i), 3, row});
    places.push_back({"VL" + std::to_string(1 + i), 6, 0.65 * i, ""});
    places.push_back({"VR" + std::to_string(1 + i), 6, 2.8 + 0.65 * i, ""});
  }
  using At = runtime::Reactive::At;
  constexpr std::array<std::array<double, 2>, At::per_leg> motor_rows{{{1, 3.6}, {5, 6}, {7, 8}}};
  for (int motor = 0; motor < At::per_leg; ++motor) {
    for (const auto [leg, row] :
         std::views::zip(std::array{left_leg, right_leg}, motor_rows[motor])) {
      places.push_back({shape.states[At::motors + At::per_leg * leg + motor].name, 8, row});
    }
  }
  return places;
}

}  // namespace

ReactiveDiagram::ReactiveDiagram(const ReactiveController& controller, int left_leg, int right_leg)
    : diagram_{.columns = {QObject::tr("Sensors"),
                           {},
                           QObject::tr("Preprocessor"),
                           {},
                           {},
                           {},
                           QObject::tr("Velocity networks"),
                           {},
                           QObject::tr("Motors")},
               .legend = {{QObject::tr("Positive"), colour_of_sign(1)},
                          {QObject::tr("Negative; wider is a larger weight, fuller more active"),
                           colour_of_sign(-1)}}} {
  const Shape& shape = controller.shape();
  std::map<std::string, int> nodes;
  for (const Place& place : places_of(shape, left_leg, right_leg)) {
    nodes[place.signal] = static_cast<int>(signals_.size());
    const int input = index_of(shape.inputs, place.signal);
    signals_.push_back({input >= 0, input >= 0 ? input : index_of(shape.states, place.signal)});
    diagram_.nodes.push_back({.column = place.column,
                              .text = place.text,
                              .help = qt_text(place.signal),
                              .middle = (place.row + 0.5) / rows,
                              .height = (place.text.isEmpty() ? 0.5 : 0.8) / rows});
  }
  const auto add_plain_wire = [&](const std::string& from, const std::string& to) {
    diagram_.wires.push_back({nodes.at(from), nodes.at(to)});
  };
  add_plain_wire("O1", "I4_used");
  add_plain_wire("O2", "I5_used");

  std::map<int, QStringList> terms;
  for (const Synapse& synapse : reactive_synapses(controller)) {
    if (!nodes.contains(synapse.to) || synapse.weight == 0) continue;
    const int to = nodes.at(synapse.to);
    const QString weight = qt_text(number_text(synapse.weight));
    const QString gate = synapse.gate.empty() ? "" : qt_text("(1 - " + synapse.gate + ")");
    terms[to] << QStringList{weight, gate, qt_text(synapse.from)}.join(' ').simplified();
    if (synapse.from.empty()) continue;
    if (!synapse.gate.empty()) add_plain_wire(synapse.gate, synapse.to);
    const int from = nodes.at(synapse.from);
    const bool loops = diagram_.nodes[from].column == diagram_.nodes[to].column;
    diagram_.wires.push_back({.from = from,
                              .to = to,
                              .colour = colour_of_sign(synapse.weight),
                              .width = 0.6 + 0.45 * std::sqrt(std::abs(synapse.weight)),
                              .faint = synapse.from == "I1_used",
                              .label = loops ? QString() : weight});
  }
  for (const auto& [node, sum] : terms) {
    diagram_.nodes[node].help += " = tanh(" + sum.join(" + ").replace("+ -", "- ") + ")";
  }
}

Diagram ReactiveDiagram::at(const Frame& frame) const {
  Diagram diagram = diagram_;
  for (const auto& [node, signal] : std::views::zip(diagram.nodes, signals_)) {
    const double value = (signal.is_input ? frame.inputs : frame.state)[signal.index];
    node.colour = colour_of_sign(value);
    node.strength = std::min(1.0, std::abs(value));
  }
  return diagram;
}

}  // namespace gaitsmith
