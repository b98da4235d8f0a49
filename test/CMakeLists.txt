find_program(RIDGE_LIT NAMES lit llvm-lit HINTS ${LLVM_TOOLS_BINARY_DIR} REQUIRED)
# The scripts under test/ use NumPy.
find_program(RIDGE_PYTHON NAMES python3 REQUIRED)
set(RIDGE_FRONTEND_PYTHON "" CACHE FILEPATH
  "A Python with utils/requirements-test.txt, for the tests of PyTorch and ONNX models")

add_executable(ridge-capi-test Embedding/capi.c)
target_link_libraries(ridge-capi-test PRIVATE RidgeCAPI)
ridge_link_mlir_capi(ridge-capi-test Func Linalg IR)
add_executable(ridge-capi-shared-test Embedding/capi.c)
target_link_libraries(ridge-capi-shared-test PRIVATE RidgeShared ridge-capi-test-mlir-capi)
add_executable(ridge-program-test Embedding/program.c)
target_link_libraries(ridge-program-test PRIVATE RidgeShared)

configure_file(lit.site.cfg.py.in lit.site.cfg.py @ONLY)
add_test(NAME lit COMMAND ${RIDGE_LIT} -sv --no-progress-bar
  ${CMAKE_CURRENT_BINARY_DIR})
set_tests_properties(lit PROPERTIES RUN_SERIAL ON)

# The stock tool can load a sanitized plugin only with the sanitizers' runtime.
if(RIDGE_SANITIZE)
  execute_process(
    COMMAND ${CMAKE_CXX_COMPILER} -print-file-name=libclang_rt.asan-${CMAKE_SYSTEM_PROCESSOR}.so
    OUTPUT_VARIABLE runtime OUTPUT_STRIP_TRAILING_WHITESPACE)
  file(GENERATE OUTPUT ${CMAKE_RUNTIME_OUTPUT_DIRECTORY}/mlir-opt
    CONTENT "#!/bin/sh\nLD_PRELOAD='${runtime}' exec '${LLVM_TOOLS_BINARY_DIR}/mlir-opt' \"$@\"\n"
    FILE_PERMISSIONS OWNER_READ OWNER_WRITE OWNER_EXECUTE)
endif()
