#pragma once

#include "panel/panel_frame.hpp"
#include "panel/widgets/pad.hpp"
#include "panel/widgets/pad_grid.hpp"

namespace pvj {

/// A pad's picture, name and length, and a mark if its file is missing.
void drawClipFace(const PanelFrame& frame, const SourceSpec& source, const Pad& pad);

/// The pictures and clips of the edited deck's act, as pads in their listed order. A press puts one into the look.
/// With Shift, or on the sign in its corner, it goes over the whole mix.
class ClipGrid {
public:
    void draw(const PanelFrame& frame);
    /// While the grid is not shown, the engine need not keep its clips ready.
    void rest(EngineClient& engine) { reportInView({}, engine); }

private:
    /// The pads in view.
    struct InView {
        std::size_t first = 0, count = 0;
        Side side = Side::Live;
        bool operator==(const InView&) const = default;
    };
    /// Which of them a controller plays. Matching names is too slow to do again in each frame.
    struct Controlled {
        InView inView{};
        Shared<std::vector<SourceSpec>> sources{};
        Shared<BindingsInForce> bindings{};
        std::vector<bool> hasControl{};  ///< From the first pad in view.
    };

    void reportInView(const InView& inView, EngineClient& engine);
    void findControlled(const ShowView& show, const PlaylistDescription& playlist);

    InView inView_;
    Controlled controlled_;
};

}  // namespace pvj
