find_package(Eigen3 REQUIRED NO_MODULE)
find_library(MKL_LIBRARY NAMES mkl_rt)
find_path(MKL_INCLUDE_DIR mkl_spblas.h PATH_SUFFIXES mkl)

add_executable(ridge-bench-sparse SparseBenchmark.cpp Peers.cpp)
ridge_configure_target(ridge-bench-sparse)
target_link_libraries(ridge-bench-sparse PRIVATE RidgeBenchmarkHarness Eigen3::Eigen)
# Eigen gets every advantage: this CPU's instructions, FMAs and no assertions.
set_source_files_properties(Peers.cpp PROPERTIES
  COMPILE_OPTIONS "-O3;-march=native;-ffp-contract=fast;-DNDEBUG")
if(MKL_LIBRARY AND MKL_INCLUDE_DIR)
  target_compile_definitions(ridge-bench-sparse PRIVATE RIDGE_HAVE_MKL)
  target_include_directories(ridge-bench-sparse SYSTEM PRIVATE ${MKL_INCLUDE_DIR})
  # OpenBLAS comes first, so that the dense peer's symbols are not MKL's.
  target_link_libraries(ridge-bench-sparse PRIVATE PkgConfig::OpenBLAS ${MKL_LIBRARY})
endif()
