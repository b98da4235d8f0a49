# cmake -S . -B build -DCMAKE_PREFIX_PATH=<where Ridge is installed>
# or, to fetch and build Ridge too, -DRIDGE_REPOSITORY=<its git URL>
cmake_minimum_required(VERSION 3.20)
project(TinyCompiler LANGUAGES C CXX)

if(RIDGE_REPOSITORY)
  include(FetchContent)
  FetchContent_Declare(Ridge GIT_REPOSITORY ${RIDGE_REPOSITORY} GIT_TAG main)
  FetchContent_MakeAvailable(Ridge)
else()
  find_package(Ridge 0.1 REQUIRED CONFIG)
endif()

add_executable(tiny-compiler tiny-compiler.cpp TinyDialect.cpp)
target_link_libraries(tiny-compiler PRIVATE Ridge::Execution)
