# One TableGen file for each part of Ridge declares its passes.
include_directories(${MLIR_INCLUDE_DIRS})
foreach(part CleanUp Diagnosis Lowering Quantization Sparse Tiling)
  file(MAKE_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR}/Transforms/${part})
  set(LLVM_TARGET_DEFINITIONS Transforms/${part}/Passes.td)
  mlir_tablegen(Transforms/${part}/Passes.h.inc -gen-pass-decls -name ${part}
    -I${PROJECT_SOURCE_DIR}/include)
endforeach()
add_public_tablegen_target(RidgePassesIncGen)
