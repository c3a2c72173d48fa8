#include "core/training/study_folder.h"

#include "core/base/files.h"

namespace gaitsmith {

void save_study(const Study& study, const std::string& folder) {
  make_folder(folder);
  write_file(folder + "/runs.csv", runs_csv(study));
  write_file(folder + "/summary.csv", summary_csv(study));
  write_file(folder + "/convergence.csv", bands_csv(study));
  write_file(folder + "/walks.csv", walks_csv(study));
}

}  // namespace gaitsmith
