# Finds MLIR 22: through MLIR_DIR or CMAKE_PREFIX_PATH, else beside llvm-config.

find_program(RIDGE_LLVM_CONFIG NAMES llvm-config-22 llvm-config)
if(RIDGE_LLVM_CONFIG)
  execute_process(COMMAND ${RIDGE_LLVM_CONFIG} --prefix
    OUTPUT_VARIABLE llvm_prefix OUTPUT_STRIP_TRAILING_WHITESPACE)
endif()
find_package(MLIR CONFIG QUIET HINTS ${llvm_prefix})
if(NOT MLIR_FOUND)
  message(FATAL_ERROR "MLIR 22 was not found. Run utils/setup.sh to install "
    "it, or pass -DMLIR_DIR=<prefix>/lib/cmake/mlir.")
endif()
if(NOT LLVM_VERSION_MAJOR EQUAL 22)
  message(FATAL_ERROR "Ridge needs MLIR 22, but ${MLIR_DIR} holds version "
    "${LLVM_PACKAGE_VERSION}. Pass -DMLIR_DIR=<MLIR 22 prefix>/lib/cmake/mlir.")
endif()
if(NOT TARGET MLIR OR NOT TARGET LLVM)
  message(FATAL_ERROR "Ridge needs the shared libMLIR and libLLVM: with static "
    "archives the plugin would carry a second copy of MLIR.")
endif()
# A parent project that fetches Ridge links these too.
foreach(library MLIR LLVM)
  get_target_property(is_global ${library} IMPORTED_GLOBAL)
  get_directory_property(imported_here IMPORTED_TARGETS)
  if(NOT is_global AND library IN_LIST imported_here)
    set_target_properties(${library} PROPERTIES IMPORTED_GLOBAL ON)
  endif()
endforeach()
message(STATUS "Using MLIR ${LLVM_PACKAGE_VERSION} in ${MLIR_DIR}")

list(APPEND CMAKE_MODULE_PATH ${MLIR_CMAKE_DIR} ${LLVM_CMAKE_DIR})
include(TableGen)
include(AddLLVM)
include(AddMLIR)
