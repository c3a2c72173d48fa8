#include "widgets/train/training_job.h"

#include <QElapsedTimer>
#include <QFile>
#include <QThread>
#include <algorithm>

#include "widgets/document/document.h"
#include "widgets/plots/throttle.h"
#include "widgets/theme/text.h"
#include "widgets/train/checkpoint_file.h"

namespace gaitsmith {
namespace {

// What has happened since the last news.
struct News {
  std::string stage;
  double fraction = 0;
  std::vector<std::vector<double>> rows;
  ControllerPtr best;
};

// Gathers the trainer's reports, which can come by the thousand, into ten pieces of news a second.
class Reporter {
 public:
  explicit Reporter(std::function<void(News)> send) : send_(std::move(send)) {}

  void operator()(const Progress& progress) {
    rows_.push_back(progress.values);
    if (since_news_.isValid() && since_news_.elapsed() < pause_) return;
    since_news_.start();
    ControllerPtr best = progress.best ? progress.best() : nullptr;
    // Building the best so far must not take more than a tenth of the training's time.
    pause_ = std::max<qint64>(Throttle::pause, 10 * since_news_.elapsed());
    send_({progress.stage, progress.fraction, std::exchange(rows_, {}), std::move(best)});
  }

 private:
  std::function<void(News)> send_;
  std::vector<std::vector<double>> rows_;
  QElapsedTimer since_news_;
  qint64 pause_ = 0;  // ms
};

void take_news(TrainingJob::Live& live, const News& news) {
  live.stage = qt_text(news.stage);
  live.fraction = news.fraction;
  if (news.best) live.best = news.best;
  std::vector<Column>& columns = live.history.columns;
  for (const std::vector<double>& row : news.rows) {
    columns[0].values.push_back(static_cast<double>(columns[0].values.size() + 1));
    for (std::size_t i = 1; i < columns.size(); ++i) columns[i].values.push_back(row[i - 1]);
  }
}

}  // namespace

TrainingJob::TrainingJob(Document& document, QObject* parent)
    : QObject(parent), document_(document) {
  connect(&job_, &Job::running_changed, this, &TrainingJob::running_changed);
  // A checkpoint that cannot be read must not spoil the next attempt too.
  connect(&job_, &Job::failed, this, &TrainingJob::drop_checkpoint);
  connect(&job_, &Job::failed, this, &TrainingJob::failed);
  connect(&document, &Document::replaced, &job_, &Job::cancel);
}

void TrainingJob::start(const Trainer& trainer, int target, Parameters options, std::uint32_t seed,
                        ControllerPtr from) {
  const Item* item = document_.project().find(target);
  live_ = {.trainer = &trainer,
           .request = {.robot = document_.project().robot,
                       .target = item == nullptr ? nullptr : item->controller,
                       .options = std::move(options),
                       .seed = seed,
                       .threads = std::max(QThread::idealThreadCount() - 1, 1),
                       .start = std::move(from)},
           .history = {{{trainer.iteration}}}};
  const QString checkpoint = checkpoint_file(trainer, live_.request);
  live_.request.checkpoint = checkpoint.toStdString();
  live_.resumed = QFile::exists(checkpoint);
  for (const Curve& curve : trainer.curves) {
    for (const std::string& name : curve.series) live_.history.columns.push_back({name});
  }
  // A long name would leave no room for the kind and a number.
  const bool named = item != nullptr && item->name.size() <= 100;
  const std::string name = named ? trainer.kind + " " + item->name : trainer.kind;

  const auto send = [this](News news) {
    job_.post([this, news = std::move(news)] {
      take_news(live_, news);
      Q_EMIT progressed();
    });
  };
  job_.start(
      [&trainer, request = live_.request, send](std::stop_token stop) {
        return train(trainer, request, Reporter(send), std::move(stop));
      },
      [this, target, name](TrainingResult result) { add_result(target, name, std::move(result)); });
}

void TrainingJob::drop_checkpoint() const {
  if (!live_.request.checkpoint.empty()) QFile::remove(qt_text(live_.request.checkpoint));
}

void TrainingJob::add_result(int target, const std::string& name, TrainingResult result) {
  drop_checkpoint();
  if (!result.controller) {
    Q_EMIT failed(tr("It stopped before it had a controller, so there is nothing to keep."));
    return;
  }
  if (document_.project().robot != live_.request.robot) {
    Q_EMIT failed(tr("The robot was changed meanwhile. Train again for the new one."));
    return;
  }
  int id = 0;
  const QString label = tr("Train %1").arg(qt_text(name));
  const bool added = document_.edit(label, [&](Project& project) {
    id = project.add_trained(project.unused_name(name), live_.request, target, std::move(result));
    // The target may have been edited meanwhile; this refits to it.
    const Item* now = project.find(target);
    if (now != nullptr && now->controller != live_.request.target) {
      project.update(target, now->controller);
    }
  });
  if (added) document_.select(id);
}

}  // namespace gaitsmith
