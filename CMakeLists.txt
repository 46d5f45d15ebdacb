cmake_minimum_required(VERSION 3.25)
project(portalvj VERSION 2.0.0 DESCRIPTION "Live visuals: stacks of fog-rimmed portals" LANGUAGES C CXX)

option(PORTALVJ_LINK "Follow Ableton Link, which makes the program GPL-2.0-or-later" ON)
option(PORTALVJ_TESTS "Build the tests" ON)
option(PORTALVJ_FUZZ "Build the fuzz target; needs clang and -fsanitize=fuzzer-no-link" OFF)
option(PORTALVJ_WERROR "Treat warnings as errors" OFF)
option(PORTALVJ_ASSERTS "Keep the asserts in a release build" OFF)
# Most of a file's compile time goes into the libraries' headers, so files are compiled eight at once.
option(CMAKE_UNITY_BUILD "Compile several files as one" ON)

if(NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "" FORCE)
endif()
string(REPLACE "-O3" "-O2" CMAKE_CXX_FLAGS_RELEASE "${CMAKE_CXX_FLAGS_RELEASE}")
if(PORTALVJ_ASSERTS)
  string(REPLACE "-DNDEBUG" "" CMAKE_CXX_FLAGS_RELEASE "${CMAKE_CXX_FLAGS_RELEASE}")
endif()
set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
add_compile_options("$<$<COMPILE_LANGUAGE:CXX>:-Wall;-Wextra;-Wpedantic;-Wshadow;-Wnon-virtual-dtor>")
# GCC 12 reports these inside the standard library's strings, optionals and variants where nothing is wrong.
add_compile_options("$<$<COMPILE_LANG_AND_ID:CXX,GNU>:-Wno-restrict;-Wno-maybe-uninitialized>")
set(CMAKE_COMPILE_WARNING_AS_ERROR ${PORTALVJ_WERROR})

# The program finds its data in share/portalvj, in the build tree as in an installation.
file(MAKE_DIRECTORY ${PROJECT_BINARY_DIR}/share/portalvj)
foreach(folder sets mappings shaders)
  file(CREATE_LINK ${PROJECT_SOURCE_DIR}/${folder} ${PROJECT_BINARY_DIR}/share/portalvj/${folder} SYMBOLIC)
endforeach()
file(CREATE_LINK ${PROJECT_SOURCE_DIR}/src/remote/page ${PROJECT_BINARY_DIR}/share/portalvj/remote SYMBOLIC)

add_subdirectory(src)
get_directory_property(folder_libraries DIRECTORY src BUILDSYSTEM_TARGETS)
list(FILTER folder_libraries INCLUDE REGEX "^pvj_")

# The standard headers are compiled once for all folders. scripts/lint reads the code without them.
if(CMAKE_CXX_COMPILER_ID STREQUAL GNU)
  set(standard_headers <algorithm> <array> <atomic> <chrono> <cmath> <condition_variable> <deque> <filesystem>
    <functional> <map> <memory> <mutex> <optional> <set> <span> <string> <thread> <unordered_map> <variant> <vector>)
  file(CONFIGURE OUTPUT standard_headers.cpp CONTENT "")
  add_library(standard_headers OBJECT ${PROJECT_BINARY_DIR}/standard_headers.cpp)
  target_precompile_headers(standard_headers PRIVATE ${standard_headers})
  # Some libraries bring -pthread, and GCC takes compiled headers only with the flags that they were made with.
  target_compile_options(standard_headers PRIVATE -pthread)
  foreach(library ${folder_libraries})
    target_compile_options(${library} PRIVATE -pthread)
    target_precompile_headers(${library} REUSE_FROM standard_headers)
  endforeach()
endif()

include(scripts/packaging/install.cmake)
if(PORTALVJ_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
