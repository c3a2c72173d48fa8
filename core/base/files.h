// Whole files in and out. Paths and text are UTF-8, and failures throw Error.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>

namespace gaitsmith {

// Decodes by the byte-order mark, and as UTF-8 without one. A larger file is refused unread.
std::string read_text(const std::string& path, std::int64_t most_bytes);

// Replaces the file atomically.
void write_file(const std::string& path, std::string_view content);

void make_folder(const std::string& path);

// A file that is built into the program, by its path in the checkout: "models/hexapod.json".
std::string embedded_file(const std::string& path);

}  // namespace gaitsmith
