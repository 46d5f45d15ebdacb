#pragma once

#include "base/files.hpp"
#include "control/binding.hpp"
#include "show/edits.hpp"
#include "venue/venue.hpp"

namespace pvj {

/// What the panel asks of the engine. Each is a plain value that names its objects, so it can cross threads, and it
/// still means the same if the show has been replaced on the way.
namespace request {

struct SetValue {
    std::string address;
    Value value = 1.0;
    double glide = 0;         ///< Seconds that the picture takes to follow.
    bool isUndoStep = false;  ///< Undo takes back this one change.
};
/// Before a drag, whose many changes are one undo step.
struct Checkpoint {};
struct Undo {};
struct Redo {};
struct Edit {
    ShowEdit change;
};
struct AddLayerOf {
    Path fileOrFolder;
};
struct OpenSet {
    Path fileOrFolder;
};
struct SaveAs {
    Path file;
    bool mayReplace = false;  ///< The performer has agreed to lose a file that is there.
};
/// Only the keys that differ between the two are changed.
struct AdjustVenue {
    Venue before, after;
};
struct Learn {
    std::string address;  ///< Empty cancels.
};
struct Unbind {
    Binding binding;
};
struct ToggleRecording {};

// These are for the devices and the output, not for the show.
struct PressKey {
    KeyEvent key;
};
struct ListenToAudio {};
struct ToggleTestCard {};
struct Screenshot {};

}  // namespace request

/// For the pointer over the picture, from -1 to 1 each way, with y up.
inline std::array<request::SetValue, 2> pointerRequests(double x, double y) {
    constexpr double kGlide = 0.25;
    return {{{.address = std::string(GlobalKey("/camera/mouse_x").name()), .value = x, .glide = kGlide},
             {.address = std::string(GlobalKey("/camera/mouse_y").name()), .value = y, .glide = kGlide}}};
}

using ShowRequest = std::variant<request::SetValue, request::Checkpoint, request::Undo, request::Redo, request::Edit,
                                 request::AddLayerOf, request::OpenSet, request::SaveAs, request::AdjustVenue,
                                 request::Learn, request::Unbind, request::ToggleRecording>;
using Request =
    std::variant<ShowRequest, request::PressKey, request::ListenToAudio, request::ToggleTestCard, request::Screenshot>;

}  // namespace pvj
