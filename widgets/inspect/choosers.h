// The small controls that the workspaces' pages share. Their `list` calls emit nothing, and keep
// the user's choice as far as the new controller has it.
#pragma once

#include <QComboBox>
#include <QLineEdit>

#include "widgets/inspect/named_signal.h"

namespace gaitsmith {

// A list that stays narrow whatever it holds.
class ChoiceBox : public QComboBox {
 public:
  struct Entry {
    QString label;
    QVariant data;

    bool operator==(const Entry&) const = default;
  };

  ChoiceBox(const QString& name, const QString& help, int characters = 8);

  // Whether the chosen entry is still there; if not, the first is chosen.
  bool list(std::vector<Entry> entries);
  // Emits nothing, and does nothing if no entry has that data.
  void choose(const QVariant& data);

 private:
  std::vector<Entry> entries_;
};

class SignalGroupBox : public ChoiceBox {
 public:
  explicit SignalGroupBox(const QString& name);

  void list_groups(std::vector<SignalGroup> groups);
  std::vector<NamedSignal> chosen() const;

 private:
  std::vector<SignalGroup> groups_;
};

// The whole body, or one of the legs that have states to kick.
class KickPartBox : public ChoiceBox {
 public:
  explicit KickPartBox(const QString& name);

  void list_parts(const Controller& controller, const Robot& robot);
  int leg() const { return currentData().toInt(); }
};

// A few numbers in the window's units, with commas or spaces between them.
class NumberList : public QLineEdit {
 public:
  static constexpr int most = 8;

  NumberList(const QString& name, const QString& help);

  void set_numbers(const std::vector<double>& numbers, Unit unit);
  // Throws Error, naming `place`, unless there are 1 to `most` numbers, all within the range.
  std::vector<double> numbers(const std::string& place, double minimum, double maximum) const;
  Unit unit() const { return unit_; }

 private:
  Unit unit_ = Unit::none;
};

}  // namespace gaitsmith
