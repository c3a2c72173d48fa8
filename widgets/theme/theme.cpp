#include "widgets/theme/theme.h"

#include <QApplication>
#include <QPalette>
#include <QSettings>
#include <QToolTip>
#include <algorithm>
#include <array>
#include <utility>

#include "widgets/theme/flat_style.h"

namespace gaitsmith {
namespace {

struct Shade {
  QPalette::ColorRole role;
  QRgb light, dark;
};

constexpr auto shades = std::to_array<Shade>({
    {QPalette::Window, 0xf3f4f6, 0x24272d},
    {QPalette::Base, 0xffffff, 0x1b1d22},
    {QPalette::AlternateBase, 0xf6f7f9, 0x212429},
    {QPalette::Button, 0xffffff, 0x32363e},
    {QPalette::WindowText, 0x1f2630, 0xe3e6eb},
    {QPalette::Text, 0x1f2630, 0xe3e6eb},
    {QPalette::ButtonText, 0x1f2630, 0xe3e6eb},
    {QPalette::BrightText, 0xffffff, 0xffffff},
    {QPalette::PlaceholderText, 0x626c7a, 0x9aa3b0},
    {QPalette::Light, 0xffffff, 0x4a505b},
    {QPalette::Midlight, 0xe6e8ec, 0x30343c},
    {QPalette::Mid, 0xd0d5dc, 0x424853},
    {QPalette::Dark, 0x9aa3b0, 0x6b7482},
    {QPalette::Shadow, 0x626c7a, 0x0e0f12},
    {QPalette::Highlight, 0x2468c8, 0x3576d3},
    {QPalette::HighlightedText, 0xffffff, 0xffffff},
    {QPalette::Link, 0x1f5fbb, 0x7db2f7},
    {QPalette::LinkVisited, 0x1f5fbb, 0x7db2f7},
    {QPalette::ToolTipBase, 0xffffff, 0x32363e},
    {QPalette::ToolTipText, 0x1f2630, 0xe3e6eb},
});

QPalette palette_of(bool dark) {
  QPalette palette;
  for (const Shade& shade : shades) palette.setColor(shade.role, dark ? shade.dark : shade.light);
  for (const auto role : {QPalette::WindowText, QPalette::Text, QPalette::ButtonText}) {
    palette.setColor(QPalette::Disabled, role, palette.color(QPalette::Dark));
  }
  palette.setColor(QPalette::Disabled, QPalette::Button, palette.color(QPalette::Window));
  return palette;
}

}  // namespace

void apply_theme(Theme theme) {
  // The desktop's colours can be seen only until ours replace them.
  static const bool dark_desktop = [] {
    const bool dark = QApplication::palette().color(QPalette::Window).lightness() < 128;
    QApplication::setStyle(new FlatStyle);
    return dark;
  }();
  const QPalette palette = palette_of(theme == Theme::system ? dark_desktop : theme == Theme::dark);
  QApplication::setPalette(palette);
  QToolTip::setPalette(palette);
}

Theme chosen_theme() {
  return static_cast<Theme>(std::clamp(QSettings().value("theme").toInt(), 0, 2));
}

void choose_theme(Theme theme) {
  QSettings().setValue("theme", std::to_underlying(theme));
  apply_theme(theme);
}

}  // namespace gaitsmith
