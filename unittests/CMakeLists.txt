find_package(GTest REQUIRED)
include(GoogleTest)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
add_executable(ridge-unittests ${sources})
target_link_libraries(ridge-unittests PRIVATE RidgeExecution GTest::gtest_main)
# Optimizing test code costs more time than it saves.
target_compile_options(ridge-unittests PRIVATE -O0)
target_compile_definitions(ridge-unittests PRIVATE
  RIDGE_DATA_DIR="${RIDGE_DATA_DIR}")
gtest_discover_tests(ridge-unittests DISCOVERY_MODE PRE_TEST)
