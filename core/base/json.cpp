#include "core/base/json.h"

#include <algorithm>
#include <cmath>
#include <format>

#include <nlohmann/json.hpp>

#include "core/base/error.h"
#include "core/base/text.h"

namespace gaitsmith {
namespace {

constexpr int deepest_nesting = 32;
constexpr const char* repair = "Correct it, or go back to an earlier copy of the file.";

std::string plain_text(const Json& json) {
  if (json.is_number_float() && !std::isfinite(json.get<double>())) {
    throw Error("", "A number is not finite, so it cannot be written.", "Undo the last change.");
  }
  return json.dump(-1, ' ', false, Json::error_handler_t::replace);
}

void append(std::string& text, const Json& json, int depth) {
  if (!json.is_structured() || json.empty()) {
    text += plain_text(json);
    return;
  }
  const bool one_line = json.is_array() && std::ranges::none_of(json, &Json::is_structured);
  const auto line = [&](int indent) { return one_line ? "" : "\n" + std::string(2 * indent, ' '); };
  text += json.is_array() ? '[' : '{';
  for (auto entry = json.begin(); entry != json.end(); ++entry) {
    if (entry != json.begin()) text += one_line ? ", " : ",";
    text += line(depth + 1);
    if (json.is_object()) text += plain_text(entry.key()) + ": ";
    append(text, *entry, depth + 1);
  }
  text += line(depth) + (json.is_array() ? ']' : '}');
}

}  // namespace

std::string json_text(const Json& json) {
  std::string text;
  append(text, json, 0);
  return text + '\n';
}

struct JsonNode::Document {
  Json root;
  std::string file;
};

JsonNode::JsonNode(std::shared_ptr<const Document> document, const Json& value, std::string path)
    : document_(std::move(document)), value_(&value), path_(std::move(path)) {}

JsonNode JsonNode::parse(const std::string& text, const std::string& file) {
  const auto limit_depth = [&](int depth, Json::parse_event_t, Json&) {
    if (depth <= deepest_nesting) return true;
    throw Error(file, std::format("It nests deeper than {} levels.", deepest_nesting), repair);
  };
  try {
    const auto document = std::make_shared<Document>(Json::parse(text, limit_depth), file);
    return {document, document->root, ""};
  } catch (const Json::exception& error) {
    const std::string_view message = error.what();  // "[json.exception.ID] words"
    throw Error(
        file, std::format("It is not valid JSON: {:.300}.", message.substr(message.find(' ') + 1)),
        repair);
  }
}

JsonNode JsonNode::operator[](std::string_view key) const {
  if (!has(key)) fail(std::format("\"{}\" is missing.", key));
  const std::string name(key);
  return {document_, value_->at(name), path_.empty() ? name : path_ + "." + name};
}

bool JsonNode::has(std::string_view key) const { return value_->contains(std::string(key)); }

bool JsonNode::is_text() const { return value_->is_string(); }

bool JsonNode::is_null() const { return value_->is_null(); }

std::vector<std::string> JsonNode::keys() const {
  if (!value_->is_object()) fail("An object in braces is expected.");
  std::vector<std::string> found;
  for (const auto& entry : value_->items()) found.push_back(entry.key());
  return found;
}

std::vector<JsonNode> JsonNode::list(std::size_t least, std::size_t most) const {
  if (!value_->is_array()) fail("A list in brackets is expected.");
  if (value_->size() < least || value_->size() > most) {
    fail(std::format("The list has {} entries, and needs {}.", value_->size(),
                     least == most ? std::to_string(least) : std::format("{} to {}", least, most)));
  }
  std::vector<JsonNode> nodes;
  for (const Json& entry : *value_) {
    nodes.push_back({document_, entry, std::format("{}[{}]", path_, nodes.size())});
  }
  return nodes;
}

std::string JsonNode::text() const {
  if (!is_text()) fail("Text in quotes is expected.");
  return value_->get<std::string>();
}

bool JsonNode::boolean() const {
  if (!value_->is_boolean()) fail("Either true or false is expected.");
  return value_->get<bool>();
}

double JsonNode::number(double least, double most) const {
  if (!value_->is_number()) fail("A number is expected.");
  const auto value = value_->get<double>();
  if (value < least || value > most) {
    fail(std::format("{} is outside {} to {}.", value, number_text(least), number_text(most)));
  }
  return value;
}

std::int64_t JsonNode::integer(std::int64_t least, std::int64_t most) const {
  if (!value_->is_number_integer()) fail("A whole number is expected.");
  number(static_cast<double>(least), static_cast<double>(most));
  return value_->get<std::int64_t>();
}

std::vector<double> JsonNode::numbers() const {
  std::vector<double> values;
  for (const JsonNode& node : list()) values.push_back(node.number());
  return values;
}

std::vector<double> JsonNode::numbers(std::size_t count) const {
  if (value_->size() != count) list(count, count);
  return numbers();
}

std::string JsonNode::place() const {
  return path_.empty() ? document_->file : document_->file + ", at " + path_;
}

void JsonNode::fail(const std::string& problem) const { throw Error(place(), problem, repair); }

}  // namespace gaitsmith
