#pragma once

#include "gl/fence.hpp"
#include "panel/widgets/style.hpp"

namespace pvj {

/// A preview that things are dragged on. Places count in shares of it from its top left.
class PictureBox {
public:
    /// Draws it at the cursor, with a margin for handles, and takes that much of the layout's height.
    PictureBox(const std::shared_ptr<const gl::FencedTexture>& picture, double aspect, float height);
    /// Leaves the cursor under it.
    ~PictureBox() { ImGui::SetCursorScreenPos(after_); }
    PictureBox(const PictureBox&) = delete;
    PictureBox& operator=(const PictureBox&) = delete;

    ImVec2 onScreen(Point place) const;
    Point pointer() const;
    /// An invisible button of that half width around a place. ImGui's questions about the last item are then about it.
    void handle(const std::string& name, Point place, float reach) const;

private:
    ImVec2 origin_, size_, after_;
};

}  // namespace pvj
