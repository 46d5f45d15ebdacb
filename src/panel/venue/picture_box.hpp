#pragma once

#include "gl/fence.hpp"
#include "panel/widgets/style.hpp"
#include "venue/crop.hpp"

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
    double aspect() const { return size_.x / size_.y; }
    /// An invisible button of that half width around a place. ImGui's questions about the last item are then about it.
    void handle(const std::string& name, Point place, float reach) const;
    /// The same over the whole picture and its margin. It gets only the clicks that no earlier handle takes.
    void background() const;
    /// Whether the last of those is being dragged.
    static bool isDragged() { return ImGui::IsItemActive() && ImGui::IsMouseDragging(ImGuiMouseButton_Left); }
    /// A length on the screen as a share of the picture's width.
    double shareOf(float pixels) const { return pixels / size_.x; }
    /// Gives a part of the picture the name by which a test finds it.
    void nameArea(const std::string& name, const Crop& area) const;

private:
    ImVec2 origin_, size_, after_;
};

}  // namespace pvj
