#include "widgets/diagrams/evolved_diagrams.h"

#include <QObject>
#include <algorithm>
#include <cmath>

#include "widgets/theme/colours.h"
#include "widgets/theme/text.h"

namespace gaitsmith {
namespace {

using runtime::Ann;
using runtime::Circuit;

QColor level_colour(bool high) { return high ? leg_colour(3) : QColor(); }
QColor sign_colour(double value) { return leg_colour(value < 0 ? 3 : 0); }

QString signed_text(double value, int decimals) {
  const QString size = QString::number(std::abs(value), 'f', decimals);
  return value == 0 ? size : (value < 0 ? "−" : "+") + size;
}

}  // namespace

QString angle_label(int angle) {
  return QStringList{QObject::tr("Hip"), QObject::tr("Femur"), QObject::tr("Tibia")}[angle];
}

Diagram circuit_diagram(const CircuitUnit& unit, int phase, int step, bool with_dead_wires) {
  const CircuitSignals now = signals_of(unit, phase, step);
  Diagram diagram{.columns = {QObject::tr("Inputs")},
                  .legend = {{QObject::tr("Live, high"), level_colour(true)},
                             {QObject::tr("Live, low"), level_colour(false)},
                             {QObject::tr("Dead: no output depends on it"), {}, true}}};
  const auto add_node = [&](int column, const std::string& name, const QString& help, bool live) {
    const bool high = now.wires[diagram.nodes.size()];
    diagram.nodes.push_back(
        {column, qt_text(name), help, level_colour(high), high ? 1.0 : 0.0, !live});
  };
  const auto add_wire = [&](int from, double pin, bool live, const QString& label) {
    diagram.nodes[from].faint &= !live;
    if (!live && !with_dead_wires) return;
    const bool high = now.wires[from];
    diagram.wires.push_back({from, static_cast<int>(diagram.nodes.size()) - 1, pin,
                             level_colour(high), high ? 2.0 : 1.0, !live,
                             QString("%1 = %2").arg(label).arg(high ? 1 : 0)});
  };

  for (int wire = 0; wire < Circuit::input_wires; ++wire) {
    add_node(0, input_name(wire), QObject::tr("Input %1").arg(wire), false);
  }
  for (int index = 0; const Gate& gate : decode(unit)) {
    const int layer = 1 + index++ / Circuit::layer_gates;
    if (layer == std::ssize(diagram.columns))
      diagram.columns.push_back(QObject::tr("Layer %1").arg(layer));
    add_node(layer, function_name(gate.function),
             QObject::tr("Function %1: %2")
                 .arg(gate.function)
                 .arg(qt_text(function_formula(gate.function))),
             gate.live);
    const int pins = inputs_read(gate.function);
    for (int pin = 0; pin < pins; ++pin) {
      add_wire(gate.sources[pin], (pin + 1.0) / (pins + 1), gate.live, QChar('A' + pin));
    }
  }

  diagram.columns.push_back(QObject::tr("Change"));
  diagram.nodes.push_back(
      {Circuit::layers + 1,
       QString("%1 ÷ %2\n%3°")
           .arg(signed_text(now.output, 0))
           .arg(unit.prescaler + 1)
           .arg(signed_text(now.change, 2)),
       QObject::tr("The output, divided by the prescaler, is added to the angle.")});
  for (int bit = 0; bit < Circuit::output_gates; ++bit) {
    add_wire(
        Circuit::wires - Circuit::output_gates + bit, (bit + 1.0) / (Circuit::output_gates + 1),
        true,
        bit + 1 < Circuit::output_gates ? QObject::tr("bit %1").arg(bit) : QObject::tr("sign"));
  }
  return diagram;
}

Diagram network_diagram(const AnnGenome& genome, int phase, int step) {
  const AnnSignals now = signals_of(genome, phase, step);
  Diagram diagram{.columns = {QObject::tr("Inputs"), QObject::tr("Hidden"), QObject::tr("Change")},
                  .legend = {{QObject::tr("Positive"), sign_colour(1)},
                             {QObject::tr("Negative; wider is a larger weight"), sign_colour(-1)}}};
  const auto add_input = [&](const QString& name, double value) {
    diagram.nodes.push_back({0,
                             name + '\n' + signed_text(value, 1),
                             {},
                             sign_colour(value),
                             std::abs(value) / runtime::phase_steps});
  };
  add_input(phase == runtime::ground_phase ? QObject::tr("Ground") : QObject::tr("Air"),
            now.inputs[0]);
  add_input(QObject::tr("Step"), now.inputs[1]);

  // The genes are each neuron's weights and then its bias, neuron by neuron.
  const auto* gene = genome.begin();
  const auto add_neuron = [&](int column, int first_source, int sources, const QString& value,
                              double activation) {
    for (int source = 0; source < sources; ++source) {
      const double weight = *gene++ / 10.0;
      diagram.wires.push_back({first_source + source, static_cast<int>(diagram.nodes.size()),
                               (source + 1.0) / (sources + 1), sign_colour(weight),
                               0.6 + 3 * std::abs(weight), weight == 0, signed_text(weight, 1),
                               true});
    }
    diagram.nodes.push_back({column,
                             QObject::tr("%1\nbias %2").arg(value, signed_text(*gene++ / 10.0, 1)),
                             QObject::tr("tanh of a sixth of its weighted inputs and bias"),
                             sign_colour(activation), std::min(1.0, 2 * std::abs(activation))});
  };
  const auto inputs = static_cast<int>(now.inputs.size());
  for (const float value : now.hidden) add_neuron(1, 0, inputs, signed_text(value, 2), value);
  for (int angle = 0; const float change : now.changes) {
    add_neuron(2, inputs, Ann::hidden_neurons,
               angle_label(angle++) + ' ' + signed_text(change, 2) + "°",
               change / Ann::output_gain);
  }
  return diagram;
}

}  // namespace gaitsmith
