#pragma once

#include "panel/panel_frame.hpp"

namespace pvj {

/// The Phone button, and what it opens: the remote's switch, its QR code, and who is connected. The code holds the key
/// and the panel may be on camera, so the code is seen only while the menu is open.
class RemoteMenu {
public:
    void draw(const PanelFrame& frame);

private:
    void drawCode(const ShowView& show);

    std::uint32_t chosenHost_ = 0;
    std::string link_;
    QrCode code_;  ///< Of that link.
};

}  // namespace pvj
