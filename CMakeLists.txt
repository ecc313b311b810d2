cmake_minimum_required(VERSION 3.25)
project(Vitrine VERSION 0.1.0 LANGUAGES CXX)

option(VITRINE_DESKTOP "Build vitrine-desktop, which needs Qt and libvncclient" ON)
option(VITRINE_TESTS "Build the tests" ON)

if(NOT CMAKE_BUILD_TYPE)
    set(CMAKE_BUILD_TYPE Release CACHE STRING "" FORCE)
endif()
set(CMAKE_CXX_FLAGS_RELEASE "-O2 -D_FORTIFY_SOURCE=2")
set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_CXX_VISIBILITY_PRESET hidden)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)

find_program(CCACHE ccache)
if(CCACHE AND NOT CMAKE_CXX_COMPILER_LAUNCHER)
    # Relative paths let every clone share one cache.
    set(CMAKE_CXX_COMPILER_LAUNCHER ${CMAKE_COMMAND} -E env CCACHE_BASEDIR=${PROJECT_SOURCE_DIR} ${CCACHE})
endif()

add_compile_options(-Wall -Wextra -Wshadow -Wnon-virtual-dtor -Werror -Wno-missing-field-initializers
                    -fstack-protector-strong -ffunction-sections -fdata-sections)
if(CMAKE_CXX_COMPILER_ID STREQUAL GNU)
    # GCC 12 reports both of these inside correct uses of std::string and std::optional.
    add_compile_options(-Wno-restrict -Wno-maybe-uninitialized)
endif()
add_link_options(-Wl,--gc-sections -Wl,--as-needed -Wl,-z,relro,-z,now)

find_package(PkgConfig REQUIRED)
find_package(Threads REQUIRED)

# vitrine_library(NAME FOLDER [LIBRARY...]) makes vitrine_NAME from every source file below FOLDER except main.cpp.
function(vitrine_library name folder)
    file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${folder}/*.cpp ${folder}/*.h)
    list(FILTER sources EXCLUDE REGEX "/main\\.cpp$")
    add_library(vitrine_${name} STATIC ${sources})
    target_link_libraries(vitrine_${name} PUBLIC ${ARGN})
endfunction()

# vitrine_helper(NAME [LIBRARY...]) makes the helper program vitrine-NAME from the folder NAME.
function(vitrine_helper name)
    vitrine_library(${name} ${name} ${ARGN})
    add_executable(vitrine-${name} ${name}/main.cpp)
    target_link_libraries(vitrine-${name} PRIVATE vitrine_${name})
    install(TARGETS vitrine-${name} DESTINATION libexec/vitrine)
endfunction()

set(CMAKE_INSTALL_DEFAULT_COMPONENT_NAME engine)
add_subdirectory(resources)
add_subdirectory(engine)
add_subdirectory(app)
add_subdirectory(installer)
if(VITRINE_DESKTOP)
    set(CMAKE_INSTALL_DEFAULT_COMPONENT_NAME desktop)
    find_package(Qt6 6.4 REQUIRED COMPONENTS DBus Network WebSockets Widgets)
    add_subdirectory(ui)
    add_subdirectory(app/desktop)
    add_subdirectory(app/keychain)
endif()
if(VITRINE_TESTS)
    enable_testing()
    add_subdirectory(tests)
endif()
