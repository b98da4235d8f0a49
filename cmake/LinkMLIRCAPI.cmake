# ridge_link_mlir_capi(<target> <part>...)
# Links parts of MLIR's C API, such as IR or Func, which libMLIR lacks. Their own
# CMake targets would bring in a second, static copy of MLIR.
#
# They go into a shared library, <target>-mlir-capi. Linked directly, they would
# hide the TypeIDs that Ridge shares with libMLIR, and MLIR would then match
# traits by names that GCC and Clang spell differently.
function(ridge_link_mlir_capi name)
  set(source ${CMAKE_CURRENT_BINARY_DIR}/${name}-mlir-capi.cpp)
  file(CONFIGURE OUTPUT ${source} CONTENT "")
  add_library(${name}-mlir-capi SHARED ${source})
  list(TRANSFORM ARGN REPLACE ".+" "$<TARGET_FILE:MLIRCAPI\\0>" OUTPUT_VARIABLE archives)
  target_link_libraries(${name}-mlir-capi PRIVATE
    -Wl,--whole-archive ${archives} -Wl,--no-whole-archive MLIR LLVM)
  target_link_libraries(${name} PRIVATE ${name}-mlir-capi MLIR LLVM)
endfunction()
