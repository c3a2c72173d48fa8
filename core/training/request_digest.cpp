#include "core/training/request_digest.h"

#include <QCryptographicHash>

#include <nlohmann/json.hpp>

#include "core/robot/robot_file.h"

namespace gaitsmith {

std::string request_digest(const std::string& label, const TrainingRequest& request) {
  const auto saved = [](const ControllerPtr& one) { return one ? one->save() : Json(); };
  const Json all = Json::array({label, robot_json(*request.robot), request.options.to_json(),
                                request.seed, saved(request.target), saved(request.start)});
  return QCryptographicHash::hash(Json::to_cbor(all), QCryptographicHash::Sha256)
      .toHex()
      .toStdString();
}

}  // namespace gaitsmith
