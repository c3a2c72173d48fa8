#include "widgets/plots/plot_file.h"

#include <QBuffer>
#include <QFileInfo>
#include <QPainter>
#include <QSvgGenerator>

#include "core/base/error.h"
#include "core/base/files.h"
#include "widgets/plots/plot_painter.h"

namespace gaitsmith {

QImage plot_image(const Plot& plot, const PlotFrame& frame, const QFont& font,
                  const QPalette& palette) {
  QImage image(frame.whole.size().toSize() * 2, QImage::Format_RGB32);
  image.setDevicePixelRatio(2);
  QPainter painter(&image);
  painter.setFont(font);
  paint_plot(painter, plot, frame, palette);
  return image;
}

void save_plot(const QString& path, const Plot& plot, const PlotFrame& frame, const QFont& font,
               const QPalette& palette) {
  const QString ending = QFileInfo(path).suffix().toLower();
  QBuffer content;
  content.open(QIODevice::WriteOnly);
  if (ending == "csv") {
    content.write(QByteArray::fromStdString(csv_text(plot_table(plot))));
  } else if (ending == "png") {
    plot_image(plot, frame, font, palette).save(&content, "PNG");
  } else if (ending == "svg") {
    QSvgGenerator svg;
    svg.setOutputDevice(&content);
    svg.setViewBox(frame.whole);
    svg.setSize(frame.whole.size().toSize());
    svg.setResolution(qRound(QFontMetricsF(font).fontDpi()));
    // Qt 6.4 writes the title without escaping it.
    svg.setTitle(plot.title.toHtmlEscaped());
    svg.setDescription("Plotted by Gaitsmith");
    QPainter painter(&svg);
    painter.setFont(font);
    paint_plot(painter, plot, frame, palette);
  } else {
    throw Error(path.toStdString(), "A plot cannot be saved in this format.",
                "End the name with .png, .svg or .csv.");
  }
  write_file(path.toStdString(), content.data().toStdString());
}

}  // namespace gaitsmith
