#include "core/base/files.h"

#include <QDir>
#include <QFile>
#include <QFileInfo>
#include <QSaveFile>
#include <QTextStream>

#include "core/base/error.h"

namespace gaitsmith {
namespace {

// Qt would quietly use another name in place of one that it cannot decode.
QString file_name(const std::string& path) {
  QString name = QString::fromStdString(path);
  if (name.toStdString() != path) {
    throw Error(name.toStdString(), "This name is not UTF-8 text.", "Rename it, or use another.");
  }
  return name;
}

}  // namespace

std::string read_text(const std::string& path, std::int64_t most_bytes) {
  QFile file(file_name(path));
  if (!file.open(QIODevice::ReadOnly)) {
    throw Error(path, "It cannot be read: " + file.errorString().toStdString() + ".",
                "Check the name and its permissions.");
  }
  const QByteArray bytes = file.size() > most_bytes ? QByteArray() : file.read(most_bytes + 1);
  if (file.size() > most_bytes || bytes.size() > most_bytes) {
    throw Error(path, "It is larger than the limit of " + std::to_string(most_bytes >> 20) + " MB.",
                "Check that it is the right file, or shorten it.");
  }
  return QTextStream(bytes).readAll().toStdString();
}

void write_file(const std::string& path, std::string_view content) {
  const QByteArray bytes =
      QByteArray::fromRawData(content.data(), static_cast<qsizetype>(content.size()));
  const auto put = [&](auto&& file, auto finish) {
    if (!file.open(QIODevice::WriteOnly) || file.write(bytes) < 0 || !(file.*finish)()) {
      throw Error(path, "It cannot be written: " + file.errorString().toStdString() + ".",
                  "Check that its folder exists, is writable and has room.");
    }
  };
  // An atomic save would put a plain file in the place of a pipe or a device.
  const QFileInfo old(file_name(path));
  if (old.exists() && !old.isFile()) {
    put(QFile(old.filePath()), &QFile::flush);
  } else {
    put(QSaveFile(old.filePath()), &QSaveFile::commit);
  }
}

void make_folder(const std::string& path) {
  if (!QDir().mkpath(file_name(path))) {
    throw Error(path, "This folder cannot be made.",
                "Check that no file has its name, and that its parent is writable.");
  }
}

std::string embedded_file(const std::string& path) { return read_text(":/" + path, 1 << 20); }

}  // namespace gaitsmith
