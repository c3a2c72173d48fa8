#include "widgets/train/checkpoint_file.h"

#include <QCryptographicHash>
#include <QDir>
#include <QStandardPaths>

#include <nlohmann/json.hpp>

#include "core/base/version.h"
#include "core/robot/robot_file.h"

namespace gaitsmith {

QString checkpoint_file(const Trainer& trainer, const TrainingRequest& request) {
  const QDir folder(QStandardPaths::writableLocation(QStandardPaths::CacheLocation) +
                    "/checkpoints");
  if (!trainer.is_long || !folder.mkpath(".") || !QFileInfo(folder.path()).isWritable()) return {};
  const auto saved = [](const ControllerPtr& one) { return one ? one->save() : Json(); };
  const Json all =
      Json::array({version(), trainer.kind, robot_json(*request.robot), request.options.to_json(),
                   request.seed, saved(request.target), saved(request.start)});
  const QByteArray hash =
      QCryptographicHash::hash(QByteArray::fromStdString(all.dump()), QCryptographicHash::Sha256);
  return folder.filePath(hash.toHex().left(32) + ".checkpoint");
}

}  // namespace gaitsmith
