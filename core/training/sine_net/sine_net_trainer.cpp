#include "core/training/sine_net/sine_net_trainer.h"

#include "core/base/error.h"
#include "core/training/sine_net/first_network.h"
#include "core/training/sine_net/sine_search.h"

namespace gaitsmith {
namespace {

constexpr const char* default_only = "Default method";

Parameters options() {
  const auto in_group = [](const char* group, Parameter parameter) {
    parameter.group = group;
    return parameter;
  };
  return {
      Parameter::choice("method", "Method",
                        "The default takes about a minute, and ends fit to deploy; the paper's "
                        "searches the raw weights, for hours.",
                        {"default", "paper"}),
      Parameter::choice("until", "Train until",
                        "Robust goes on through bumps and pushes; walk stops at the first real "
                        "walk on level ground.",
                        {"robust", "walk"}),
      {.name = "neurons",
       .label = "Neurons",
       .help = "How many sines the network has; 0 takes 12 with yaw, and 8 without.",
       .maximum = SineWeights::most_neurons,
       .whole = true,
       .group = "Network"},
      in_group("Network", Parameter::choice("yaw", "Yaw input",
                                            "With it the robot holds its course. Auto gives it to "
                                            "the default method, and not to the paper's.",
                                            {"auto", "yes", "no"})),
      {.name = "highest_frequency",
       .label = "Highest frequency",
       .help = "The limit on the rhythm, which keeps the robot from moving by vibrating.",
       .unit = Unit::hertz,
       .minimum = 1,
       .maximum = 4,
       .value = 2.4,
       .group = "Network"},
      {.name = "generations",
       .label = "Generations",
       .help = "The most to run; 0 takes 250, or 1000 by the paper's method.",
       .maximum = 100'000,
       .whole = true,
       .group = "Search"},
      {.name = "population",
       .label = "Population",
       .help = "Candidates in a generation; 0 takes 12 and then 16, or 250 by the paper's method.",
       .maximum = 10'000,
       .whole = true,
       .group = "Search"},
      in_group(default_only,
               Parameter::choice("first_guess", "First guess",
                                 "With no start named: the robot's default gait, or none, so that "
                                 "it begins by standing still.",
                                 {"preset", "none"})),
      {.name = "joint_speed",
       .label = "Joint speed",
       .help = "The fastest that a joint is told to move, of its servo's. What is left over makes "
               "the walk carry over to other simulators and robots.",
       .unit = Unit::share,
       .minimum = 0.1,
       .maximum = 1,
       .value = 0.75,
       .group = default_only}};
}

// Above all, a user who lowers the joint speed must not get a network that ignores it.
void refuse_default_methods_options(const Parameters& given) {
  for (const Parameter& option : options()) {
    if (option.group != default_only || given[option.name] == option.value) continue;
    throw Error(option.name, "The paper's method does not use it.",
                "Leave it at its default, or use the default method.");
  }
}

TrainingResult run(const TrainingRequest& request, const ProgressReport& report,
                   std::stop_token stop) {
  const bool by_paper = request.options.choice("method") == "paper";
  if (by_paper) refuse_default_methods_options(request.options);
  const auto method = by_paper ? paper_sine_method(request) : default_sine_method(request);
  return search_sine_net(*method, request, report, std::move(stop));
}

}  // namespace

Trainer sine_net_trainer() {
  return {.kind = "sine-net",
          .help = "Finds a walk in physics, as a small network of sines that balances by an IMU.",
          .options = options(),
          .curves = {{"Reward", {"Best reward", "Mean reward"}, false},
                     {"Rough ground", {"Pass rate", "Difficulty"}, false}},
          .run = run,
          .starts_from = can_start_sine_net,
          .is_long = true,
          .in_physics = true};
}

}  // namespace gaitsmith
