find_package(benchmark REQUIRED)

gaitsmith_sources(core_sources core)
if(core_sources)
  add_executable(core_benchmarks ${core_sources})
  target_link_libraries(core_benchmarks PRIVATE gaitsmith_core benchmark::benchmark_main)
endif()

gaitsmith_sources(window_sources window)
if(window_sources)
  add_executable(window_benchmarks ${window_sources})
  target_compile_options(window_benchmarks PRIVATE -O1)
  target_link_libraries(window_benchmarks PRIVATE gaitsmith_widgets Qt6::Test)
endif()
