#include "widgets/inspector/parameter_form.h"

#include <QComboBox>
#include <QGridLayout>
#include <QKeyEvent>
#include <QLabel>
#include <QSlider>
#include <QToolButton>
#include <algorithm>
#include <cmath>
#include <map>

#include "widgets/inspector/number_box.h"
#include "widgets/theme/text.h"

namespace gaitsmith {
namespace {

constexpr int slider_steps = 1000;

bool same_control(const Parameter& one, const Parameter& other) {
  return one.name == other.name && one.label == other.label && one.unit == other.unit &&
         one.group == other.group && one.choices.empty() == other.choices.empty();
}

// A range over orders of magnitude gets a slider of equal ratios.
bool is_logarithmic(const Parameter& parameter) {
  return parameter.minimum > 0 && parameter.maximum >= 20 * parameter.minimum;
}

int steps_of(const Parameter& parameter) {
  const double range = parameter.maximum - parameter.minimum;
  const bool few = parameter.whole && range < slider_steps && !is_logarithmic(parameter);
  return few ? static_cast<int>(range) : slider_steps;
}

int slider_position(const Parameter& parameter) {
  const double low = parameter.minimum;
  if (parameter.maximum <= low || parameter.value <= low) return 0;
  const double share = is_logarithmic(parameter)
                           ? std::log(parameter.value / low) / std::log(parameter.maximum / low)
                           : (parameter.value - low) / (parameter.maximum - low);
  return static_cast<int>(std::lround(share * steps_of(parameter)));
}

// Rounded to the digits that the slider can tell apart.
double slider_value(const Parameter& parameter, int position) {
  const double low = parameter.minimum;
  const double high = parameter.maximum;
  if (position <= 0) return low;
  if (position >= steps_of(parameter)) return high;
  const double share = static_cast<double>(position) / steps_of(parameter);
  const bool logarithmic = is_logarithmic(parameter);
  const double value =
      logarithmic ? low * std::pow(high / low, share) : std::lerp(low, high, share);
  const double scale = names_of(parameter.unit).scale;
  const double size = (logarithmic ? value : high - low) * scale;
  const double per_unit = std::pow(10.0, 2 - std::floor(std::log10(size))) * scale;
  return std::round(value * per_unit) / per_unit;
}

QGridLayout* make_grid(QWidget* owner) {
  auto* grid = new QGridLayout(owner);
  grid->setContentsMargins({});
  grid->setHorizontalSpacing(8);
  grid->setVerticalSpacing(4);
  grid->setColumnStretch(1, 1);
  return grid;
}

}  // namespace

ParameterForm::ParameterForm(QWidget* parent) : QWidget(parent) {
  (new QVBoxLayout(this))->setContentsMargins({});
  setSizePolicy(QSizePolicy::Preferred, QSizePolicy::Maximum);
}

void ParameterForm::set_parameters(const Parameters& parameters) {
  const bool same = std::ranges::equal(parameters, parameters_, same_control);
  parameters_ = parameters;
  if (!same) rebuild();
  show_values();
}

void ParameterForm::rebuild() {
  if (content_) {
    // One of its controls may be in the middle of a signal.
    for (QObject* control : content_->findChildren<QWidget*>()) control->disconnect(this);
    content_->setParent(nullptr);
    content_->deleteLater();
  }
  content_ = new QWidget;
  auto* sections = new QVBoxLayout(content_);
  sections->setContentsMargins({});
  sections->setSpacing(4);
  auto* main = new QWidget;
  sections->addWidget(main);
  std::map<std::string, QGridLayout*> grids{{"", make_grid(main)}};
  rows_.clear();
  for (const Parameter& parameter : parameters_) {
    QGridLayout*& grid = grids[parameter.group];
    if (!grid) grid = add_group(qt_text(parameter.group));
    rows_.push_back(add_row(*grid, parameter));
  }
  layout()->addWidget(content_);
}

QGridLayout* ParameterForm::add_group(const QString& title) {
  auto* heading = new QToolButton;
  auto* body = new QWidget;
  content_->layout()->addWidget(heading);
  content_->layout()->addWidget(body);
  heading->setObjectName(title + "_group");
  heading->setText(title);
  heading->setAutoRaise(true);
  heading->setToolButtonStyle(Qt::ToolButtonTextBesideIcon);
  heading->setIconSize({10, 10});
  const auto show = [this, heading, body, title] {
    const bool open = open_groups_.contains(title);
    heading->setArrowType(open ? Qt::DownArrow : Qt::RightArrow);
    body->setVisible(open);
  };
  show();
  connect(heading, &QToolButton::clicked, this, [this, title, show] {
    if (open_groups_.erase(title) == 0) open_groups_.insert(title);
    show();
  });
  return make_grid(body);
}

ParameterForm::Row ParameterForm::add_row(QGridLayout& grid, const Parameter& parameter) {
  const int line = grid.rowCount();
  const std::string& name = parameter.name;
  auto* label = new QLabel(qt_text(parameter.label));
  label->setTextFormat(Qt::PlainText);
  label->setToolTip(tip_text(qt_text(parameter.help)));
  grid.addWidget(label, line, 0);
  const auto place = [&](QWidget* control, const char* suffix, int column, int columns) {
    control->setObjectName(qt_text(name) + suffix);
    control->setAccessibleName(label->text());
    control->setToolTip(label->toolTip());
    control->setFocusPolicy(Qt::StrongFocus);
    control->installEventFilter(this);
    grid.addWidget(control, line, column, 1, columns);
  };

  Row row;
  if (!parameter.choices.empty()) {
    row.choice = new QComboBox;
    place(row.choice, "_choice", 1, 2);
    connect(row.choice, &QComboBox::currentIndexChanged, this, [this, name](int index) {
      edit(name, index);
      Q_EMIT gesture_ended();
    });
    return row;
  }
  row.slider = new QSlider(Qt::Horizontal);
  row.slider->setMinimumWidth(48);
  row.number = new NumberBox(parameter.unit);
  if (parameter.whole) row.number->setStepType(QAbstractSpinBox::DefaultStepType);
  place(row.slider, "_slider", 1, 1);
  place(row.number, "_value", 2, 1);
  connect(row.slider, &QSlider::valueChanged, this,
          [this, name](int position) { edit(name, slider_value(parameters_.at(name), position)); });
  connect(row.slider, &QSlider::sliderReleased, this, &ParameterForm::gesture_ended);
  connect(row.number, &NumberBox::valueChanged, this,
          [this, name, number = row.number] { edit(name, number->stored()); });
  connect(row.number, &NumberBox::editingFinished, this, &ParameterForm::gesture_ended);
  return row;
}

void ParameterForm::show_values() {
  auto row = rows_.begin();
  for (const Parameter& parameter : parameters_) {
    const auto [slider, number, choice] = *row++;
    const QSignalBlocker blocker(choice ? static_cast<QObject*>(choice) : slider);
    if (choice) {
      const auto count = static_cast<int>(parameter.choices.size());
      while (choice->count() > count) choice->removeItem(count);
      while (choice->count() < count) choice->addItem({});
      for (int i = 0; i < count; ++i) choice->setItemText(i, readable(parameter.choices[i]));
      choice->setCurrentIndex(static_cast<int>(parameter.value));
      continue;
    }
    number->set_stored_range(parameter.minimum, parameter.maximum);
    number->set_stored(parameter.value);
    slider->setMaximum(steps_of(parameter));
    slider->setSingleStep(std::max(1, slider->maximum() / 100));
    slider->setPageStep(std::max(1, slider->maximum() / 10));
    // Snapping the handle to a rounded value would trap it there.
    const double under_handle = slider_value(parameter, slider->value());
    const bool there =
        (parameter.whole ? std::round(under_handle) : under_handle) == parameter.value;
    if (!there && !slider->isSliderDown()) slider->setValue(slider_position(parameter));
  }
}

void ParameterForm::edit(const std::string& name, double value) {
  const Parameter& parameter = parameters_.at(name);
  value =
      std::clamp(parameter.whole ? std::round(value) : value, parameter.minimum, parameter.maximum);
  const bool differs = value != parameter.value;
  parameters_.set(name, value);
  show_values();
  if (differs) Q_EMIT edited(qt_text(name));
}

bool ParameterForm::eventFilter(QObject* watched, QEvent* event) {
  if (event->type() == QEvent::Wheel) {
    event->ignore();  // so that it scrolls the panel
    return true;
  }
  if (event->type() == QEvent::KeyRelease && !static_cast<QKeyEvent*>(event)->isAutoRepeat()) {
    Q_EMIT gesture_ended();
  }
  return QWidget::eventFilter(watched, event);
}

}  // namespace gaitsmith
