#pragma once

#include "remote/phones/phone_message.hpp"
#include "remote/pictures/picture_feed.hpp"
#include "session/show_view.hpp"

namespace pvj {

/// A view as a phone gets it. It has names, and no paths.
struct PhoneState {
    static constexpr std::size_t kClipsAPage = 24;

    /// JSON texts by name, as page/messages.js describes them. A phone is sent those that have changed.
    std::map<std::string, std::string> sections;
    /// All pictures that the sections name, and the moving ones.
    PictureOrigins pictures;
};

PhoneState phoneStateOf(const ShowView& view, const phone::Watch& watch);

inline std::string pictureNameOfOutput(const std::string& output) {
    return "output " + output;
}

}  // namespace pvj
