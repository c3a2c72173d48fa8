// Text as the window shows it.
#pragma once

#include <QString>
#include <string_view>

namespace gaitsmith {

inline QString qt_text(std::string_view text) { return QString::fromUtf8(text); }

// "Front left hip" for "front_left_hip".
inline QString readable(std::string_view name) {
  const QString words = qt_text(name).replace('_', ' ');
  return words.left(1).toUpper() + words.mid(1);
}

// A tooltip that wraps, and in which markup stays text.
inline QString tip_text(const QString& text) {
  return text.isEmpty() ? text : "<p>" + text.toHtmlEscaped() + "</p>";
}

}  // namespace gaitsmith
