#pragma once

#include <string>

#include "picture/source_spec.hpp"

namespace pvj {

/// What a supervisor and its show say to each other. Both talk in lines, whose first letter says what follows.
///
/// The show writes short lines to a pipe, and drops them if that is full:
///   .        a frame has been drawn
///   +TAG     a still is being decoded;  -TAG  no longer
///   >TAG     a performer's shader is being drawn with;  <TAG  no longer
///   h1       a graphics card may be decoding clips;  h0  no longer
///   !NAME    the thread of that name has crashed
/// Snapshots go over a socket. The show sends them as it plays, and the supervisor hands the last one to the next show,
/// followed by an empty line:
///   dJSON    a Setup, for the states that follow
///   sJSON    a ShowState
namespace supervision {

/// "PIPE SOCKET", the two descriptors.
inline constexpr const char* kChannelsVariable = "PORTALVJ_SUPERVISOR";
/// The tags of the sources that are not to be read, separated by spaces.
inline constexpr const char* kBannedVariable = "PORTALVJ_BANNED";
inline constexpr std::string_view kTagStart = "read-";
/// Among the banned tags, it stands for the graphics card's decoders.
inline constexpr const char* kHardwareTag = "hardware";

/// Stands for a source. It is short enough to be the name of the threads that read it.
std::string tagOf(const SourceSpec& source);
/// Stands for one saved version of a shader.
std::string tagOf(const SourceSpec& shader, std::uint64_t version);

}  // namespace supervision

}  // namespace pvj
