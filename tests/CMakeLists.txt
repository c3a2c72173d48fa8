find_package(Qt6 REQUIRED COMPONENTS Test)
find_package(rapidcheck REQUIRED)
find_program(XVFB_RUN xvfb-run REQUIRED)

if(GAITSMITH_BENCHMARKS)
  add_subdirectory(benchmarks)
endif()

add_compile_options(-O1)

gaitsmith_sources(support_sources support)
add_library(test_support STATIC ${support_sources})
target_link_libraries(test_support PUBLIC gaitsmith_core Qt6::Test)

# Makes one executable of a folder, and one CTest test of each *_test.cpp in it.
function(gaitsmith_tests folder)
  cmake_parse_arguments(PARSE_ARGV 1 with "" "" "LIBRARIES;LAUNCHER")
  gaitsmith_sources(sources ${folder})
  add_executable(${folder}_tests ${sources})
  set_target_properties(${folder}_tests PROPERTIES AUTOMOC ON)
  target_link_libraries(${folder}_tests PRIVATE test_support ${with_LIBRARIES})
  list(FILTER sources INCLUDE REGEX "_test\\.cpp$")
  foreach(source IN LISTS sources)
    cmake_path(GET source STEM suite)
    add_test(NAME ${folder}/${suite}
      COMMAND ${with_LAUNCHER} $<TARGET_FILE:${folder}_tests> ${suite} -nocrashhandler
      WORKING_DIRECTORY "${PROJECT_SOURCE_DIR}")
  endforeach()
endfunction()

gaitsmith_tests(core LIBRARIES rapidcheck)
gaitsmith_tests(cli)
add_dependencies(cli_tests gaitsmith-cli)
gaitsmith_tests(widgets
  LIBRARIES gaitsmith_widgets
  LAUNCHER "${XVFB_RUN}" --auto-servernum "--server-args=-screen 0 1600x1000x24")
