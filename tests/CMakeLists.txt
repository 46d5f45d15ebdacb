find_package(doctest REQUIRED)
find_package(PkgConfig REQUIRED)
find_package(fmt REQUIRED)
find_package(nlohmann_json REQUIRED)
pkg_check_modules(vips REQUIRED IMPORTED_TARGET vips libjxl lcms2)

file(GLOB sources CONFIGURE_DEPENDS */*_test.cpp)
add_executable(portalvj-tests support/main.cpp night/night.cpp ${sources})
target_include_directories(portalvj-tests PRIVATE ${CMAKE_CURRENT_SOURCE_DIR})
target_link_libraries(portalvj-tests PRIVATE pvj_cli doctest::doctest fmt::fmt nlohmann_json::nlohmann_json PkgConfig::vips)
target_compile_definitions(portalvj-tests PRIVATE DOCTEST_CONFIG_SUPER_FAST_ASSERTS
  PORTALVJ_FIXTURES="${CMAKE_CURRENT_SOURCE_DIR}/fixtures")
# Tests are compiled far more often than they are waited for.
target_compile_options(portalvj-tests PRIVATE -O0)
# The linker keeps the first copy of each template that it meets. With the program's objects ahead of the tests' own,
# the program runs on its optimised copies.
foreach(library ${folder_libraries})
  target_sources(portalvj-tests PRIVATE $<TARGET_OBJECTS:${library}>)
endforeach()
if(standard_headers)
  target_precompile_headers(portalvj-tests PRIVATE ${standard_headers})
endif()

# One test a folder: doctest's own discovery can report a failing test as passed.
list(TRANSFORM sources REPLACE ".*/([^/]+)/[^/]+$" "\\1" OUTPUT_VARIABLE folders)
list(REMOVE_DUPLICATES folders)
foreach(folder ${folders})
  add_test(NAME ${folder} COMMAND portalvj-tests --source-file=*/tests/${folder}/*)
  set_tests_properties(${folder} PROPERTIES LABELS unit TIMEOUT 600 FAIL_REGULAR_EXPRESSION "test cases: +0 ")
endforeach()
# Their pictures are so small that llvmpipe's threads cost more than they save.
set_tests_properties(${folders} PROPERTIES ENVIRONMENT LP_NUM_THREADS=0)
# A higher cost starts sooner, so that no long test is left for the end.
set_tests_properties(looks PROPERTIES COST 3000)
set_tests_properties(render night live PROPERTIES COST 1000)

# End-to-end files run two at a time, except these. The first measure tempo, sync or the time of a frame, or have a page
# that goes by the time between messages. The next four start an X server that chooses its number without seeing all
# the others. The last waits for an export, which gets only the time that nothing else wants.
set(alone tempo link stream stream_services shaders graphics_driver remote_page
  gnome two_machines remote_network lights first_night)
list(TRANSFORM alone PREPEND e2e_)
file(GLOB end_to_end CONFIGURE_DEPENDS e2e/test_*.py)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${end_to_end})
foreach(file ${end_to_end})
  cmake_path(GET file STEM name)
  string(REPLACE "test_" "e2e_" name ${name})
  # Debian's own Python, which is the one that sees Debian's python3-* packages.
  add_test(NAME ${name} COMMAND /usr/bin/python3 -B -m pytest -q --tb=short -p no:cacheprovider ${file})
  set_tests_properties(${name} PROPERTIES LABELS e2e TIMEOUT 900 ENVIRONMENT PORTALVJ_BUILD=${PROJECT_BINARY_DIR})
  # One JACK server runs at a time. Even servers with different names share files in /dev/shm.
  file(STRINGS ${file} uses_jack REGEX "jack|plug_in")
  if(name IN_LIST alone)
    set_tests_properties(${name} PROPERTIES RUN_SERIAL ON COST 4000)
  elseif(uses_jack)
    set_tests_properties(${name} PROPERTIES RESOURCE_LOCK jack COST 2000)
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

add_executable(portalvj-clip-launch benchmarks/clip_launch.cpp)
target_link_libraries(portalvj-clip-launch PRIVATE pvj_offline fmt::fmt)

add_executable(portalvj-clip-crowd benchmarks/clip_crowd.cpp)
target_link_libraries(portalvj-clip-crowd PRIVATE pvj_offline fmt::fmt)

add_executable(portalvj-long-show benchmarks/long_show.cpp)
target_link_libraries(portalvj-long-show PRIVATE pvj_cli fmt::fmt)

add_executable(portalvj-beat-tracking benchmarks/beat_tracking.cpp)
target_link_libraries(portalvj-beat-tracking PRIVATE pvj_audio pvj_tempo fmt::fmt)

if(PORTALVJ_FUZZ)
  add_executable(portalvj-fuzz fuzz/main.cpp)
  target_include_directories(portalvj-fuzz PRIVATE ${CMAKE_CURRENT_SOURCE_DIR})
  target_link_libraries(portalvj-fuzz PRIVATE pvj_cli -fsanitize=fuzzer)
endif()

if(PORTALVJ_LINK)
  add_executable(portalvj-link-peer support/link_peer.cpp)
  target_link_libraries(portalvj-link-peer PRIVATE pvj_devices)
endif()
