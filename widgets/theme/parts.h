// Small pieces that make the panels look alike. Every label here shows its text as plain text.
#pragma once

#include <QColor>
#include <QLabel>
#include <QString>
#include <utility>
#include <vector>

#include "core/base/unit.h"

class QFormLayout;
class QScrollArea;

namespace gaitsmith {

// `from`, moved by that share towards `to`.
QColor mixed(const QColor& from, const QColor& to, double share);

QLabel* text_label(const QString& text = {});  // wraps
QLabel* hint_label(const QString& text = {});  // wraps, and is quieter
QLabel* heading_label(const QString& text);    // over a section
QLabel* title_label();                         // over a panel

// Scrolls `content` up and down only.
QScrollArea* scrolling(QWidget* content);

// A message on a tinted card. It is hidden while it has nothing to say.
class Notice : public QLabel {
 public:
  enum class Tone { plain, good, caution, problem };

  explicit Notice(QWidget* parent = nullptr);
  void say(const QString& text, Tone tone);

 protected:
  void paintEvent(QPaintEvent* event) override;

 private:
  Tone tone_ = Tone::plain;
};

QColor colour_of(Notice::Tone tone, const QPalette& palette);

// Names on the left, values on the right.
class Facts : public QWidget {
 public:
  using Fact = std::pair<QString, QString>;
  using List = std::vector<Fact>;
  static Fact fact_of(const Measure& measure);

  explicit Facts(QWidget* parent = nullptr);
  void show_facts(const List& facts);

 private:
  QFormLayout* form_;
  std::vector<std::pair<QLabel*, QLabel*>> rows_;
};

}  // namespace gaitsmith
