cmake_minimum_required(VERSION 3.20)
project(tally VERSION 1.0.0 LANGUAGES CXX)

option(TALLY_BUILD_TESTS "Build the tests, which need GoogleTest" ON)

set(CMAKE_CXX_EXTENSIONS OFF)
if(CMAKE_CXX_COMPILER_ID MATCHES "GNU|Clang")
  add_compile_options(-Wall -Wextra -fno-exceptions)
endif()

add_library(tally
  src/csv.cc
  src/evaluator.cc
  src/formula.cc
  src/functions.cc
  src/number_format.cc
  src/reference.cc
  src/sheet.cc
  src/value.cc)
target_include_directories(tally PUBLIC include)
target_compile_features(tally PUBLIC cxx_std_17)

if(TALLY_BUILD_TESTS)
  enable_testing()
  find_package(GTest REQUIRED)
  add_executable(tally_test
    tests/formula_test.cc
    tests/sheet_test.cc
    tests/value_test.cc)
  target_link_libraries(tally_test PRIVATE tally GTest::gtest_main)
  include(GoogleTest)
  gtest_discover_tests(tally_test)
endif()
