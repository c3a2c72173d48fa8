#include "widgets/train/checkpoint_file.h"

#include <QDir>
#include <QStandardPaths>
#include <format>

#include "core/base/version.h"
#include "core/training/request_digest.h"

namespace gaitsmith {

QString checkpoint_file(const Trainer& trainer, const TrainingRequest& request) {
  const QDir folder(QStandardPaths::writableLocation(QStandardPaths::CacheLocation) +
                    "/checkpoints");
  if (!trainer.is_long || !folder.mkpath(".") || !QFileInfo(folder.path()).isWritable()) return {};
  const std::string digest = request_digest(std::format("{} {}", version(), trainer.kind), request);
  return folder.filePath(QString::fromStdString(digest).left(32) + ".checkpoint");
}

}  // namespace gaitsmith
