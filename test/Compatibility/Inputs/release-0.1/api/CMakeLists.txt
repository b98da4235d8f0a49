# A program that uses all of the C++ and C API of release 0.1, as installed.
cmake_minimum_required(VERSION 3.20)
project(ReleasedApi LANGUAGES C CXX)
find_package(Ridge 0.1 REQUIRED CONFIG)

foreach(name Headers Support Target Model Data Analysis Report Transforms Pipelines
    TransformOps CAPI Execution Plugin ridge-calibrate ridge-opt ridge-run)
  if(NOT TARGET Ridge::${name})
    message(FATAL_ERROR "The package lacks the released target Ridge::${name}.")
  endif()
endforeach()
if(NOT COMMAND ridge_link_mlir_capi)
  message(FATAL_ERROR "The package lacks the released function ridge_link_mlir_capi.")
endif()
get_target_property(folders Ridge::Headers INTERFACE_INCLUDE_DIRECTORIES)
file(STRINGS headers.txt headers)
foreach(header ${headers})
  unset(found)
  find_file(found ${header} PATHS ${folders} NO_DEFAULT_PATH NO_CACHE REQUIRED)
endforeach()

# Released names may be deprecated.
add_compile_options(-O0 -Wno-deprecated -Wno-deprecated-declarations)
# A part is compiled as one unit, since MLIR's headers take most of the time.
set(CMAKE_UNITY_BUILD ON)
set(CMAKE_UNITY_BUILD_BATCH_SIZE 0)

add_library(main OBJECT Main.cpp)
target_link_libraries(main PUBLIC Ridge::Headers)
add_executable(released-api)
target_link_libraries(released-api PRIVATE main)

function(add_part library)
  add_library(uses-${library} OBJECT ${ARGN})
  target_link_libraries(uses-${library} PUBLIC Ridge::${library})
  target_link_libraries(released-api PRIVATE uses-${library})
endfunction()
add_part(Execution Execution.cpp Passes.cpp Transforms.cpp)
target_link_libraries(uses-Execution PUBLIC Ridge::CAPI)
add_part(Analysis Analysis.cpp KernelAnalysis.cpp WeightAnalysis.cpp)
add_part(Data Data.cpp)
add_part(Model Model.cpp SparseModel.cpp TileModel.cpp)
add_part(Target Target.cpp)
add_part(Support Support.cpp)

# Whoever uses one library needs to link no other.
foreach(library Support Target Model Data Analysis)
  add_executable(links-${library})
  target_link_libraries(links-${library} PRIVATE main uses-${library})
endforeach()
