#include "panel/edit/layer_handles.hpp"

#include "show/layers/anchor.hpp"

namespace pvj {
namespace {

using ui::em;

/// Between the screen and the canvas, whose lengths are half heights from its centre, with y up.
struct CanvasOnScreen {
    ScreenBox box;

    float halfHeight() const { return (box.high.y - box.low.y) / 2; }
    ImVec2 centre() const { return {(box.low.x + box.high.x) / 2, (box.low.y + box.high.y) / 2}; }
    ImVec2 onScreen(Point place) const {
        return {centre().x + static_cast<float>(place.x) * halfHeight(),
                centre().y - static_cast<float>(place.y) * halfHeight()};
    }
    Point pointer() const {
        return {(ImGui::GetMousePos().x - centre().x) / halfHeight(),
                (centre().y - ImGui::GetMousePos().y) / halfHeight()};
    }
    /// A handle of a layer that is larger than the picture stays where it can be reached.
    ImVec2 withinReach(ImVec2 point) const {
        const float margin = std::min(em(0.45F), halfHeight());
        return {std::min(std::max(point.x, box.low.x + margin), box.high.x - margin),
                std::min(std::max(point.y, box.low.y + margin), box.high.y - margin)};
    }
};

/// `share` runs from -1 to 1 each way over the box.
Point placeOn(const LayerBox& box, Point share) {
    const Point offset = turned({share.x * box.reach.x, share.y * box.reach.y}, box.degrees);
    return {box.centre.x + offset.x, box.centre.y + offset.y};
}

constexpr std::array<Point, 4> kBoxCorners{{{-1, 1}, {1, 1}, {1, -1}, {-1, -1}}};

bool holds(const LayerBox& box, Point place) {
    const Point inside = turned({place.x - box.centre.x, place.y - box.centre.y}, -box.degrees);
    return std::abs(inside.x) <= box.reach.x && std::abs(inside.y) <= box.reach.y;
}

/// Nothing for a layer that is not seen, and in the cue for an overlay, which is edited live.
std::optional<LayerBox> boxOfLayer(const PanelFrame& frame, std::size_t layer) {
    std::optional<LayerBox> box = frame.show.layers[layer].box;
    if (frame.show.side == Side::Cue && frame.show.overlays.contains(frame.show.look->parts.layers[layer].name))
        return std::nullopt;
    const std::optional<double> aspect =
        box && box->wholePicture ? frame.thumbnails.aspectOf(*box->wholePicture) : std::nullopt;
    if (box && aspect)
        box->reach = {std::min(box->reach.x, box->reach.y * *aspect), std::min(box->reach.y, box->reach.x / *aspect)};
    return box;
}

std::optional<std::size_t> smallestLayerAt(const PanelFrame& frame, Point place) {
    std::optional<std::size_t> smallest;
    double leastArea = 0;
    for (std::size_t layer = 0; layer < frame.show.layers.size(); ++layer) {
        const std::optional<LayerBox> box = boxOfLayer(frame, layer);
        if (!box || !holds(*box, place)) continue;
        // Of two that lie on each other, the selected one stays so.
        const double area = box->reach.x * box->reach.y * (frame.selected() == layer ? 0.9 : 1);
        if (smallest && area > leastArea) continue;
        smallest = layer;
        leastArea = area;
    }
    return smallest;
}

void drawOutline(const LayerBox& box, const CanvasOnScreen& canvas, ImU32 color) {
    std::array<ImVec2, 4> corners;
    std::ranges::transform(kBoxCorners, corners.begin(),
                           [&](Point share) { return canvas.onScreen(placeOn(box, share)); });
    ImDrawList& draw = *ImGui::GetWindowDrawList();
    draw.PushClipRect(canvas.box.low, canvas.box.high, true);
    draw.AddPolyline(corners.data(), corners.size(), IM_COL32(0, 0, 0, 160), ImDrawFlags_Closed, em(0.2F));
    draw.AddPolyline(corners.data(), corners.size(), color, ImDrawFlags_Closed, em(0.08F));
    draw.PopClipRect();
}

/// Returns whether the pointer is on it. It is no button, so that the preview's own stays active through a drag.
bool drawHandle(const char* name, ImVec2 centre, bool isRound) {
    const float reach = em(0.55F);
    const ScreenBox grip{.low = {centre.x - reach, centre.y - reach}, .high = {centre.x + reach, centre.y + reach}};
    const bool isPointedAt = grip.contains(ImGui::GetMousePos());
    const float half = em(isRound ? 0.32F : 0.24F);
    const ImVec2 low{centre.x - half, centre.y - half};
    const ImVec2 high{centre.x + half, centre.y + half};
    ImGui::GetWindowDrawList()->AddRectFilled(low, high, isPointedAt ? ui::kLive : IM_COL32_WHITE, isRound ? half : 0);
    ImGui::GetWindowDrawList()->AddRect(low, high, IM_COL32_BLACK, isRound ? half : 0);
    ui::namePlace(name, grip);
    return isPointedAt;
}

ImVec2 placeOfTurnHandle(const LayerBox& box, const CanvasOnScreen& canvas) {
    return canvas.withinReach(
        canvas.onScreen(placeOn(box, {0, 1 + em(1.1F) / canvas.halfHeight() / std::max(box.reach.y, 1e-3)})));
}

double degreesOf(Point from, Point to) {
    return std::atan2(to.y - from.y, to.x - from.x) * 360 / kTurn;
}

}  // namespace

void LayerHandles::begin(const PanelFrame& frame, Grip grip, std::size_t layer, const LayerBox& box, Point pointer) {
    const auto number = [&](LayerKey key) {
        return frame.show.store.number(Target{frame.show.schema().layerParameter(layer, key)});
    };
    drag_ = Drag{.grip = grip,
                 .layer = frame.show.look->parts.layers[layer].name,
                 .box = box,
                 .pointer = pointer,
                 .x = number("x"),
                 .y = number("y"),
                 .scale = number("scale"),
                 .rotation = number("rotation"),
                 .isOverlay = number("overlay") != 0,
                 .isClean = static_cast<WindowShape>(number("shape")) == WindowShape::None,
                 .isAnchored = number("overlay") != 0 && static_cast<Anchor>(number("anchor")) != Anchor::Centre};
}

void LayerHandles::send(const PanelFrame& frame, LayerKey key, double value, double glide) const {
    if (!drag_) return;
    frame.engine.post(
        request::SetValue{.address = addressOn(frame.show.side, Address::ofLayer(drag_->layer, key).text()),
                          .value = value,
                          .glide = glide});
}

void LayerHandles::follow(const PanelFrame& frame, Point pointer) {
    constexpr double kGlide = 0.05, kSnapDegrees = 2;
    if (!drag_) return;
    Drag& drag = *drag_;
    if (!std::exchange(drag.hasMoved, true)) {
        const auto addressOf = [&drag](LayerKey key) { return Address::ofLayer(drag.layer, key).text(); };
        frame.engine.post(request::Checkpoint{
            .address = addressOn(frame.show.side, addressOf("x")),
            .others = {addressOf("y"), addressOf("anchor"), addressOf("scale"), addressOf("rotation")}});
    }
    const Point centre = drag.box.centre;
    if (drag.grip == Grip::Move) {
        const double roll = drag.isOverlay ? 0 : frame.show.store.number("/camera/roll");
        const Point shift = turned({pointer.x - drag.pointer.x, pointer.y - drag.pointer.y}, roll);
        const double gain = drag.box.distance / (drag.isAnchored ? anchoredScale(frame.show.canvas.aspect()) : 1);
        send(frame, "x", drag.x + shift.x * gain, kGlide);
        send(frame, "y", drag.y + shift.y * gain, kGlide);
    } else if (drag.grip == Grip::Size) {
        const double before = std::max(std::hypot(drag.pointer.x - centre.x, drag.pointer.y - centre.y), 1e-3);
        send(frame, "scale",
             drag.scale * std::max(std::hypot(pointer.x - centre.x, pointer.y - centre.y) / before, 0.05), kGlide);
    } else {
        const double degrees =
            wrap(drag.rotation + degreesOf(centre, pointer) - degreesOf(centre, drag.pointer) + 180, 360) - 180;
        const double square = std::round(degrees / 90) * 90;
        send(frame, "rotation", std::abs(degrees - square) < kSnapDegrees ? square : degrees, 0);
    }
}

// A logo that has been dragged to an edge has to stay at that edge on a canvas of another shape. So it gets the anchor
// of the ninth of the canvas in which it is dropped, and x and y count from there.
void LayerHandles::anchorAtNearestEdge(const PanelFrame& frame, Point pointer) const {
    constexpr double kSnap = 0.06;
    constexpr std::array<std::array<Anchor, 3>, 3> kByRowAndColumn{
        {{Anchor::BottomLeft, Anchor::Bottom, Anchor::BottomRight},
         {Anchor::Left, Anchor::Centre, Anchor::Right},
         {Anchor::TopLeft, Anchor::Top, Anchor::TopRight}}};
    if (!drag_) return;
    const LayerBox& box = drag_->box;
    const double aspect = frame.show.canvas.aspect();
    const Point across = turned({box.reach.x, 0}, box.degrees);
    const Point up = turned({0, box.reach.y}, box.degrees);
    const Point travel{aspect - anchorMargin(aspect) - std::abs(across.x) - std::abs(up.x),
                       1 - anchorMargin(aspect) - std::abs(across.y) - std::abs(up.y)};
    const Point centre{box.centre.x + pointer.x - drag_->pointer.x, box.centre.y + pointer.y - drag_->pointer.y};
    // An anchor would shrink a picture that does not fit inside the margins.
    const bool fits = travel.x >= 0 && travel.y >= 0;

    const auto sideOf = [fits](double place, double farthest) {
        return fits && std::abs(place) > farthest / 2 ? std::copysign(1.0, place) : 0;
    };
    const Point side{sideOf(centre.x, travel.x), sideOf(centre.y, travel.y)};
    const double unit = side.x != 0 || side.y != 0 ? anchoredScale(aspect) : 1;
    const auto sendOffset = [&](LayerKey key, double offset) {
        send(frame, key, std::abs(offset) < kSnap ? 0 : offset * box.distance / unit, 0);
    };
    sendOffset("x", centre.x - side.x * travel.x);
    sendOffset("y", centre.y - side.y * travel.y);
    send(frame, "scale", drag_->scale * (drag_->isAnchored ? anchoredScale(aspect) : 1) / unit, 0);
    const std::size_t column = static_cast<std::size_t>(side.x + 1);
    const std::size_t row = static_cast<std::size_t>(side.y + 1);
    send(frame, "anchor", static_cast<double>(kByRowAndColumn.at(row).at(column)), 0);
}

bool LayerHandles::draw(const PanelFrame& frame, const ScreenBox& picture) {
    const CanvasOnScreen canvas{picture};
    if (canvas.halfHeight() < 1) return false;
    const bool isHovered = ImGui::IsItemHovered() && picture.contains(ImGui::GetMousePos());
    const bool isPressed = isHovered && ImGui::IsItemActivated();
    const Point pointer = canvas.pointer();

    if (drag_ && !indexNamed(frame.show.look->parts.layers, drag_->layer)) drag_.reset();
    if (drag_ && ImGui::IsItemActive() && ImGui::IsMouseDragging(ImGuiMouseButton_Left, em(0.25F)))
        follow(frame, pointer);
    if (drag_ && !ImGui::IsItemActive()) {
        if (drag_->hasMoved && drag_->grip == Grip::Move && drag_->isOverlay && drag_->isClean &&
            ImGui::IsMousePosValid())
            anchorAtNearestEdge(frame, pointer);
        drag_.reset();
    }

    const std::optional<std::size_t> selected = frame.selected();
    std::optional<Grip> grip;
    if (const std::optional<LayerBox> box = selected ? boxOfLayer(frame, *selected) : std::nullopt) {
        drawOutline(*box, canvas, IM_COL32_WHITE);
        for (const Point corner : kBoxCorners) {
            if (drawHandle("size handle", canvas.withinReach(canvas.onScreen(placeOn(*box, corner))), false))
                grip = Grip::Size;
        }
        if (drawHandle("turn handle", placeOfTurnHandle(*box, canvas), true)) grip = Grip::Turn;
        const ImVec2 middle = canvas.onScreen(box->centre);
        ui::namePlace("middle of selected layer", {.low = middle, .high = {middle.x + 1, middle.y + 1}});
        // A small logo is nearly all handles, and must still be moved by its middle.
        if (holds({.centre = box->centre, .reach = {box->reach.x * 0.6, box->reach.y * 0.6}, .degrees = box->degrees},
                  pointer))
            grip.reset();
        if (isPressed && grip && selected) begin(frame, *grip, *selected, *box, pointer);
    }
    if (!isHovered || grip || drag_) return false;

    const std::optional<std::size_t> pointed = smallestLayerAt(frame, pointer);
    const std::optional<LayerBox> box = pointed ? boxOfLayer(frame, *pointed) : std::nullopt;
    if (!pointed || !box) return false;
    if (pointed != selected) drawOutline(*box, canvas, ui::kAccent);
    if (!isPressed) return false;
    frame.widgets.send(frame.show.schema().layerParameter(*pointed, "select"), 1.0);
    begin(frame, Grip::Move, *pointed, *box, pointer);
    return true;
}

}  // namespace pvj
