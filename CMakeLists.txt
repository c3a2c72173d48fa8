cmake_minimum_required(VERSION 4.4)
project(Gaitsmith VERSION 0.1.0 LANGUAGES CXX)

if(NOT CMAKE_CXX_COMPILER_ID STREQUAL "GNU" OR CMAKE_CXX_COMPILER_VERSION VERSION_LESS 16)
  message(FATAL_ERROR "Gaitsmith needs GCC 16 or newer. Set CXX to it, and delete the build folder.")
endif()

option(GAITSMITH_NATIVE "Use every instruction of this machine's processor" ON)
option(GAITSMITH_TESTS "Build the tests" OFF)
option(GAITSMITH_BENCHMARKS "Build the benchmarks" OFF)

set(CMAKE_CXX_STANDARD 23)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/bin")

# Without contraction the workbench rounds exactly as an export does.
add_compile_options(-Wall -Wextra -Wno-missing-field-initializers -ffp-contract=off -fno-math-errno)
if(GAITSMITH_NATIVE)
  # For every target alike: Eigen's types change alignment with the instruction set.
  add_compile_options(-march=native)
endif()

# Sets `variable` to the C++ sources and headers below a folder.
function(gaitsmith_sources variable folder)
  file(GLOB_RECURSE found CONFIGURE_DEPENDS "${folder}/*.cpp" "${folder}/*.h")
  set(${variable} ${found} PARENT_SCOPE)
endfunction()

# Embeds the files that match the patterns, each under its path in the checkout.
function(gaitsmith_embed target)
  list(TRANSFORM ARGN PREPEND "${PROJECT_SOURCE_DIR}/")
  file(GLOB_RECURSE found CONFIGURE_DEPENDS ${ARGN})
  if(found)
    qt_add_resources(${target} ${target}_files PREFIX / BASE "${PROJECT_SOURCE_DIR}" FILES ${found})
  endif()
endfunction()

find_package(Qt6 6.4 REQUIRED COMPONENTS Core Widgets OpenGL Svg)

add_subdirectory(core)
add_subdirectory(widgets)
add_subdirectory(app)
if(GAITSMITH_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
