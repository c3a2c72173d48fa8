#include "core/project/project_file.h"

#include <algorithm>
#include <cmath>
#include <format>
#include <limits>

#include <nlohmann/json.hpp>

#include "core/base/error.h"
#include "core/base/files.h"
#include "core/controllers/capabilities.h"
#include "core/controllers/family.h"
#include "core/robot/robot_file.h"
#include "core/simulation/arena_file.h"

namespace gaitsmith {
namespace {

constexpr int format_version = 1;
constexpr std::int64_t most_bytes = 64 << 20;
constexpr std::size_t most_items = 1000;
constexpr int largest_id = 1'000'000'000;
constexpr std::array unit_names{"none", "share", "s",  "Hz", "m",  "m/s",
                                "rad",  "rad/s", "kg", "N",  "N m"};

// A figure that does not exist is null.
Json figure_json(double value) { return std::isfinite(value) ? Json(value) : Json(); }

double read_figure(const JsonNode& node) {
  using Limits = std::numeric_limits<double>;
  return node.is_null() ? Limits::quiet_NaN() : node.number(Limits::lowest(), Limits::max());
}

Unit read_unit(const JsonNode& node) {
  const auto found = std::ranges::find(unit_names, node.text());
  if (found == unit_names.end()) node.fail("There is no such unit.");
  return static_cast<Unit>(found - unit_names.begin());
}

Json training_json(const Training& training) {
  Json measures = Json::array();
  for (const Measure& measure : training.summary.measures) {
    measures.push_back({{"name", measure.name},
                        {"label", measure.label},
                        {"value", figure_json(measure.value)},
                        {"unit", unit_names.at(std::to_underlying(measure.unit))}});
  }
  Json history = Json::array();
  for (const Column& column : training.history->columns) {
    Json values = Json::array();
    for (const double value : column.values) values.push_back(figure_json(value));
    history.push_back({{"name", column.name}, {"values", std::move(values)}});
  }
  return {{"options", training.options.to_json()},
          {"seed", training.seed},
          {"target", training.target},
          {"fingerprint", training.fingerprint},
          {"reached_target", training.summary.reached_target},
          {"verdict", training.summary.verdict},
          {"measures", std::move(measures)},
          {"history", std::move(history)}};
}

Training read_training(const JsonNode& node, const std::string& kind) {
  const Trainer* const trainer = find_trainer(kind);
  if (trainer == nullptr) node.fail("This kind of item cannot have been trained.");
  Training training{.options = trainer->options,
                    .seed = static_cast<std::uint32_t>(node["seed"].integer(0, UINT32_MAX)),
                    .target = static_cast<int>(node["target"].integer(0, largest_id)),
                    .fingerprint = node["fingerprint"].text(),
                    .summary = {node["reached_target"].boolean(), node["verdict"].text()}};
  training.options.read(node["options"]);
  for (const JsonNode& measure : node["measures"].list()) {
    training.summary.measures.push_back({measure["name"].text(), measure["label"].text(),
                                         read_figure(measure["value"]),
                                         read_unit(measure["unit"])});
  }
  Table history;
  for (const JsonNode& entry : node["history"].list()) {
    const std::size_t rows = history.rows();
    Column& column = history.columns.emplace_back(entry["name"].text());
    const JsonNode values = entry["values"];
    for (const JsonNode& value :
         history.columns.size() == 1 ? values.list() : values.list(rows, rows)) {
      column.values.push_back(read_figure(value));
    }
  }
  training.history = std::make_shared<Table>(std::move(history));
  return training;
}

Item read_item(const JsonNode& node, const Project& project) {
  Item item{static_cast<int>(node["id"].integer(1, project.next_id - 1)), node["name"].text()};
  if (project.find(item.id) != nullptr) node["id"].fail("Another item has this id.");
  try {
    project.require_name(item.name);
  } catch (const Error& error) {
    throw Error(node.place(), error.what(), "");
  }
  const std::string kind = node["kind"].text();
  const Family* const family = find_family(kind);
  if (family == nullptr) {
    throw Error(node["kind"].place(), std::format("There is no kind called \"{}\".", kind),
                "If a newer Gaitsmith saved the project, open it with that.");
  }
  item.controller = family->load(node["data"], project.robot);
  if (node.has("training")) item.training = read_training(node["training"], kind);
  return item;
}

}  // namespace

Project load_project(const std::string& path) {
  return parse_project(read_text(path, most_bytes), path);
}

Project parse_project(const std::string& text, const std::string& path) {
  const JsonNode root = JsonNode::parse(text, path);
  if (!root.has("gaitsmith_format")) {
    throw Error(path, "It is not a Gaitsmith project.", "Choose a .gaitsmith file.");
  }
  if (const auto version = root["gaitsmith_format"].integer(1, largest_id);
      version > format_version) {
    throw Error(path,
                std::format("A newer Gaitsmith saved it, in format {}; this one reads format {}.",
                            version, format_version),
                "Update Gaitsmith.");
  }
  Project project{.robot = std::make_shared<Robot>(read_robot(root["robot"])),
                  .next_id = static_cast<int>(root["next_id"].integer(1, largest_id))};
  if (root.has("arena"))
    project.arena = std::make_shared<Arena>(read_arena(root["arena"], *project.robot));
  const std::vector<JsonNode> nodes = root["items"].list(0, most_items);
  for (const JsonNode& node : nodes) project.items.push_back(read_item(node, project));
  for (std::size_t i = 0; i < nodes.size(); ++i) {
    const Item& item = project.items[i];
    if (!item.training || item.training->target == 0) continue;
    const Item* const target = project.target_of(item);
    if (target == nullptr || target->controller->as<CycleSource>() == nullptr) {
      nodes[i]["training"]["target"].fail("No gait or recording has this id.");
    }
  }
  return project;
}

std::string project_text(const Project& project) {
  Json items = Json::array();
  for (const Item& item : project.items) {
    items.push_back({{"id", item.id},
                     {"name", item.name},
                     {"kind", item.controller->kind()},
                     {"data", item.controller->save()}});
    if (item.training) items.back()["training"] = training_json(*item.training);
  }
  Json root{{"gaitsmith_format", format_version},
            {"next_id", project.next_id},
            {"items", std::move(items)}};
  if (project.arena) root["arena"] = arena_json(*project.arena);
  root["robot"] = robot_json(*project.robot);
  return json_text(root);
}

void save_project(const Project& project, const std::string& path) {
  const std::string text = project_text(project);
  if (project.items.size() > most_items || std::ssize(text) > most_bytes) {
    throw Error(
        path,
        std::format("A project holds at most {} items and {} MB.", most_items, most_bytes >> 20),
        "Delete some items, and save again.");
  }
  write_file(path, text);
}

}  // namespace gaitsmith
