#include "widgets/plots/figure.h"

#include <QAction>
#include <QBuffer>
#include <QClipboard>
#include <QFileDialog>
#include <QGuiApplication>
#include <QMessageBox>
#include <QPainter>
#include <QSvgGenerator>

#include "core/base/error.h"
#include "core/base/files.h"

namespace gaitsmith {
namespace {

void paint_on(QPaintDevice& device, const Figure& figure) {
  QPainter painter(&device);
  painter.setFont(figure.font);
  figure.paint(painter);
}

// With two pixels to each of the figure's, so that it prints well.
QImage image_of(const Figure& figure) {
  QImage image(figure.size * 2, QImage::Format_RGB32);
  image.setDevicePixelRatio(2);
  paint_on(image, figure);
  return image;
}

}  // namespace

void ask_and_save(QWidget* owner, const QString& title, const QString& name,
                  std::function<void(const QString& path)> save) {
  const QString ending = QFileInfo(name).suffix();
  auto* dialog = new QFileDialog(owner, title, {},
                                 QObject::tr("%1 files (*.%2)").arg(ending.toUpper(), ending));
  dialog->setAttribute(Qt::WA_DeleteOnClose);
  dialog->setAcceptMode(QFileDialog::AcceptSave);
  dialog->setDefaultSuffix(ending);
  dialog->selectFile(name);
  QObject::connect(dialog, &QFileDialog::fileSelected, owner,
                   [owner, save = std::move(save)](const QString& path) {
                     try {
                       save(path);
                     } catch (const Error& error) {
                       auto* box = new QMessageBox(QMessageBox::Warning,
                                                   QObject::tr("The file was not saved"),
                                                   error.what(), QMessageBox::Ok, owner);
                       box->setTextFormat(Qt::PlainText);
                       box->setAttribute(Qt::WA_DeleteOnClose);
                       box->open();
                     }
                   });
  dialog->open();
}

void save_figure(const QString& path, const Figure& figure) {
  const QString ending = QFileInfo(path).suffix().toLower();
  QBuffer content;
  content.open(QIODevice::WriteOnly);
  if (ending == "csv") {
    content.write(QByteArray::fromStdString(csv_text(figure.table)));
  } else if (ending == "png") {
    image_of(figure).save(&content, "PNG");
  } else if (ending == "svg") {
    QSvgGenerator svg;
    svg.setOutputDevice(&content);
    svg.setViewBox(QRect({}, figure.size));
    svg.setSize(figure.size);
    svg.setResolution(qRound(QFontMetricsF(figure.font).fontDpi()));
    // Qt 6.4 writes the title without escaping it.
    svg.setTitle(figure.title.toHtmlEscaped());
    svg.setDescription("Plotted by Gaitsmith");
    paint_on(svg, figure);
  } else {
    throw Error(path.toStdString(), "A plot cannot be saved in this format.",
                "End the name with .png, .svg or .csv.");
  }
  write_file(path.toStdString(), content.data().toStdString());
}

QList<QAction*> figure_actions(QWidget* owner, const std::function<Figure()>& take) {
  QList<QAction*> actions{new QAction(QObject::tr("Copy picture"), owner)};
  QObject::connect(actions.back(), &QAction::triggered, owner,
                   [take] { QGuiApplication::clipboard()->setImage(image_of(take())); });
  for (const QString& ending : QStringList{"png", "svg", "csv"}) {
    actions << new QAction(QObject::tr("Save as %1…").arg(ending.toUpper()), owner);
    actions.back()->setObjectName("save_" + ending);
    QObject::connect(actions.back(), &QAction::triggered, owner, [=] {
      ask_and_save(owner, QObject::tr("Save Plot"), "plot." + ending,
                   [figure = take()](const QString& path) { save_figure(path, figure); });
    });
  }
  return actions;
}

}  // namespace gaitsmith
