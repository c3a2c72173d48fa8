// The commands that show and change a project's arena, and run its trials.
#pragma once

#include "app/cli/commands.h"
#include "app/cli/report.h"
#include "core/simulation/arena_meter.h"

namespace gaitsmith::cli {

void list_arena(const Arguments& arguments);
void add_to_arena(const Arguments& arguments);
void set_in_arena(const Arguments& arguments);
void remove_from_arena(const Arguments& arguments);
void clear_arena(const Arguments& arguments);
void load_arena(const Arguments& arguments);
void arena_trials(const Arguments& arguments);

void add_arena_measures(Report& report, const ArenaMeasures& measures);

}  // namespace gaitsmith::cli
