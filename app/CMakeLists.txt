find_package(CLI11 REQUIRED)
add_compile_options(-O1)

gaitsmith_sources(cli_sources cli)
add_executable(gaitsmith-cli ${cli_sources})
target_link_libraries(gaitsmith-cli PRIVATE gaitsmith_core CLI11::CLI11)

gaitsmith_sources(window_sources window)
add_executable(gaitsmith ${window_sources})
target_link_libraries(gaitsmith PRIVATE gaitsmith_widgets)
