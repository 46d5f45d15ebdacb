find_package(doctest REQUIRED)
find_package(PkgConfig REQUIRED)
find_package(fmt REQUIRED)
pkg_check_modules(vips REQUIRED IMPORTED_TARGET vips libjxl lcms2)

file(GLOB sources CONFIGURE_DEPENDS */*_test.cpp)
add_executable(portalvj-tests support/main.cpp night/night.cpp ${sources})
target_include_directories(portalvj-tests PRIVATE ${CMAKE_CURRENT_SOURCE_DIR})
target_link_libraries(portalvj-tests PRIVATE pvj_cli doctest::doctest fmt::fmt PkgConfig::vips)
target_compile_definitions(portalvj-tests PRIVATE DOCTEST_CONFIG_SUPER_FAST_ASSERTS
  PORTALVJ_FIXTURES="${CMAKE_CURRENT_SOURCE_DIR}/fixtures")
# Tests are compiled far more often than they are waited for.
target_compile_options(portalvj-tests PRIVATE -O0)

# One test a folder: doctest's own discovery can report a failing test as passed.
list(TRANSFORM sources REPLACE ".*/([^/]+)/[^/]+$" "\\1" OUTPUT_VARIABLE folders)
list(REMOVE_DUPLICATES folders)
foreach(folder ${folders})
  add_test(NAME ${folder} COMMAND portalvj-tests --source-file=*/tests/${folder}/*)
  set_tests_properties(${folder} PROPERTIES LABELS unit TIMEOUT 600 FAIL_REGULAR_EXPRESSION "test cases: +0 ")
endforeach()

# Debian's own Python, which is the one that sees Debian's python3-* packages. Tests that run real shows have the
# machine to themselves. Those listed here mostly run short commands and share no server, so two can run at once.
set(mostly_commands clip_tags colours commands containers files fonts_and_logos hdr_stills shaders songs titles users_files video)
list(TRANSFORM mostly_commands PREPEND e2e_)
file(GLOB end_to_end CONFIGURE_DEPENDS e2e/test_*.py)
foreach(file ${end_to_end})
  cmake_path(GET file STEM name)
  string(REPLACE "test_" "e2e_" name ${name})
  add_test(NAME ${name} COMMAND /usr/bin/python3 -B -m pytest -q --tb=short -p no:cacheprovider ${file})
  set_tests_properties(${name} PROPERTIES LABELS e2e TIMEOUT 900 ENVIRONMENT PORTALVJ_BUILD=${PROJECT_BINARY_DIR})
  if(NOT name IN_LIST mostly_commands)
    set_tests_properties(${name} PROPERTIES RUN_SERIAL ON)
  endif()
endforeach()

# Benchmarks are built with the tests and run by hand; docs/performance.md says how.
pkg_check_modules(rtmidi REQUIRED IMPORTED_TARGET rtmidi)
add_executable(portalvj-input-flood benchmarks/input_flood.cpp)
target_link_libraries(portalvj-input-flood PRIVATE pvj_cli fmt::fmt PkgConfig::rtmidi)

add_executable(portalvj-video-decode benchmarks/video_decode.cpp)
target_link_libraries(portalvj-video-decode PRIVATE pvj_media fmt::fmt)

add_executable(portalvj-video-upload benchmarks/video_upload.cpp)
target_link_libraries(portalvj-video-upload PRIVATE pvj_offline fmt::fmt)
target_link_options(portalvj-video-upload PRIVATE LINKER:--as-needed)

add_executable(portalvj-long-show benchmarks/long_show.cpp)
target_link_libraries(portalvj-long-show PRIVATE pvj_cli fmt::fmt)

add_executable(portalvj-beat-tracking benchmarks/beat_tracking.cpp)
target_link_libraries(portalvj-beat-tracking PRIVATE pvj_audio fmt::fmt)

if(PORTALVJ_FUZZ)
  add_executable(portalvj-fuzz fuzz/main.cpp)
  target_include_directories(portalvj-fuzz PRIVATE ${CMAKE_CURRENT_SOURCE_DIR})
  target_link_libraries(portalvj-fuzz PRIVATE pvj_cli -fsanitize=fuzzer)
endif()

if(PORTALVJ_LINK)
  add_executable(portalvj-link-peer support/link_peer.cpp)
  target_link_libraries(portalvj-link-peer PRIVATE pvj_devices)
endif()
