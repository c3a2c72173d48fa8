#include "core/training/sine_net/checkpoint.h"

#include <QCryptographicHash>
#include <QFileInfo>
#include <algorithm>
#include <format>

#include <nlohmann/json.hpp>

#include "core/base/error.h"
#include "core/base/files.h"
#include "core/base/version.h"
#include "core/optimize/cluster.h"
#include "core/robot/robot_file.h"

namespace gaitsmith {
namespace {

// The file is this heading and the digest of the rest on one line, and then JSON.
constexpr std::string_view heading = "Gaitsmith sine-net checkpoint ";
constexpr std::int64_t most_bytes = 256 << 20;
constexpr std::chrono::seconds interval(3);
constexpr const char* afresh = "name another file to start afresh.";

std::string digest_of(std::string_view text) {
  return QCryptographicHash::hash(QByteArrayView(text), QCryptographicHash::Sha256)
      .toHex()
      .toStdString();
}

std::string sealed(std::string_view body) {
  return std::format("{}{}\n{}", heading, digest_of(body), body);
}

}  // namespace

Checkpoint::Checkpoint(const TrainingRequest& request) : request_(request) {}

Json Checkpoint::identity() const {
  const Json start = request_.start ? request_.start->save() : Json();
  Json json{{"version of Gaitsmith", version()},
            {"robot", digest_of(json_text(robot_json(*request_.robot)))},
            {"start", digest_of(json_text(start))},
            {"seed", std::to_string(request_.seed)}};
  const Json options = request_.options.to_json();
  for (const auto& option : options.items()) {
    json["value of " + option.key()] = option.value().dump();
  }
  return json;
}

std::optional<JsonNode> Checkpoint::load() const {
  const std::string& path = request_.checkpoint;
  const std::string body = leaders_text(request_.cluster, [&] {
    if (path.empty() || !QFileInfo::exists(QString::fromStdString(path))) return std::string();
    const std::string text = read_text(path, most_bytes);
    std::string rest = text.substr(text.find('\n') + 1);
    if (text != sealed(rest)) {
      throw Error(path,
                  text.starts_with(heading) ? "This checkpoint is damaged."
                                            : "This file is not a sine-net's checkpoint.",
                  std::format("It is left as it is; {}", afresh));
    }
    return rest;
  });
  if (body.empty()) return std::nullopt;

  const JsonNode saved = JsonNode::parse(body, path);
  const Json own = identity();
  for (const auto& part : own.items()) {
    if (saved["of"][part.key()].text() != part.value().get<std::string>()) {
      throw Error(path, std::format("This checkpoint is of another {}.", part.key()),
                  std::format("Repeat the training that made it, or {}", afresh));
    }
  }
  return saved["state"];
}

bool Checkpoint::is_due() const { return Clock::now() >= due_; }

void Checkpoint::save(const std::function<Json()>& state) {
  if (request_.checkpoint.empty() || !leads(request_.cluster)) return;
  const Clock::time_point start = Clock::now();
  write_file(request_.checkpoint, sealed(Json{{"of", identity()}, {"state", state()}}.dump()));
  // A large search is saved less often, so that saving stays a small share of the time.
  const Clock::time_point end = Clock::now();
  due_ = end + std::max<Clock::duration>(interval, 30 * (end - start));
}

}  // namespace gaitsmith
