find_package(CLI11 REQUIRED)
set(MPI_CXX_SKIP_MPICXX ON)
find_package(MPI REQUIRED COMPONENTS CXX)
add_compile_options(-O1)

gaitsmith_sources(cli_sources cli)
add_executable(gaitsmith-cli ${cli_sources})
target_link_libraries(gaitsmith-cli PRIVATE gaitsmith_core CLI11::CLI11 MPI::MPI_CXX)
# Open MPI also offers a library of C++ bindings, which would slow every start.
target_link_options(gaitsmith-cli PRIVATE LINKER:--as-needed)

gaitsmith_sources(window_sources window)
add_executable(gaitsmith ${window_sources})
target_link_libraries(gaitsmith PRIVATE gaitsmith_widgets)
