#include "widgets/deploy/file_preview.h"

#include <QFontDatabase>
#include <QPlainTextEdit>
#include <QScrollBar>
#include <QTabBar>
#include <QVBoxLayout>
#include <algorithm>

#include "widgets/theme/text.h"

namespace gaitsmith {
namespace {

constexpr std::size_t most_shown = 60'000;  // bytes; more would take too long to lay out

QString preview_of(std::string_view content) {
  if (content.contains('\0')) return QString("%1 bytes that are not text.").arg(content.size());
  if (content.size() <= most_shown) return qt_text(content);
  const std::size_t cut = std::min(content.rfind('\n', most_shown), most_shown);
  return qt_text(content.substr(0, cut)) +
         QString("\n… and %1 more bytes").arg(content.size() - cut);
}

}  // namespace

FilePreview::FilePreview(QWidget* parent)
    : QWidget(parent), names_(new QTabBar), text_(new QPlainTextEdit) {
  names_->setObjectName("export_files");
  names_->setExpanding(false);
  text_->setObjectName("export_preview");
  text_->setReadOnly(true);
  text_->setLineWrapMode(QPlainTextEdit::NoWrap);
  QFont code = QFontDatabase::systemFont(QFontDatabase::FixedFont);
  code.setPointSizeF(0.9 * font().pointSizeF());
  text_->setFont(code);
  text_->setPlaceholderText("The files appear here before they are written.");
  auto* layout = new QVBoxLayout(this);
  layout->setContentsMargins({});
  layout->setSpacing(0);
  layout->addWidget(names_);
  layout->addWidget(text_);
  connect(names_, &QTabBar::currentChanged, this, &FilePreview::show_chosen);
}

void FilePreview::show_files(std::vector<ExportedFile> files) {
  const bool same = std::ranges::equal(files, files_, {}, &ExportedFile::path, &ExportedFile::path);
  const int line = same ? text_->verticalScrollBar()->value() : 0;
  files_ = std::move(files);
  if (!same) {
    const QSignalBlocker blocker(names_);
    while (names_->count() > 0) names_->removeTab(0);
    for (const ExportedFile& file : files_) names_->addTab(qt_text(file.path));
  }
  show_chosen();
  text_->verticalScrollBar()->setValue(line);
}

void FilePreview::show_chosen() {
  text_->setPlainText(files_.empty() ? "" : preview_of(files_[names_->currentIndex()].content));
}

}  // namespace gaitsmith
