cmake_minimum_required(VERSION 3.20)
project(Ridge VERSION 0.1.0 LANGUAGES C CXX)

string(COMPARE EQUAL "${CMAKE_SOURCE_DIR}" "${PROJECT_SOURCE_DIR}" is_top_level)
option(RIDGE_BUILD_TESTS "Build the tests" ${is_top_level})
option(RIDGE_BUILD_BENCHMARKS "Build the benchmarks (needs their peers)" OFF)
option(RIDGE_WERROR "Treat warnings in Ridge's source as errors" OFF)
set(RIDGE_DATA_DIR "" CACHE PATH
  "Folder with matrices/ and mtx-variants/, for the tests that read them")

if(is_top_level AND NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()
set(CMAKE_CXX_STANDARD 17)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
set(CMAKE_LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib)
set(CMAKE_ARCHIVE_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib)

# The installed tools find MLIR where the built ones do.
set(CMAKE_INSTALL_RPATH_USE_LINK_PATH ON)
# One place for the plugin on every system, and not Debian's multiarch folder.
set(CMAKE_INSTALL_LIBDIR lib CACHE STRING "Folder for libraries, under the prefix")

include(GNUInstallDirs)
include(cmake/FindMLIR22.cmake)
include(cmake/AddRidge.cmake)
include(cmake/LinkMLIRCAPI.cmake)

add_subdirectory(include/ridge)
add_subdirectory(lib)
add_subdirectory(tools)
include(cmake/InstallRidge.cmake)
if(RIDGE_BUILD_TESTS)
  enable_testing()
  add_subdirectory(unittests)
  add_subdirectory(test)
endif()
if(RIDGE_BUILD_BENCHMARKS)
  add_subdirectory(benchmarks)
endif()
