#include "widgets/theme/joint_names.h"

#include "widgets/theme/text.h"

namespace gaitsmith {

QString with_readable_joints(QString text, const Robot& robot) {
  for (const Joint* joint : robot.joints()) {
    const QString name = qt_text(joint->name);
    // After a space only, which spares a quoted column or a file of that name.
    text.replace(" " + name, " " + QString(name).replace('_', ' '));
  }
  return text;
}

}  // namespace gaitsmith
