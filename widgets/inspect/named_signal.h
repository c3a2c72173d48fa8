// A controller's outputs, states and inputs, as the user chooses among them.
#pragma once

#include <QString>
#include <span>
#include <vector>

#include "core/base/table.h"
#include "core/simulation/run.h"

namespace gaitsmith {

struct NamedSignal {
  enum class Source { output, state, input };

  Source source = Source::output;
  int index = 0;   // among those of its source
  int column = 0;  // in a table of time, the outputs, the family's states, then the inputs
  QString label;
  Unit unit = Unit::none;
  int leg = -1;   // the one that it drives or serves
  int joint = 0;  // within that leg

  double in(const Frame& frame) const;
  // Tells it from every other signal of its controller, and finds it again in another.
  QString key() const { return QString::number(static_cast<int>(source)) + label; }
};

struct SignalGroup {
  QString label;  // "LF joints"
  std::vector<NamedSignal> members;
};

// The output stage's states are left out, since they repeat the outputs.
std::vector<NamedSignal> signals_of(const Controller& controller, const Robot& robot);

// Outputs leg by leg, then states leg by leg, then the inputs. No group is empty, and each signal
// is in one.
std::vector<SignalGroup> signal_groups(const Controller& controller, const Robot& robot);

// The table of NamedSignal::column, with values for the time and the chosen signals only.
Table table_of(std::span<const std::shared_ptr<const Frame>> frames,
               std::span<const NamedSignal> chosen);

}  // namespace gaitsmith
