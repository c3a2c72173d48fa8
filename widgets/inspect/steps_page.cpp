#include "widgets/inspect/steps_page.h"

#include <QLabel>
#include <QSpinBox>
#include <algorithm>
#include <cmath>

#include "core/analysis/step_response.h"
#include "core/base/error.h"
#include "widgets/inspect/choosers.h"
#include "widgets/plots/plot_row.h"
#include "widgets/theme/text.h"

namespace gaitsmith {
namespace {

// From the usual value to the farther end of the range, in two steps. A drive that is never
// negative grows by equal factors, as the paper's tonic input does.
std::vector<double> usual_steps(const Input& input) {
  const bool upwards = input.maximum - input.usual >= input.usual - input.minimum;
  const double end = upwards ? input.maximum : input.minimum;
  if (upwards && input.minimum >= 0 && input.usual > 0) {
    return {input.usual, std::round(10 * std::sqrt(end / input.usual)) / 10 * input.usual, end};
  }
  return {input.usual, (input.usual + end) / 2, end};
}

// Of a pair of drives the paper steps the second; of commands, the first matters most. A sensor
// may leave the plotted leg alone.
const Input& usual_input(const std::vector<Input>& inputs) {
  if (inputs.front().minimum >= 0 && inputs.front().usual > 0) return inputs.back();
  const auto command = std::ranges::find(inputs, Input::Role::command, &Input::role);
  return command == inputs.end() ? inputs.front() : *command;
}

}  // namespace

StepsPage::StepsPage(Document& document, Player& player)
    : InspectPage(document, player, true),
      input_(new ChoiceBox("step_input", tr("The input that jumps"))),
      values_(new NumberList("step_values", tr("The values that the input takes in turn"))),
      cycles_(new QSpinBox),
      group_(new SignalGroupBox("step_signals")) {
  cycles_->setObjectName("step_cycles");
  cycles_->setToolTip(tip_text(tr("How long each value is held")));
  cycles_->setRange(1, 50);
  cycles_->setValue(4);
  cycles_->setSuffix(tr(" cycles"));
  add_control(tr("Input"), input_);
  add_control(tr("Values"), values_);
  add_control(tr("Hold"), cycles_);
  add_control(tr("Show"), group_);
  add_remark()->setText(tr("This runs a copy. The robot walks on undisturbed."));
  plots().set_hint(tr("Running the steps…"));
  connect(input_, &QComboBox::currentIndexChanged, this, &StepsPage::request_analysis);
  connect(values_, &QLineEdit::editingFinished, this, &StepsPage::request_analysis);
  connect(cycles_, &QSpinBox::valueChanged, this, &StepsPage::request_analysis);
  connect(group_, &QComboBox::currentIndexChanged, this, &StepsPage::request_analysis);
}

void StepsPage::analyse() {
  const std::vector<Input>& inputs = controller()->shape().inputs;
  std::vector<ChoiceBox::Entry> entries;
  entries.reserve(inputs.size());
  for (const Input& input : inputs) entries.push_back({readable(input.name), qt_text(input.name)});
  if (!input_->list(std::move(entries)) && !inputs.empty()) {
    input_->choose(qt_text(usual_input(inputs).name));
  }
  group_->list_groups(signal_groups(*controller(), *robot()));
  for (QWidget* control : std::initializer_list<QWidget*>{input_, values_, cycles_, group_}) {
    control->setEnabled(!inputs.empty());
  }
  if (inputs.empty()) {
    throw Error("", "This controller has no inputs to step.",
                "Choose a designed gait or a trained controller.");
  }

  const Input& input = inputs[input_->currentIndex()];
  if (std::exchange(valued_input_, input.name) != input.name || values_->text().isEmpty()) {
    values_->set_numbers(usual_steps(input), input.unit);
  }
  const double hold = cycles_->value() * cycle_time();
  std::vector<InputStep> steps;
  std::vector<PlotGuide> guides;
  Interval span;
  for (const double value : values_->numbers("Values", input.minimum, input.maximum)) {
    steps.push_back({span.to, input.name, value});
    const QString name = span.to == 0 ? readable(input.name) + " = " : QString();
    guides.push_back({name + qt_text(shown_text(value, input.unit)), Qt::Vertical, span.to});
    span.to += hold;
  }
  job().start(
      [stepper = held_stepper(), steps, span](const std::stop_token& stop) {
        return step_response(settle(stepper, free_cycles, stop), steps, span.to, stop).table;
      },
      [this, guides, span, chosen = group_->chosen()](const Table& table) {
        std::vector<Plot> list = signal_plots(table, chosen, span, nullptr, 1);
        for (Plot& plot : list) plot.guides = guides;
        plots().set_plots(std::move(list));
      });
}

}  // namespace gaitsmith
