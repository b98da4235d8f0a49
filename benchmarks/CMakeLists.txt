find_package(PkgConfig REQUIRED)
pkg_check_modules(OpenBLAS REQUIRED IMPORTED_TARGET openblas)

add_library(RidgeBenchmarkHarness STATIC Harness.cpp)
ridge_configure_target(RidgeBenchmarkHarness)
target_include_directories(RidgeBenchmarkHarness PUBLIC ${CMAKE_CURRENT_SOURCE_DIR})
target_link_libraries(RidgeBenchmarkHarness PUBLIC RidgeExecution PkgConfig::OpenBLAS)

file(GLOB suites CONFIGURE_DEPENDS */CMakeLists.txt)
foreach(suite ${suites})
  get_filename_component(folder ${suite} DIRECTORY)
  add_subdirectory(${folder})
endforeach()
