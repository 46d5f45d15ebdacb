#pragma once

#include "remote/phones/phone_controls.hpp"

namespace pvj {

/// What the remote's page sends: a JSON object whose `type` names one of these. page/messages.js has the other end.
namespace phone {

/// The first message.
struct Hello {
    std::string key;
};
/// Says only that the phone is still there.
struct Alive {};
/// What the page shows now.
struct Watch {
    Side deck = Side::Live;
    std::vector<std::string> moving{};       ///< Names of pictures: "live", "cue", or "output " and an output's name.
    std::optional<std::size_t> firstClip{};  ///< Of the page of clips, from 0. Unset while no clips are in view.
    bool showsOutputs = false;
    bool operator==(const Watch&) const = default;
};
struct WantPictures {
    std::vector<std::string> names;
};
struct GotPicture {
    std::string name;
};
struct Hold {
    std::string address;
    bool isDown = false;
};
/// A clip goes by the name of its picture, so a phone neither learns nor names a path.
struct LaunchClip {
    std::string picture;
    Side deck = Side::Live;
    bool isFull = false;
};

}  // namespace phone

struct PhoneMessage {
    using Body = std::variant<phone::Hello, phone::Alive, phone::Watch, phone::WantPictures, phone::GotPicture,
                              phone::Hold, phone::LaunchClip, PhoneControl, request::Warp, request::UndoWarp,
                              request::CloseCueWithoutWork, request::ShowTestCard>;
    Body body;
    /// The `time` of the newest message that the page had got. It tells how long ago this one was sent.
    double seen = 0;
};

/// Throws Failure for anything that the page does not send. The cause never quotes the message.
PhoneMessage readPhoneMessage(std::string_view text);

}  // namespace pvj
