#include "widgets/hysteresis/hysteresis_page.h"

#include <QBoxLayout>
#include <QCheckBox>
#include <QLabel>

#include "core/base/text.h"
#include "widgets/hysteresis/hysteresis_plots.h"
#include "widgets/hysteresis/sweep_form.h"
#include "widgets/inspect/choosers.h"
#include "widgets/plots/plot_row.h"
#include "widgets/theme/text.h"

namespace gaitsmith {

HysteresisPage::HysteresisPage(Document& document, Player& player)
    : InspectPage(document, player, false),
      form_(new SweepForm(this)),
      with_map_(new QCheckBox(tr("Map"))),
      map_{.hint = tr("Mapping…")} {
  with_map_->setObjectName("hysteresis_map");
  with_map_->setToolTip(tip_text(tr("Also map where two states coexist, over a second input")));
  add_control(tr("Preset"), form_->preset_box);
  add_control(tr("Sweep"), form_->swept_box);
  add_control(tr("Range"), form_->range_box);
  add_control(tr("Watch"), form_->watch_box);
  add_control(tr("Hold"), form_->holds_box);
  auto* map_line = new QWidget;
  auto* row = new QHBoxLayout(map_line);
  row->setContentsMargins({});
  row->addWidget(with_map_);
  row->addWidget(form_->across_box, 1);
  form_->across_box->setEnabled(false);
  add_control({}, map_line);
  switches_ = add_remark();
  switches_->setObjectName("switching_points");

  plots().set_hint(tr("Sweeping…"));
  connect(form_, &SweepForm::edited, this, &HysteresisPage::request_analysis);
  connect(with_map_, &QCheckBox::toggled, this, [this](bool on) {
    form_->across_box->setEnabled(on);
    map_ = {.hint = tr("Mapping…")};
    request_analysis();
  });
}

void HysteresisPage::analyse() {
  form_->offer(controller());
  const HysteresisSweep sweep = form_->sweep();
  const auto across = with_map_->isChecked() ? std::optional(form_->across()) : std::nullopt;
  job().start(
      [this, controller = controller(), sweep, across](const std::stop_token& stop) -> Plot {
        // The curve is quick, and follows a slider while the map is still on its way.
        job().post([this, sweep, result = hysteresis(controller, sweep, stop)] {
          curve_ = hysteresis_plot(sweep, result);
          list_switches(result);
          show_plots();
        });
        if (!across) return {};
        HysteresisSweep mapped = sweep;
        mapped.points = usual_map_points;
        std::erase_if(mapped.holds, [&](const auto& hold) { return hold.first == across->name; });
        return map_plot(mapped, *across, hysteresis_map(controller, mapped, *across, stop));
      },
      [this](Plot map) {
        map_ = std::move(map);
        show_plots();
      });
}

void HysteresisPage::show_plots() {
  plots().set_plots(with_map_->isChecked() ? std::vector{curve_, map_} : std::vector{curve_});
}

void HysteresisPage::list_switches(const Hysteresis& result) {
  const UnitNames unit = names_of(result.swept_unit);
  const auto text = [&](double value) {
    return qt_text(number_text(value * unit.scale) + " " + std::string(unit.shown))
        .trimmed()
        .replace(" °", "°");
  };
  QStringList lines{tr("Switching points")};
  for (const Hysteresis::Branch* branch : {&result.rising, &result.falling}) {
    QStringList places;
    for (const double at : branch->places()) places << text(at);
    lines << (branch == &result.rising ? tr("Rising: %1") : tr("Falling: %1"))
                 .arg(places.isEmpty() ? tr("none") : places.join(", "));
  }
  if (result.rising.switches.size() == 1 && result.falling.switches.size() == 1) {
    const double width = result.rising.switches[0].at - result.falling.switches[0].at;
    lines << tr("Width: %1").arg(text(std::abs(width)));
  }
  if (result.unsettled > 0) {
    lines << tr("%1 points had not settled.").arg(result.unsettled);
  }
  switches_->setText(lines.join('\n'));
}

void HysteresisPage::show_reason(const QString& reason) {
  InspectPage::show_reason(reason);
  switches_->clear();
}

}  // namespace gaitsmith
