// JSON documents. Readers use JsonNode, whose errors name the file and the place in it; writers
// include <nlohmann/json.hpp> and build a Json.
#pragma once

#include <cstdint>
#include <limits>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include <nlohmann/json_fwd.hpp>

namespace gaitsmith {

using Json = nlohmann::ordered_json;

// Indented, with each list of plain values on one line. Throws Error on a number that is not
// finite.
std::string json_text(const Json& json);

// A place in a parsed document. Every accessor throws Error if the value is not what it asks for.
class JsonNode {
 public:
  static constexpr double largest = std::numeric_limits<float>::max();

  static JsonNode parse(const std::string& text, const std::string& file);

  JsonNode operator[](std::string_view key) const;
  bool has(std::string_view key) const;
  bool is_text() const;
  bool is_null() const;
  std::vector<std::string> keys() const;
  std::vector<JsonNode> list(std::size_t least = 0, std::size_t most = 1'000'000) const;

  std::string text() const;
  bool boolean() const;
  double number(double least = -largest, double most = largest) const;
  std::int64_t integer(std::int64_t least, std::int64_t most) const;
  std::vector<double> numbers() const;
  std::vector<double> numbers(std::size_t count) const;

  // "walk.gaitsmith, at items[2].period"
  std::string place() const;
  [[noreturn]] void fail(const std::string& problem) const;

 private:
  struct Document;
  JsonNode(std::shared_ptr<const Document> document, const Json& value, std::string path);

  std::shared_ptr<const Document> document_;
  const Json* value_;
  std::string path_;
};

}  // namespace gaitsmith
