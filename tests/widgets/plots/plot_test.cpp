#include <QApplication>
#include <QElapsedTimer>
#include <QSignalSpy>
#include <QTemporaryDir>
#include <QWheelEvent>
#include <QXmlStreamReader>
#include <algorithm>
#include <ctime>

#include "core/base/files.h"
#include "tests/support/suite.h"
#include "widgets/plots/plot_row.h"
#include "widgets/plots/plot_view.h"
#include "widgets/plots/strokes.h"
#include "widgets/plots/throttle.h"
#include "widgets/theme/colours.h"

namespace gaitsmith {
namespace {

using Style = PlotSeries::Style;

QStringList texts_of(const std::vector<Tick>& ticks) {
  QStringList texts;
  for (const Tick& tick : ticks) texts << tick.text;
  return texts;
}

// From 0 to 90 degrees in 10 s.
Plot ramp() {
  return {.x = {"Time", Unit::second},
          .y = {"Angle", Unit::radian},
          .series = {{"Knee", Qt::red, Style::solid, {0, 5, 10}, {0, pi / 4, pi / 2}}}};
}

Plot waves(int curves, int points) {
  Plot plot{.x = {"Time", Unit::second}, .y = {"Angle", Unit::radian}};
  for (int curve = 0; curve < curves; ++curve) {
    PlotSeries& series = plot.series.emplace_back(QString::number(curve), leg_colour(curve));
    for (int i = 0; i < points; ++i) {
      series.x.push_back(3.0 * i / points);
      series.y.push_back(std::sin(2 * pi * series.x.back() + curve));
    }
  }
  return plot;
}

bool show(QWidget& widget) {
  widget.resize(600, 260);
  widget.show();
  return QTest::qWaitForWindowExposed(&widget);
}

QPoint pixel_of(const PlotView& view, double x, double y) {
  return view.frame().pixel({x, y}).toPoint();
}

void drag(QWidget& widget, QPoint from, QPoint to) {
  QTest::mousePress(&widget, Qt::LeftButton, {}, from);
  QTest::mouseMove(&widget, (from + to) / 2);
  QTest::mouseMove(&widget, to);
  QTest::mouseRelease(&widget, Qt::LeftButton, {}, to);
}

void turn_wheel(QWidget& widget, QPointF at, int notches) {
  QWheelEvent event(at, widget.mapToGlobal(at), {}, {0, 120 * notches}, Qt::NoButton, {},
                    Qt::NoScrollPhase, false);
  QCoreApplication::sendEvent(&widget, &event);
}

bool is_red(const QColor& colour) { return colour.red() > colour.green() + 30; }

}  // namespace

class PlotTest : public QObject {
  Q_OBJECT

 private Q_SLOTS:
  void ticks_are_round_in_the_shown_unit() {
    QCOMPARE(texts_of(round_ticks({.unit = Unit::radian}, {-0.4, 0.8}, 4)),
             (QStringList{"-20", "0", "20", "40"}));
    QCOMPARE(texts_of(round_ticks({}, {0.1, 0.4}, 3)), (QStringList{"0.1", "0.2", "0.3", "0.4"}));
    QCOMPARE(texts_of(round_ticks({.whole = true}, {1, 3}, 10)), (QStringList{"1", "2", "3"}));
    QCOMPARE(texts_of(round_ticks({.logarithmic = true}, {0.0005, 2}, 6)),
             (QStringList{"0.001", "0.01", "0.1", "1"}));
    QCOMPARE(texts_of(round_ticks({.logarithmic = true}, {0.9, 11}, 6)),
             (QStringList{"1", "2", "5", "10"}));
  }

  void a_long_curve_is_reduced_to_its_pixels_and_keeps_a_spike() {
    std::vector<QPointF> curve(100'000);
    for (int i = 0; QPointF& point : curve) {
      point = {i / 1000., 50 + std::sin(i)};
      ++i;
    }
    curve[54'321].setY(3);
    const std::vector<QPolygonF> strokes = visible_strokes(curve, {0, 0, 100, 100});
    QCOMPARE(strokes.size(), 1U);
    QVERIFY(strokes[0].size() <= 400);
    QVERIFY(strokes[0].contains({54.321, 3}));
  }

  void a_missing_value_leaves_a_gap() {
    PlotView view;
    Plot plot = ramp();
    plot.series[0].x = {0, 4, 5, 6, 10};
    plot.series[0].y = {1, 1, qQNaN(), 1, 1};
    view.set_plot(plot);
    QVERIFY(show(view));
    const QImage picture = view.grab().toImage();
    QVERIFY(is_red(picture.pixelColor(pixel_of(view, 2, 1))));
    QVERIFY(!is_red(picture.pixelColor(pixel_of(view, 5, 1))));
  }

  void zero_lies_on_the_bottom_edge_of_a_logarithmic_axis() {
    const Plot plot{.y = {.logarithmic = true}, .series = {{.x = {0, 1, 2}, .y = {10, 1, 0}}}};
    const PlotFrame frame(plot, {}, {400, 200}, {});
    VERIFY_NEAR(frame.pixel({2, 0}).y(), frame.area.bottom(), 1);
    QVERIFY(!is_finite(frame.pixel({2, -1})));
  }

  void a_long_legend_wraps_and_then_counts_the_rest() {
    const Heading some(waves(12, 2), {250, 260}, {});
    QCOMPARE(some.legend.size(), 12U);
    QVERIFY(some.legend.back().place.y() > some.legend.front().place.y());
    const Heading many(waves(100, 2), {250, 260}, {});
    QCOMPARE(many.legend.back().text, "+" + QString::number(101 - many.legend.size()));
    QVERIFY(many.bottom < 70);
  }

  void the_wheel_zooms_about_the_mouse_a_drag_pans_and_a_double_click_resets() {
    PlotView view;
    view.set_plot(ramp());
    QVERIFY(show(view));
    turn_wheel(view, view.frame().pixel({2, 1}), 1);
    VERIFY_NEAR(view.frame().x.range().from, 2 - 2 / 1.25, 1e-6);
    VERIFY_NEAR(view.frame().x.range().to, 2 + 8 / 1.25, 1e-6);
    view.set_plot(ramp());
    drag(view, pixel_of(view, 5, 1), pixel_of(view, 4, 1));
    VERIFY_NEAR(view.frame().x.range().from, 1.4, 0.03);
    QTest::mouseDClick(&view, Qt::LeftButton);
    QCOMPARE(view.frame().x.range(), (Interval{0, 10}));
    QTest::keyClick(&view, Qt::Key_Plus);
    VERIFY_NEAR(view.frame().x.range().length(), 10 / 1.5, 1e-6);
  }

  void endless_zooming_and_odd_values_still_give_a_picture() {
    PlotView view;
    Plot plot = ramp();
    plot.y.logarithmic = true;
    plot.series.push_back(
        {"Odd", {}, Style::dashed, {0, 1, 2, 3, 9}, {-1, qInf(), 1e300, 1e-9, 5}});
    plot.series.push_back({"Band", {}, Style::band, {0, 9}, {0, 1}, {1, 2}});
    view.set_plot(plot);
    QVERIFY(show(view));
    for (const int notches : {5, -5}) {
      for (int i = 0; i < 150; ++i) {
        turn_wheel(view, {300, 100}, notches);
        if (i % 10 == 0) view.repaint();
      }
      QVERIFY(!view.frame().x_ticks.empty());
      QVERIFY(is_finite(view.frame().pixel({1, 1})));
    }
  }

  void the_value_under_the_mouse_is_in_shown_units() {
    PlotView view;
    view.set_plot(ramp());
    QVERIFY(show(view));
    QTest::mouseMove(view.windowHandle(), pixel_of(view, 5, pi / 4) + QPoint(3, -4));
    QTRY_COMPARE(view.readout(), "Knee\nTime: 5 s\nAngle: 45°");

    view.set_plot({.y = {"Fitness"}, .boxes = {{"ANN", {}, 1, 2, 3, 4, 5}}});
    QTest::mouseMove(view.windowHandle(), pixel_of(view, 0, 2));
    QTRY_VERIFY(view.readout().contains("Median: 3"));
  }

  void a_click_is_reported_and_a_drag_or_a_reset_is_not() {
    PlotView view;
    view.set_plot(ramp());
    QVERIFY(show(view));
    const QSignalSpy clicks(&view, &PlotView::clicked);
    QTest::mouseClick(&view, Qt::LeftButton, {}, pixel_of(view, 7, 1));
    drag(view, {300, 100}, {200, 100});
    QCOMPARE(clicks.size(), 1);
    VERIFY_NEAR(clicks[0][0].toDouble(), 7, 0.02);
    QTest::mouseDClick(view.windowHandle(), Qt::LeftButton, {}, {300, 100});
    QTest::qWait(QApplication::doubleClickInterval() + 50);
    QCOMPARE(view.viewpoint(), Viewpoint());
    QCOMPARE(clicks.size(), 1);
  }

  void the_selection_is_dragged_and_stays_within_the_data() {
    PlotView view;
    view.set_plot(ramp());
    view.set_selection(Interval{2, 4});
    QVERIFY(show(view));
    const QSignalSpy releases(&view, &PlotView::selection_released);
    drag(view, pixel_of(view, 4, 1), pixel_of(view, 6, 1));
    VERIFY_NEAR(view.selection()->to, 6, 0.03);
    drag(view, pixel_of(view, 3, 1), pixel_of(view, 9.5, 1));
    VERIFY_NEAR(view.selection()->from, 6, 0.03);
    VERIFY_NEAR(view.selection()->to, 10, 1e-9);
    drag(view, pixel_of(view, 10, 1), pixel_of(view, 1, 1));
    QVERIFY(view.selection()->length() > 0);
    QCOMPARE(releases.size(), 3);
  }

  void equal_scales_make_a_square_square() {
    PlotView view;
    view.set_plot({.series = {{.x = {0, 1}, .y = {0, 1}}}, .equal_scales = true});
    QVERIFY(show(view));
    turn_wheel(view, {300, 255}, 2);
    const QPointF diagonal = view.frame().pixel({1, 1}) - view.frame().pixel({0, 0});
    VERIFY_NEAR(diagonal.x(), -diagonal.y(), 1e-6);
  }

  void a_drag_turns_a_projection() {
    PlotView view;
    view.set_plot({.z = PlotAxis{"Height"}, .series = {{.x = {0, 1}, .y = {0, 1}, .z = {0, 1}}}});
    QVERIFY(show(view));
    // Seen from straight above, height makes no difference.
    drag(view, {300, 30}, {300, 250});
    VERIFY_NEAR(QLineF(view.frame().pixel({1, 1, 0}), view.frame().pixel({1, 1, 1})).length(), 0,
                1e-6);
    QTest::keyClick(&view, Qt::Key_0);
    QVERIFY(view.frame().pixel({1, 1, 1}).y() < view.frame().pixel({1, 1, 0}).y() - 50);
  }

  void plots_in_a_row_zoom_together() {
    PlotRow row(true);
    row.set_plots({ramp(), ramp()});
    QVERIFY(show(row));
    turn_wheel(*row.views()[1], {150, 100}, 1);
    VERIFY_NEAR(row.views()[0]->frame().x.range().length(), 8, 1e-6);
  }

  void it_is_saved_as_png_svg_and_csv_and_names_stay_text() {
    const QTemporaryDir folder;
    PlotView view;
    Plot plot = ramp();
    plot.title = "<a> & b";
    plot.series[0].name = "=1<2";
    view.set_plot(plot);
    QVERIFY(show(view));
    const auto saved = [&](const char* name) {
      view.save(folder.filePath(name));
      return read_text(folder.filePath(name).toStdString(), 1 << 20);
    };
    QCOMPARE(saved("p.csv"), "Time (s),'=1<2: Angle (°)\n0,0\n5,45\n10,90\n");

    QXmlStreamReader svg(QByteArray::fromStdString(saved("p.svg")));
    QStringList texts;
    while (!svg.atEnd()) {
      if (svg.readNext() == QXmlStreamReader::Characters) texts << svg.text().toString();
    }
    QVERIFY2(!svg.hasError(), qPrintable(svg.errorString()));
    QCOMPARE(texts.filter("<a> & b").size(), 2);  // the document's title, and the picture's
    QVERIFY(texts.contains("=1<2") && texts.contains("Angle (°)"));

    view.save(folder.filePath("p.PNG"));
    QCOMPARE(QImage(folder.filePath("p.PNG")).size(), QSize(1280, 720));
    VERIFY_CONTAINS(test::refusal([&] { view.save(folder.filePath("p.doc")); }), ".svg");
    QVERIFY(!test::refusal([&] { view.save(folder.filePath("absent/p.csv")); }).empty());
  }

  void a_throttle_acts_at_most_ten_times_a_second_and_after_the_last_request() {
    int actions = 0;
    bool pending = false;
    Throttle throttle([&] {
      ++actions;
      pending = false;
    });
    QElapsedTimer clock;
    for (clock.start(); clock.elapsed() < 300; QTest::qWait(2)) {
      pending = true;
      throttle.request();
    }
    QTRY_VERIFY(!pending);
    QVERIFY(actions <= clock.elapsed() / 100 + 2);
  }

  // Prints the CPU time of a redraw, and of moving the cursor.
  void redraw_times() {
    if (!qEnvironmentVariableIsSet("GAITSMITH_FULL")) QSKIP("Runs in ./run full");
    PlotView view;
    QVERIFY(show(view));
    view.resize(850, 230);
    QImage picture(view.size(), QImage::Format_RGB32);
    const auto milliseconds = [&](const auto& change) {
      constexpr int rounds = 40;
      const std::clock_t start = std::clock();
      for (int i = 0; i < rounds; ++i) {
        change(i);
        view.render(&picture);
      }
      return 1e3 * static_cast<double>(std::clock() - start) / CLOCKS_PER_SEC / rounds;
    };
    for (const auto& [curves, points] : {std::pair{3, 150}, {18, 500}, {18, 5000}}) {
      const Plot plot = waves(curves, points);
      const double redraw = milliseconds([&](int) { view.set_plot(plot); });
      const double cursor = milliseconds([&](int i) { view.set_cursor(i * 0.01); });
      qInfo("%d curves of %d points: redraw %.2f ms, cursor %.2f ms", curves, points, redraw,
            cursor);
    }
  }
};

const bool listed = test::list_suite<PlotTest>();

}  // namespace gaitsmith

#include "plot_test.moc"
