# One TableGen file for each part of Ridge declares its passes.
include_directories(${MLIR_INCLUDE_DIRS})
foreach(folder Lowering Transforms/CleanUp Transforms/Diagnosis Transforms/Optimize
    Transforms/Quantization Transforms/Sparse Transforms/Tiling)
  get_filename_component(part ${folder} NAME)
  file(MAKE_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR}/${folder})
  set(LLVM_TARGET_DEFINITIONS ${folder}/Passes.td)
  mlir_tablegen(${folder}/Passes.h.inc -gen-pass-decls -name ${part}
    -I${PROJECT_SOURCE_DIR}/include)
endforeach()

file(MAKE_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR}/Analysis/Cost
  ${CMAKE_CURRENT_BINARY_DIR}/TransformOps)
set(LLVM_TARGET_DEFINITIONS Analysis/Cost/CostInterface.td)
mlir_tablegen(Analysis/Cost/CostInterface.h.inc -gen-op-interface-decls)
mlir_tablegen(Analysis/Cost/CostInterface.cpp.inc -gen-op-interface-defs)
set(LLVM_TARGET_DEFINITIONS TransformOps/TransformOps.td)
mlir_tablegen(TransformOps/TransformOps.h.inc -gen-op-decls)
mlir_tablegen(TransformOps/TransformOps.cpp.inc -gen-op-defs)
add_public_tablegen_target(RidgePassesIncGen)
