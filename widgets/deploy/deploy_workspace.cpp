#include "widgets/deploy/deploy_workspace.h"

#include <QComboBox>
#include <QDesktopServices>
#include <QFileDialog>
#include <QFormLayout>
#include <QLineEdit>
#include <QMessageBox>
#include <QPushButton>
#include <QRegularExpression>
#include <QScrollArea>
#include <QToolButton>

#include "widgets/deploy/file_preview.h"
#include "widgets/document/document.h"
#include "widgets/inspector/item_status.h"
#include "widgets/inspector/parameter_form.h"
#include "widgets/theme/joint_names.h"
#include "widgets/theme/parts.h"
#include "widgets/theme/text.h"

namespace gaitsmith {
namespace {

constexpr int preview_delay = 120;  // ms; so that a drag is not slowed by previews

struct Pending {
  std::vector<ExportedFile> files;
  QStringList clashes;  // files in the folder that may hold someone's work
};

std::size_t hash_of(std::string_view content) { return std::hash<std::string_view>()(content); }

QStringList clashes_of(const std::vector<ExportedFile>& files, const QDir& folder,
                       const std::map<QString, std::size_t>& written) {
  QStringList clashes;
  for (const ExportedFile& file : files) {
    QFile old(folder.filePath(qt_text(file.path)));
    if (!old.exists()) continue;
    const std::string content = old.open(QFile::ReadOnly) ? old.readAll().toStdString() : "";
    const auto ours = written.find(old.fileName());
    const bool untouched = ours != written.end() && ours->second == hash_of(content);
    if (content != file.content && !untouched) clashes << qt_text(file.path);
  }
  return clashes;
}

}  // namespace

DeployWorkspace::DeployWorkspace(Document& document, QWidget* parent)
    : QWidget(parent),
      document_(document),
      base_folder_(QDir::homePath()),
      format_(new QComboBox),
      help_(hint_label()),
      prefix_(new QLineEdit(qt_text(ExportRequest().prefix))),
      folder_(new QLineEdit),
      options_(new ParameterForm),
      export_(new QPushButton("Export")),
      open_folder_(new QPushButton("Open Folder")),
      message_(new Notice),
      preview_(new FilePreview) {
  message_->setObjectName("export_message");
  export_->setObjectName("export");
  export_->setProperty("primary", true);
  export_->setToolTip("Write the files into the folder");
  open_folder_->hide();
  auto* buttons = new QHBoxLayout;
  buttons->addWidget(export_);
  buttons->addWidget(open_folder_);
  buttons->addStretch(1);
  QScrollArea* settings = scrolling(make_settings());
  settings->setFixedWidth(fontMetrics().averageCharWidth() * 50);
  auto* left = new QVBoxLayout;
  left->addWidget(settings, 1);
  left->addLayout(buttons);
  auto* right = new QVBoxLayout;
  right->addWidget(preview_, 1);
  right->addWidget(message_);
  auto* layout = new QHBoxLayout(this);
  layout->setSpacing(10);
  layout->addLayout(left);
  layout->addLayout(right, 1);

  delay_.setSingleShot(true);
  connect(&delay_, &QTimer::timeout, this, &DeployWorkspace::preview);
  connect(&document, &Document::changed, this, &DeployWorkspace::preview_soon);
  connect(&document, &Document::replaced, folder_, &QLineEdit::clear);
  connect(format_, &QComboBox::currentIndexChanged, this, &DeployWorkspace::choose_format);
  connect(prefix_, &QLineEdit::textChanged, this, &DeployWorkspace::preview_soon);
  connect(options_, &ParameterForm::edited, this, [this] {
    options_of_[exporter().format] = options_->parameters();
    preview_soon();
  });
  connect(export_, &QPushButton::clicked, this, &DeployWorkspace::start_export);
  connect(open_folder_, &QPushButton::clicked, this,
          [this] { QDesktopServices::openUrl(QUrl::fromLocalFile(written_folder_)); });
  connect(&previewing_, &Job::failed, this, [this](const QString& text) {
    preview_->show_files({});
    export_->setEnabled(false);
    message_->say(with_readable_joints(text, *document_.project().robot), Notice::Tone::caution);
  });
  connect(&exporting_, &Job::failed, this,
          [this](const QString& text) { message_->say(text, Notice::Tone::problem); });
  choose_format();
}

QWidget* DeployWorkspace::make_settings() {
  format_->setObjectName("export_format");
  for (const Exporter& exporter : exporters()) format_->addItem(qt_text(exporter.label));
  prefix_->setObjectName("export_prefix");
  prefix_->setToolTip("Begins the exported names, so that two exports fit in one program");
  folder_->setObjectName("export_folder");
  folder_->setAccessibleName("Folder");
  auto* browse = new QToolButton;
  browse->setText("…");
  browse->setToolTip("Choose the folder");
  connect(browse, &QToolButton::clicked, this, &DeployWorkspace::choose_folder);
  auto* folder = new QHBoxLayout;
  folder->addWidget(folder_);
  folder->addWidget(browse);

  auto* settings = new QWidget;
  form_ = new QFormLayout(settings);
  form_->setContentsMargins(0, 2, 2, 0);
  form_->addRow("Format", format_);
  form_->addRow("", help_);
  form_->addRow("Prefix", prefix_);
  form_->addRow("Folder", folder);
  form_->addRow(options_);
  return settings;
}

void DeployWorkspace::set_base_folder(const QString& folder) {
  base_folder_ = folder;
  suggest_folder();
}

void DeployWorkspace::showEvent(QShowEvent* event) {
  QWidget::showEvent(event);
  preview();
}

const Exporter& DeployWorkspace::exporter() const { return exporters()[format_->currentIndex()]; }

const Item* DeployWorkspace::subject() const {
  return exporter().needs_controller ? document_.selected() : nullptr;
}

bool DeployWorkspace::has_subject() const { return subject() || !exporter().needs_controller; }

ExportRequest DeployWorkspace::request() const {
  const RobotPtr& robot = document_.project().robot;
  const Item* item = subject();
  ExportRequest request{.robot = robot,
                        .controller = item ? item->controller : nullptr,
                        .name = item ? item->name : robot->name,
                        .options = options_->parameters()};
  if (exporter().uses_prefix) request.prefix = prefix_->text().trimmed().toStdString();
  return request;
}

QString DeployWorkspace::caution() const {
  if (!subject()) return {};
  const ItemStatus status = status_of(document_.project(), *subject());
  return status.mark.isEmpty()
             ? QString()
             : "This controller is " + status.mark.toLower() + ". The inspector says why.";
}

QString DeployWorkspace::folder() const {
  QString typed = folder_->text().trimmed();
  if (typed == "~" || typed.startsWith("~/")) typed.replace(0, 1, QDir::homePath());
  return QDir::cleanPath(
      QDir(base_folder_).filePath(typed.isEmpty() ? folder_->placeholderText() : typed));
}

void DeployWorkspace::suggest_folder() {
  const QString name = qt_text(request().name);
  const QRegularExpression unsafe("\\W+", QRegularExpression::UseUnicodePropertiesOption);
  folder_->setPlaceholderText(
      QDir(base_folder_)
          .filePath(QString(name).replace(unsafe, "_") + "_" + qt_text(exporter().format)));
  folder_->setToolTip(tip_text("Where the files go. Left empty: " + folder_->placeholderText()));
}

void DeployWorkspace::choose_format() {
  help_->setText(qt_text(exporter().help));
  form_->setRowVisible(prefix_, exporter().uses_prefix);
  options_->set_parameters(
      options_of_.try_emplace(exporter().format, exporter().options).first->second);
  preview_soon();
}

void DeployWorkspace::choose_folder() {
  const QString chosen = QFileDialog::getExistingDirectory(this, "Export Into", base_folder_);
  if (!chosen.isEmpty()) folder_->setText(chosen);
}

void DeployWorkspace::preview_soon() {
  if (!isVisible()) return;
  suggest_folder();
  export_->setEnabled(has_subject());
  previewing_.cancel();
  delay_.start(preview_delay);
}

void DeployWorkspace::preview() {
  suggest_folder();
  message_->hide();
  export_->setEnabled(has_subject());
  if (!has_subject()) {
    previewing_.cancel();
    preview_->show_files({});
    return message_->say(
        "There is nothing to export yet. Add a gait first, or choose a format that holds the robot "
        "alone.",
        Notice::Tone::plain);
  }
  message_->say(caution(), Notice::Tone::caution);
  previewing_.start(
      [&exporter = exporter(), request = request()](const std::stop_token&) {
        return generate_export(exporter, request);
      },
      [this](std::vector<ExportedFile> files) { preview_->show_files(std::move(files)); });
}

void DeployWorkspace::start_export() {
  if (exporting_.running()) return;
  if (delay_.isActive()) preview();
  delay_.stop();
  exporting_.start(
      [&exporter = exporter(), request = request(), folder = folder(),
       written = written_](const std::stop_token&) {
        Pending pending{generate_export(exporter, request)};
        pending.clashes = clashes_of(pending.files, folder, written);
        return pending;
      },
      [this, folder = folder(),
       afterword = Afterword{caution(), qt_text(exporter().next_step)}](Pending pending) {
        if (may_replace(pending.clashes)) write(std::move(pending.files), folder, afterword);
      });
}

bool DeployWorkspace::may_replace(const QStringList& paths) {
  if (paths.isEmpty()) return true;
  QMessageBox question(QMessageBox::NoIcon, "Replace Files",
                       "The folder already has other versions of:\n\n" + paths.join('\n'),
                       QMessageBox::Cancel, this);
  question.setTextFormat(Qt::PlainText);
  const QPushButton* replace = question.addButton("Replace", QMessageBox::DestructiveRole);
  question.setDefaultButton(QMessageBox::Cancel);
  question.exec();
  return question.clickedButton() == replace;
}

void DeployWorkspace::write(std::vector<ExportedFile> files, const QString& folder,
                            const Afterword& afterword) {
  exporting_.start(
      [files = std::move(files), folder](const std::stop_token&) {
        write_export(files, folder.toStdString());
        return files;
      },
      [this, folder, afterword](const std::vector<ExportedFile>& written) {
        for (const ExportedFile& file : written) {
          written_[QDir(folder).filePath(qt_text(file.path))] = hash_of(file.content);
        }
        written_folder_ = folder;
        open_folder_->show();
        const QString what = written.size() == 1 ? qt_text(written[0].path)
                                                 : QString("%1 files").arg(written.size());
        const bool sound = afterword.caution.isEmpty();
        message_->say("Wrote " + what + " to " + folder + ". " +
                          (sound ? afterword.next_step : afterword.caution),
                      sound ? Notice::Tone::good : Notice::Tone::caution);
      });
}

}  // namespace gaitsmith
