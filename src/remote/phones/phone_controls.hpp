#pragma once

#include <span>

#include "session/request.hpp"

// All that a phone may set. The key opens nothing else: no scene is stored, no take is started, and no layer is edited.
namespace pvj {

/// The parameters that have the same address in every set.
std::span<const ParamId> phoneGlobals();

struct PhoneControl {
    request::SetValue request;
    /// A fader or the XY pad. Of its values only the newest matters, and each costs the engine little.
    bool isMove = false;
};
/// `address` is without /cue. Nothing unless it is one of the globals, or the pad of a scene, act or title, or a latch
/// of the rack.
std::optional<PhoneControl> phoneControl(const std::string& address, Value value, Side deck);
/// Whether it is a button of the rack that is on while it is held.
bool isPhoneHold(const std::string& address);

}  // namespace pvj
