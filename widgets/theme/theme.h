// The light and the dark look. Widgets take their colours from the palette:
//
//   Window  panels        Base  lists, plots, fields    Mid        borders and grid lines
//   Text    text          PlaceholderText  hints        Highlight  the accent
#pragma once

namespace gaitsmith {

enum class Theme { system, light, dark };

// For the whole application. `system` is whichever of the two the desktop's own colours resemble.
void apply_theme(Theme theme);

// The user's, which is remembered. Choosing one applies it.
Theme chosen_theme();
void choose_theme(Theme theme);

}  // namespace gaitsmith
