#include "widgets/train/train_workspace.h"

#include "widgets/study/study_page.h"
#include "widgets/train/train_page.h"

namespace gaitsmith {

TrainWorkspace::TrainWorkspace(Document& document, Player& player, QWidget* parent)
    : QTabWidget(parent), page_(new TrainPage(document, player)) {
  setObjectName("train_workspace");
  setDocumentMode(true);
  // Height is scarce under the 3D view, and width is not.
  setTabPosition(West);
  addTab(page_, tr("Train"));
  setTabToolTip(addTab(new StudyPage(document), tr("Study")),
                tr("Compare methods over many seeds"));
}

bool TrainWorkspace::training() const { return page_->training(); }

}  // namespace gaitsmith
