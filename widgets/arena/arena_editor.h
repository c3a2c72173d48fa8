// The project's arena as the views edit it: the selection, and changes that can be undone.
#pragma once

#include <QObject>
#include <functional>
#include <optional>

#include "core/simulation/arena.h"

namespace gaitsmith {

class Document;

class ArenaEditor : public QObject {
  Q_OBJECT

 public:
  // What can be selected beside an object's id.
  static constexpr int nothing = 0;
  static constexpr int start = -1;

  // The document's own.
  static ArenaEditor& of(Document& document);

  bool exists() const;
  // An empty one, while the project has none.
  const Arena& arena() const { return *arena_; }
  const Robot& robot() const { return *robot_; }
  double scale() const { return scale_; }

  int selection() const { return selection_; }
  const ArenaObject* selected() const { return arena_->find(selection_); }
  void select(int id);

  // Until `finish` or `cancel`, these are one undo step. Values are held within the arena's limits.
  bool add(const ArenaObject& object);  // and selects it
  void change(const QString& verb, const ArenaObject& object);
  void move_start(const GroundPose& start);
  void change_sensors(const Parameters& sensors);
  void finish();
  void cancel();

  void remove_selected();
  // The sensors stay as they are. Without a scene, it goes back to open ground.
  void load(const std::optional<Arena>& scene);

 Q_SIGNALS:
  // The arena or the selection differs.
  void changed();
  // It is another arena altogether.
  void replaced();

 private:
  explicit ArenaEditor(Document& document);

  void follow_document();
  bool edit(const QString& label, const std::function<void(Arena&)>& change);

  Document& document_;
  RobotPtr robot_;
  ArenaPtr arena_, empty_;
  double scale_ = 1;
  int selection_ = nothing;
  bool adjusting_ = false;
};

}  // namespace gaitsmith
