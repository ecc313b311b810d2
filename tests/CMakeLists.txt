find_package(Qt6 6.4 REQUIRED COMPONENTS Test)

# vitrine_qt_tests(NAME FOLDER [LIBRARY...]) makes one program, vitrine-NAME-tests, of all the test classes below FOLDER.
function(vitrine_qt_tests name folder)
    file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${folder}/*.cpp ${folder}/*.h)
    add_executable(vitrine-${name}-tests ${sources} support/test_registry.cpp)
    set_target_properties(vitrine-${name}-tests PROPERTIES AUTOMOC ON)
    target_include_directories(vitrine-${name}-tests PRIVATE ${CMAKE_CURRENT_SOURCE_DIR})
    target_compile_options(vitrine-${name}-tests PRIVATE -O0 -U_FORTIFY_SOURCE) # quicker to build; speed is not tested here
    target_link_libraries(vitrine-${name}-tests PRIVATE Qt6::Test ${ARGN})
endfunction()

vitrine_qt_tests(unit unit vitrine_client vitrine_isolation)
add_test(NAME unit COMMAND vitrine-unit-tests)
