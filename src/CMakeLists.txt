find_package(PkgConfig REQUIRED)
find_package(Threads REQUIRED)
find_package(CLI11 REQUIRED)
find_package(fmt REQUIRED)
find_package(spdlog REQUIRED)
find_package(yaml-cpp REQUIRED)
find_package(ZLIB REQUIRED)
find_package(OpenGL REQUIRED COMPONENTS EGL)
find_package(SFML 2.5 REQUIRED COMPONENTS graphics window system)
pkg_check_modules(glib REQUIRED IMPORTED_TARGET glib-2.0)
pkg_check_modules(desktop REQUIRED IMPORTED_TARGET x11 xrandr xscrnsaver gio-2.0)
pkg_check_modules(midi REQUIRED IMPORTED_TARGET rtmidi alsa jack)
pkg_check_modules(vips REQUIRED IMPORTED_TARGET vips)
find_library(OSCPACK_LIBRARY oscpack REQUIRED)
find_path(OSCPACK_INCLUDE_DIR osc/OscTypes.h PATH_SUFFIXES oscpack REQUIRED)
find_program(GLAD glad REQUIRED)

set(glad_folder ${CMAKE_CURRENT_BINARY_DIR}/glad)
add_custom_command(
  OUTPUT ${glad_folder}/src/gl.c ${glad_folder}/include/glad/gl.h
  COMMAND ${GLAD} --quiet --reproducible --api gl:core=3.3 --extensions= --out-path ${glad_folder} c
  VERBATIM)
add_library(glad STATIC ${glad_folder}/src/gl.c)
target_include_directories(glad SYSTEM PUBLIC ${glad_folder}/include)

# One target a folder. USES are the floors below it; LIBRARIES stay private.
function(add_room name)
  cmake_parse_arguments(ROOM "" "" "USES;LIBRARIES;EXCEPT" ${ARGN})
  file(GLOB sources CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} ${name}/*.cpp)
  list(REMOVE_ITEM sources ${ROOM_EXCEPT} "")
  add_library(pvj_${name} STATIC ${sources})
  target_include_directories(pvj_${name} PUBLIC ${CMAKE_CURRENT_SOURCE_DIR})
  list(TRANSFORM ROOM_USES PREPEND pvj_)
  target_link_libraries(pvj_${name} PUBLIC ${ROOM_USES} PRIVATE fmt::fmt ${ROOM_LIBRARIES})
endfunction()

add_room(base LIBRARIES spdlog::spdlog PkgConfig::glib Threads::Threads)
add_room(params USES base)
add_room(gl USES base)
target_link_libraries(pvj_gl PUBLIC glad)
add_room(show USES params)
add_room(control USES params)
add_room(render USES show gl)
add_room(media USES base LIBRARIES PkgConfig::vips)
add_room(formats USES show control LIBRARIES yaml-cpp PkgConfig::glib ZLIB::ZLIB)
add_room(devices USES base LIBRARIES PkgConfig::midi ${OSCPACK_LIBRARY})
target_include_directories(pvj_devices SYSTEM PRIVATE ${OSCPACK_INCLUDE_DIR})
add_room(display USES gl LIBRARIES sfml-window PkgConfig::desktop EXCEPT display/headless_context.cpp)

# What `render` and the benchmark share. It stands apart so that the benchmark links no window, codec or device.
add_library(pvj_offline STATIC display/headless_context.cpp app/offline_stage.cpp)
target_link_libraries(pvj_offline PUBLIC pvj_render PRIVATE OpenGL::EGL fmt::fmt)
add_room(app USES offline display media formats devices EXCEPT app/main.cpp app/bench_main.cpp app/offline_stage.cpp)

# The shaders are built in, so that there is always a good set to draw with.
file(GLOB shader_files CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/shaders/*)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${shader_files})
foreach(file ${shader_files})
  cmake_path(GET file FILENAME name)
  file(READ ${file} text)
  string(APPEND built_in_shaders "{\"${name}\", R\"glsl(${text})glsl\"},\n")
endforeach()
file(CONFIGURE OUTPUT generated/built_in_shaders.inc CONTENT "@built_in_shaders@" @ONLY)
target_include_directories(pvj_render PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/generated)

add_executable(portalvj app/main.cpp)
target_link_libraries(portalvj PRIVATE pvj_app CLI11::CLI11)
add_executable(portalvj-bench app/bench_main.cpp)
target_link_libraries(portalvj-bench PRIVATE pvj_offline pvj_formats CLI11::CLI11 fmt::fmt sfml-graphics)
# CLI11 is slow to optimise and runs once.
set_source_files_properties(app/main.cpp app/bench_main.cpp PROPERTIES
  COMPILE_DEFINITIONS PORTALVJ_VERSION="${PROJECT_VERSION}" COMPILE_OPTIONS -O0)
