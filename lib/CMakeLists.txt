# Each library depends only on those above it.
add_ridge_library(RidgeSupport Support)
add_ridge_library(RidgeTarget Target LINK RidgeSupport)
add_ridge_library(RidgeModel Model LINK RidgeTarget BRINGS RidgeCompat)
add_ridge_library(RidgeCompat Compat LINK RidgeModel)
add_ridge_library(RidgeData Data LINK RidgeModel RidgeCompat)
add_ridge_library(RidgeAnalysis Analysis USES_IR LINK RidgeData BRINGS RidgePlanning)
add_ridge_library(RidgePlanning Planning USES_IR LINK RidgeAnalysis)
add_ridge_library(RidgeCodeGen CodeGen USES_IR LINK RidgePlanning)
add_ridge_library(RidgeReport Report LINK RidgePlanning)
add_ridge_library(RidgeLowering Lowering USES_IR LINK RidgeCodeGen)
add_ridge_library(RidgeTransforms Transforms USES_IR LINK RidgeLowering RidgeReport)
add_ridge_library(RidgePipelines Pipelines USES_IR LINK RidgeTransforms)
add_ridge_library(RidgeTransformOps TransformOps USES_IR LINK RidgeTransforms)
add_ridge_library(RidgeExecution Execution USES_IR LINK RidgePipelines RidgeTransformOps)
target_link_libraries(RidgeExecution PUBLIC ${CMAKE_DL_LIBS})
add_ridge_library(RidgeCAPI CAPI USES_IR LINK RidgeExecution)
set_source_files_properties(Execution/LoweredModule.cpp Execution/Program/Runtime.cpp PROPERTIES
  COMPILE_DEFINITIONS RIDGE_LLVM_LIBRARY_DIR="${LLVM_LIBRARY_DIR}")
# These use one of the namespaces llvm and mlir, and their neighbours the other.
# Both have a Type and a Value.
set_source_files_properties(Execution/FloatConversions.cpp Execution/NativeCode.cpp
  Execution/Program/Compile.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
set_source_files_properties(Support/Version.cpp PROPERTIES
  COMPILE_DEFINITIONS RIDGE_VERSION="${PROJECT_VERSION}")

# The C API as libRidge.so, for C programs and for the Python package.
add_library(RidgeShared SHARED $<TARGET_OBJECTS:RidgeCAPI>)
target_link_libraries(RidgeShared PUBLIC RidgeHeaders PRIVATE RidgeExecution)
set_target_properties(RidgeShared PROPERTIES OUTPUT_NAME Ridge LINKER_LANGUAGE CXX)
ridge_export_target(RidgeShared Shared)

include(${PROJECT_SOURCE_DIR}/cmake/EmbedFiles.cmake)
file(GLOB profiles CONFIGURE_DEPENDS Target/Profiles/*.json)
ridge_embed_files(RidgeTarget TargetProfiles.inc ${profiles})
file(GLOB page CONFIGURE_DEPENDS Report/Page/*)
ridge_embed_files(RidgeReport ReportPage.inc ${page})

# With assertions, the transform dialect's headers call checks that only an MLIR
# with assertions defines.
if(RIDGE_ASSERTIONS AND NOT LLVM_ENABLE_ASSERTIONS)
  set_source_files_properties(TransformOps/TransformOps.cpp PROPERTIES
    SKIP_PRECOMPILE_HEADERS ON COMPILE_OPTIONS -DNDEBUG)
endif()
