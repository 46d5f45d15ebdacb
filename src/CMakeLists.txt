find_package(PkgConfig REQUIRED)
find_package(Threads REQUIRED)
find_package(CLI11 REQUIRED)
find_package(fmt REQUIRED)
find_package(spdlog REQUIRED)
find_package(yaml-cpp REQUIRED)
find_package(nlohmann_json 3.11 REQUIRED)
find_package(pugixml REQUIRED)
find_package(ZLIB REQUIRED)
find_package(OpenGL REQUIRED COMPONENTS EGL GLX)
find_package(SFML 2.5 REQUIRED COMPONENTS graphics window system)  # That refuses SFML 3 by itself.
pkg_check_modules(glib REQUIRED IMPORTED_TARGET glib-2.0)
pkg_check_modules(gio REQUIRED IMPORTED_TARGET gio-2.0)
pkg_check_modules(desktop REQUIRED IMPORTED_TARGET x11 xrandr xscrnsaver gio-2.0 wayland-client)
pkg_get_variable(wayland_protocols wayland-protocols pkgdatadir)
pkg_check_modules(midi REQUIRED IMPORTED_TARGET rtmidi alsa jack libpulse)
pkg_check_modules(vips REQUIRED IMPORTED_TARGET vips libheif libjxl libpng lcms2>=2.14 librsvg-2.0>=2.52)
pkg_check_modules(unpackers REQUIRED IMPORTED_TARGET libwebpdemux libwebp snappy)
pkg_check_modules(ffmpeg REQUIRED IMPORTED_TARGET
  libavformat libavcodec libavdevice libavfilter libavutil libswscale libswresample)
# libsrt must be the build that FFmpeg uses, which in Debian is the one with GnuTLS.
pkg_check_modules(ffmpeg_helpers REQUIRED IMPORTED_TARGET srt libmatroska libebml)
pkg_check_modules(pipewire REQUIRED IMPORTED_TARGET libpipewire-0.3)
pkg_check_modules(avahi REQUIRED IMPORTED_TARGET avahi-client)
pkg_check_modules(websockets REQUIRED IMPORTED_TARGET libwebsockets>=4.1)
pkg_check_modules(qrcode REQUIRED IMPORTED_TARGET qrcodegencpp)
pkg_check_modules(muparser REQUIRED IMPORTED_TARGET muparser)
pkg_check_modules(pango REQUIRED IMPORTED_TARGET pangocairo>=1.50 pangofc fontconfig)
pkg_check_modules(imgui REQUIRED IMPORTED_TARGET imgui pangocairo)

# These versions have dropped or changed functions that the program calls.
function(require_older_than limit library found)
  if(found VERSION_GREATER_EQUAL limit)
    message(FATAL_ERROR "portalvj needs ${library} older than ${limit}, as in Debian 12 and 13; this is ${found}")
  endif()
endfunction()
require_older_than(1.91.3 "Dear ImGui" "${imgui_imgui_VERSION}")
require_older_than(12 fmt "${fmt_VERSION}")

# Without it, the panel has Dear ImGui's own small font.
find_file(PORTALVJ_FONT Inter-Medium.otf PATHS /usr/share/fonts PATH_SUFFIXES opentype/inter inter rsms-inter-fonts OTF)
find_library(OSCPACK_LIBRARY oscpack REQUIRED)
find_path(OSCPACK_INCLUDE_DIR osc/OscTypes.h PATH_SUFFIXES oscpack REQUIRED)
find_program(GLAD glad REQUIRED)
find_program(WAYLAND_SCANNER wayland-scanner REQUIRED)

set(gl_extensions GL_EXT_texture_compression_s3tc,GL_ARB_texture_compression_bptc)
set(glad_folder ${CMAKE_CURRENT_BINARY_DIR}/glad)
add_custom_command(
  OUTPUT ${glad_folder}/src/gl.c ${glad_folder}/include/glad/gl.h
  COMMAND ${GLAD} --quiet --reproducible --api gl:core=3.3 --extensions ${gl_extensions} --out-path ${glad_folder} c
  VERBATIM)
add_library(glad STATIC ${glad_folder}/src/gl.c)
target_include_directories(glad SYSTEM PUBLIC ${glad_folder}/include)

set(xdg_output_folder ${CMAKE_CURRENT_BINARY_DIR}/xdg_output)
set(xdg_output_xml ${wayland_protocols}/unstable/xdg-output/xdg-output-unstable-v1.xml)
file(MAKE_DIRECTORY ${xdg_output_folder})
add_custom_command(
  OUTPUT ${xdg_output_folder}/xdg-output.c ${xdg_output_folder}/xdg-output.h
  COMMAND ${WAYLAND_SCANNER} private-code ${xdg_output_xml} ${xdg_output_folder}/xdg-output.c
  COMMAND ${WAYLAND_SCANNER} client-header ${xdg_output_xml} ${xdg_output_folder}/xdg-output.h
  VERBATIM)
add_library(xdg_output STATIC ${xdg_output_folder}/xdg-output.c)
target_include_directories(xdg_output SYSTEM PUBLIC ${xdg_output_folder})

# One target a folder. USES are folders on lower floors, which scripts/check_floors.py lists. LIBRARIES stay private.
function(add_folder name)
  cmake_parse_arguments(FOLDER "" "" "USES;LIBRARIES;EXCEPT" ${ARGN})
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} ${name}/*.cpp)
  list(REMOVE_ITEM sources ${FOLDER_EXCEPT} "")
  add_library(pvj_${name} STATIC ${sources})
  target_include_directories(pvj_${name} PUBLIC ${CMAKE_CURRENT_SOURCE_DIR})
  list(TRANSFORM FOLDER_USES PREPEND pvj_)
  target_link_libraries(pvj_${name} PUBLIC ${FOLDER_USES} PRIVATE fmt::fmt ${FOLDER_LIBRARIES})
endfunction()

add_folder(base LIBRARIES spdlog::spdlog PkgConfig::glib Threads::Threads)
add_folder(input USES base)
add_folder(picture USES base LIBRARIES PkgConfig::gio)
add_folder(venue USES base LIBRARIES PkgConfig::glib)
add_folder(params USES base)
add_folder(tempo USES input)
add_folder(gl USES base)
target_link_libraries(pvj_gl PUBLIC glad)
add_folder(audio USES input)
target_compile_options(pvj_audio PRIVATE -fopenmp-simd)
set(music_model ${CMAKE_CURRENT_SOURCE_DIR}/audio/music_model.bin)
set_source_files_properties(audio/music_model.cpp PROPERTIES
  COMPILE_DEFINITIONS PORTALVJ_MUSIC_MODEL="${music_model}" OBJECT_DEPENDS ${music_model})
add_folder(show USES params picture tempo)
add_folder(control USES input params)
add_folder(isf USES params picture LIBRARIES yaml-cpp PkgConfig::glib PkgConfig::muparser)
add_folder(render USES gl isf show venue)
add_folder(media USES input picture venue
  LIBRARIES PkgConfig::ffmpeg_helpers
    PkgConfig::pipewire PkgConfig::vips PkgConfig::ffmpeg PkgConfig::unpackers PkgConfig::pango
    pugixml::pugixml ZLIB::ZLIB)
add_folder(formats USES control isf show venue LIBRARIES yaml-cpp PkgConfig::glib nlohmann_json::nlohmann_json)

add_folder(devices USES audio venue LIBRARIES PkgConfig::midi PkgConfig::avahi ${OSCPACK_LIBRARY})
target_include_directories(pvj_devices SYSTEM PRIVATE ${OSCPACK_INCLUDE_DIR})
# Avahi and PulseAudio each have an error.h, with the same include guard.
set_source_files_properties(devices/osc/advertiser.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
if(PORTALVJ_LINK)
  find_package(AbletonLink REQUIRED)
  target_link_libraries(pvj_devices PRIVATE Ableton::Link)
  target_compile_definitions(pvj_devices PRIVATE PORTALVJ_LINK)
endif()

add_folder(display USES gl input venue LIBRARIES sfml-window PkgConfig::desktop OpenGL::GLX xdg_output)
# Xlib's macros break other headers.
set_source_files_properties(display/desktop_x11.cpp display/file_drops_x11.cpp display/monitors_x11.cpp
  display/gl_binding_glx.cpp display/vsync_glx.cpp display/windowless_context_glx.cpp
  display/worker_contexts_glx.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
# The headers of libmatroska and libsrt put many names of their own into every scope.
set_source_files_properties(media/container_crop.cpp media/stream/failure_reason.cpp
  PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
# In a unity build GCC takes these for headers, and warns that their classes hold private types.
set_source_files_properties(media/clip_writer.cpp panel/panel.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)

add_folder(session USES formats gl LIBRARIES PkgConfig::qrcode)
add_folder(export USES formats LIBRARIES nlohmann_json::nlohmann_json pugixml::pugixml ZLIB::ZLIB)
add_folder(panel USES display render session LIBRARIES PkgConfig::imgui ${CMAKE_DL_LIBS})
target_compile_definitions(pvj_panel PRIVATE PORTALVJ_FONT="${PORTALVJ_FONT}")
add_folder(remote USES devices media render session LIBRARIES PkgConfig::websockets nlohmann_json::nlohmann_json)
set_source_files_properties(remote/web/web_server.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
add_folder(offline USES audio formats media render LIBRARIES OpenGL::EGL)
add_folder(live USES devices display media panel remote render session)
add_folder(cli USES export live offline EXCEPT cli/main.cpp cli/bench_main.cpp)

# The renderer's own shaders are built in, so that there is always a good set to draw with.
file(GLOB shader_files LIST_DIRECTORIES false CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/shaders/*)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${shader_files})
foreach(file ${shader_files})
  cmake_path(GET file FILENAME name)
  file(READ ${file} text)
  string(APPEND built_in_shaders "{\"${name}\", R\"glsl(${text})glsl\"},\n")
endforeach()
file(CONFIGURE OUTPUT generated/built_in_shaders.inc CONTENT "@built_in_shaders@" @ONLY)
target_include_directories(pvj_render PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/generated)

add_executable(portalvj cli/main.cpp)
target_link_libraries(portalvj PRIVATE pvj_cli CLI11::CLI11)
add_executable(portalvj-bench cli/bench_main.cpp)
target_link_libraries(portalvj-bench PRIVATE pvj_offline CLI11::CLI11 fmt::fmt nlohmann_json::nlohmann_json sfml-graphics)
# The benchmark calls no codec, and must start on a machine that has none. The timeline does call them, so it is kept
# out of the object files that the benchmark links.
set_source_files_properties(offline/timeline.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
target_link_options(portalvj-bench PRIVATE LINKER:--as-needed)
# These are slow to optimise, but must be: the linker keeps their copies of the templates that the whole program uses.
set_source_files_properties(cli/main.cpp cli/bench_main.cpp PROPERTIES
  COMPILE_DEFINITIONS PORTALVJ_VERSION="${PROJECT_VERSION}")
