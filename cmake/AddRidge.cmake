# How Ridge's libraries and tools are compiled.

# Installs a target, and makes it Ridge::<public> there and in a parent project.
function(ridge_export_target name public)
  set_target_properties(${name} PROPERTIES EXPORT_NAME ${public})
  install(TARGETS ${name} EXPORT RidgeTargets
    LIBRARY DESTINATION ${CMAKE_INSTALL_LIBDIR})
  get_target_property(type ${name} TYPE)
  if(type STREQUAL EXECUTABLE)
    add_executable(Ridge::${public} ALIAS ${name})
  else()
    add_library(Ridge::${public} ALIAS ${name})
  endif()
endfunction()

# Include paths and upstream libraries. The shared MLIR and LLVM are named
# directly because upstream's helpers would pick the static archives.
add_library(RidgeHeaders INTERFACE)
target_include_directories(RidgeHeaders INTERFACE
  $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>
  $<BUILD_INTERFACE:${PROJECT_BINARY_DIR}/include>
  $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>)
target_include_directories(RidgeHeaders SYSTEM INTERFACE
  "$<BUILD_INTERFACE:${LLVM_INCLUDE_DIRS};${MLIR_INCLUDE_DIRS}>")
target_link_libraries(RidgeHeaders INTERFACE MLIR LLVM)
target_compile_features(RidgeHeaders INTERFACE cxx_std_17)
ridge_export_target(RidgeHeaders Headers)

# Applies the flags for product source. The model's arithmetic is not contracted
# into FMAs, so that decisions do not depend on how Ridge was compiled.
function(ridge_configure_target name)
  target_link_libraries(${name} PUBLIC RidgeHeaders)
  # Private headers are named from lib/, as "Analysis/Effects.h".
  target_include_directories(${name} PRIVATE ${PROJECT_SOURCE_DIR}/lib)
  target_compile_definitions(${name} PRIVATE RIDGE_NO_DEPRECATED_NAMES)
  target_compile_options(${name} PRIVATE -fno-exceptions -ffp-contract=off
    -fvisibility-inlines-hidden -Wall -Wextra -Wno-unused-parameter
    -Wno-missing-field-initializers
    # libstdc++ 12's stable_sort calls a function that it deprecates itself.
    -Wno-deprecated-declarations
    $<$<NOT:$<BOOL:${LLVM_ENABLE_RTTI}>>:-fno-rtti>
    $<$<BOOL:${RIDGE_ASSERTIONS}>:-UNDEBUG>
    $<$<BOOL:${RIDGE_WERROR}>:-Werror>)
endfunction()

# Parsing MLIR's dialect headers is most of the time that a source file takes,
# so the libraries that work on IR share one precompiled copy.
file(CONFIGURE OUTPUT ${PROJECT_BINARY_DIR}/Precompiled.cpp CONTENT "")
add_library(RidgePrecompiled OBJECT ${PROJECT_BINARY_DIR}/Precompiled.cpp)
ridge_configure_target(RidgePrecompiled)
# Without this, Clang refuses it once a package has reinstalled a system header.
target_compile_options(RidgePrecompiled PRIVATE
  "$<$<CXX_COMPILER_ID:Clang>:SHELL:-Xclang -fno-pch-timestamp>")
target_precompile_headers(RidgePrecompiled PRIVATE
  <mlir/Dialect/Arith/IR/Arith.h>
  <mlir/Dialect/Bufferization/IR/Bufferization.h>
  <mlir/Dialect/Func/IR/FuncOps.h>
  <mlir/Dialect/Linalg/IR/Linalg.h>
  <mlir/Dialect/MemRef/IR/MemRef.h>
  <mlir/Dialect/SCF/IR/SCF.h>
  <mlir/Dialect/Tensor/IR/Tensor.h>
  <mlir/Dialect/Vector/IR/VectorOps.h>
  <mlir/Pass/Pass.h>
  <mlir/Pass/PassManager.h>)

# ridge_join_sources(<target> <sources>...)
# Compiles the sources of each folder as one. They instantiate much the same
# templates, which are then compiled once. So no two sources of a folder may
# define the same local name.
function(ridge_join_sources name)
  set_target_properties(${name} PROPERTIES
    UNITY_BUILD ${RIDGE_UNITY_BUILD} UNITY_BUILD_MODE GROUP)
  foreach(source ${ARGN})
    cmake_path(GET source PARENT_PATH folder)
    cmake_path(RELATIVE_PATH folder)
    string(MAKE_C_IDENTIFIER ${folder} group)
    set_source_files_properties(${source} PROPERTIES UNITY_GROUP ${group})
  endforeach()
endfunction()

# add_ridge_library(<name> <folder> [USES_IR] [LINK <libraries>...] [BRINGS <library>])
# Builds every source file under lib/<folder> into a static library, which
# users link as Ridge::<folder>. That name also BRINGS a later library, if part of
# what it once held has moved there.
function(add_ridge_library name folder)
  cmake_parse_arguments(ARG "USES_IR" "BRINGS" "LINK" ${ARGN})
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS
    ${PROJECT_SOURCE_DIR}/lib/${folder}/*.cpp)
  add_library(${name} STATIC ${sources})
  ridge_configure_target(${name})
  ridge_join_sources(${name} ${sources})
  target_link_libraries(${name} PUBLIC ${ARG_LINK})
  if(ARG_BRINGS)
    ridge_export_target(${name} ${folder}Alone)
    add_library(${name}Whole INTERFACE)
    target_link_libraries(${name}Whole INTERFACE ${ARG_BRINGS})
    ridge_export_target(${name}Whole ${folder})
  else()
    ridge_export_target(${name} ${folder})
  endif()
  if(ARG_USES_IR)
    add_dependencies(${name} RidgePassesIncGen)
    target_precompile_headers(${name} REUSE_FROM RidgePrecompiled)
  endif()
endfunction()

# add_ridge_tool(<name> <libraries>...)
# Builds the source files of the current folder into an executable.
function(add_ridge_tool name)
  file(GLOB sources CONFIGURE_DEPENDS *.cpp)
  add_executable(${name} ${sources})
  ridge_configure_target(${name})
  ridge_join_sources(${name} ${sources})
  target_link_libraries(${name} PRIVATE ${ARGN})
endfunction()
