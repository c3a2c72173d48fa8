// The gait that the editors work on: the selected one, or the one that the selected controller has
// learned. The editors, the status and the 3D view of a document share one of these.
#pragma once

#include <QObject>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "core/controllers/designed_gait.h"
#include "core/gait/check.h"

namespace gaitsmith {

class Document;
class Player;

class EditedGait : public QObject {
  Q_OBJECT

 public:
  using Values = std::vector<std::pair<std::string, double>>;

  // The document's own, which it keeps.
  static EditedGait& of(Document& document);

  // Without one, only `changed` and the highlight mean anything.
  bool exists() const { return controller_ != nullptr; }
  int item() const { return item_; }
  const RobotPtr& robot() const { return robot_; }
  const Gait& gait() const { return controller_->gait(); }
  const Parameters& parameters() const { return parameters_; }
  const GaitReport& report() const { return report_; }

  // The phase under the player's cursor, if it is playing this very gait.
  std::optional<double> phase_in(const Player& player) const;

  // Sets parameters, each as near to its value as its range allows. Calls are one undo step until
  // `finish`, or until `cancel`, which takes them back.
  void adjust(const QString& label, const Values& values);
  void finish();
  void cancel();
  // One undo step.
  void load_preset(const std::string& pattern);

  int highlighted_leg() const { return highlighted_; }  // -1 for none
  void highlight(int leg);

 Q_SIGNALS:
  void changed();
  void highlighted(int leg);

 private:
  explicit EditedGait(Document& document);
  void follow_document();
  void commit(const QString& label, const Gait& gait);

  Document& document_;
  int item_ = 0;
  RobotPtr robot_;
  std::shared_ptr<const DesignedGait> controller_;
  Parameters parameters_;
  GaitReport report_;
  int highlighted_ = -1;
  bool adjusting_ = false;
};

}  // namespace gaitsmith
