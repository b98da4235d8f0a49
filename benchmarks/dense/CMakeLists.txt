find_path(DNNL_INCLUDE_DIR oneapi/dnnl/dnnl.hpp)
find_library(DNNL_LIBRARY dnnl)
if(NOT DNNL_INCLUDE_DIR OR NOT DNNL_LIBRARY)
  message(STATUS "oneDNN was not found, so ridge-bench-dense runs without it; "
    "add its prefix to CMAKE_PREFIX_PATH")
endif()

add_ridge_tool(ridge-bench-dense RidgeBenchmarkHarness ${CMAKE_DL_LIBS})
target_compile_definitions(ridge-bench-dense PRIVATE
  RIDGE_MODELS_DIR="${PROJECT_SOURCE_DIR}/examples/models")
if(DNNL_INCLUDE_DIR AND DNNL_LIBRARY)
  target_include_directories(ridge-bench-dense SYSTEM PRIVATE ${DNNL_INCLUDE_DIR})
  target_link_libraries(ridge-bench-dense PRIVATE ${DNNL_LIBRARY})
  set_source_files_properties(OneDnn.cpp PROPERTIES
    COMPILE_DEFINITIONS RIDGE_HAVE_ONEDNN COMPILE_OPTIONS -fexceptions)
endif()
