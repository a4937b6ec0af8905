find_package(GTest)
if(NOT GTest_FOUND)
  message(FATAL_ERROR "The unit tests need GoogleTest. Install libgtest-dev (Debian) or "
    "gtest-devel (Fedora), or leave them out with -DBUILD_TESTING=OFF.")
endif()

file(GLOB tests CONFIGURE_DEPENDS *-test.cc)
add_executable(snug-unit-tests ${tests})
target_link_libraries(snug-unit-tests PRIVATE
  snug-colour snug-options snug-plan-checker snug-rvv GTest::gtest_main)
target_compile_options(snug-unit-tests PRIVATE -O0)
add_test(NAME unit COMMAND snug-unit-tests)
