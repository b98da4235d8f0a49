# ridge_link_mlir_capi(<target> <part>...)
# Links parts of MLIR's C API, such as IR or Func, which libMLIR lacks. Their own
# CMake targets would bring in a second, static copy of MLIR.
function(ridge_link_mlir_capi name)
  foreach(part ${ARGN})
    target_link_libraries(${name} PRIVATE $<TARGET_FILE:MLIRCAPI${part}>)
  endforeach()
  target_link_libraries(${name} PRIVATE MLIR LLVM)
endfunction()
