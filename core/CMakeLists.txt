find_package(Eigen3 3.4 REQUIRED NO_MODULE)
find_package(TBB REQUIRED)
find_package(nlohmann_json 3.11 REQUIRED)
find_package(mujoco 2.2 REQUIRED)
find_library(CSV_LIBRARY csv REQUIRED)

gaitsmith_sources(sources .)
add_library(gaitsmith_core STATIC ${sources})
target_include_directories(gaitsmith_core PUBLIC "${PROJECT_SOURCE_DIR}")
target_compile_definitions(gaitsmith_core PUBLIC QT_NO_KEYWORDS)
set_property(SOURCE base/version.cpp PROPERTY COMPILE_DEFINITIONS GAITSMITH_VERSION="${PROJECT_VERSION}")
target_link_libraries(gaitsmith_core
  PUBLIC Eigen3::Eigen nlohmann_json::nlohmann_json TBB::tbb
  PRIVATE Qt6::Core mujoco::mujoco ${CSV_LIBRARY})
gaitsmith_embed(gaitsmith_core core/runtime/*.h models/* resources/templates/*)
