#pragma once

#include <optional>
#include <string>
#include "panel/panel_frame.hpp"

namespace pvj {

/// Asks for a name and a colour, and stores what the edited deck shows as a new scene.
class StoreSceneButton {
public:
    /// Returns the name of the scene, as an address spells it, in the frame in which it is stored.
    std::optional<std::string> draw(const PanelFrame& frame, const char* label);

private:
    void begin(const ShowView& show);

    std::string name_;
    std::optional<Color> color_;
    double energy_ = 0.5;  ///< That of the scene that it is made from.
    bool isForAutopilot_ = true;
};

}  // namespace pvj
