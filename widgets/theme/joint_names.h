// The core's messages name joints as the robot's file does.
#pragma once

#include <QString>

#include "core/robot/robot.h"

namespace gaitsmith {

// `text` with "LF femur" for "LF_femur", as the plots and lists have it.
QString with_readable_joints(QString text, const Robot& robot);

}  // namespace gaitsmith
