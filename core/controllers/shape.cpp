#include "core/controllers/shape.h"

#include <algorithm>
#include <cmath>

#include <nlohmann/json.hpp>

namespace gaitsmith {
namespace {

// The nearest float that is not past `limit`, as seen from `inside`.
float round_inwards(double limit, double inside) {
  const auto rounded = static_cast<float>(limit);
  const bool past = std::abs(rounded - inside) > std::abs(limit - inside);
  return past ? std::nextafter(rounded, static_cast<float>(inside)) : rounded;
}

}  // namespace

Input command_input(std::string_view name) {
  const std::string word(name);
  if (name == "forward") return {.name = word, .help = "1 walks ahead, -1 backwards.", .usual = 1};
  if (name == "sideways") return {.name = word, .help = "1 steps to the left, -1 to the right."};
  return {.name = word, .help = "1 turns to the left, -1 to the right."};
}

std::vector<Output> joint_outputs(const Robot& robot) {
  std::vector<Output> outputs;
  for (const Joint* joint : robot.joints()) {
    const double middle = (joint->lower + joint->upper) / 2;
    Output& output = outputs.emplace_back(joint->name);
    output.minimum = round_inwards(joint->lower, middle);
    output.maximum = std::max(output.minimum, round_inwards(joint->upper, middle));
    output.rest = std::clamp(static_cast<float>(joint->standing), output.minimum, output.maximum);
    output.speed = round_inwards(joint->speed, 0);
  }
  return outputs;
}

int steps_in(double period, double longest) {
  return std::max(1, static_cast<int>(std::ceil(period / longest - 1e-9)));
}

Json outputs_json(const std::vector<Output>& outputs) {
  Json list = Json::array();
  for (const Output& output : outputs) {
    Json& json = list.emplace_back();
    json["name"] = output.name;
    json["range"] = {output.minimum, output.maximum};
    json["rest"] = output.rest;
    if (output.speed != Output::unlimited) json["speed"] = output.speed;
  }
  return list;
}

std::vector<Output> read_outputs(const JsonNode& node) {
  std::vector<Output> outputs;
  for (const JsonNode& entry : node.list(1, 1000)) {
    Output& output = outputs.emplace_back(entry["name"].text());
    const std::vector<JsonNode> range = entry["range"].list(2, 2);
    output.minimum = static_cast<float>(range[0].number());
    output.maximum = static_cast<float>(range[1].number(output.minimum));
    output.rest = static_cast<float>(entry["rest"].number(output.minimum, output.maximum));
    if (entry.has("speed")) output.speed = static_cast<float>(entry["speed"].number(1e-3));
  }
  return outputs;
}

}  // namespace gaitsmith
