#include "panel/venue/shape_editor.hpp"

#include <fmt/core.h>

#include <numeric>
#include "panel/venue/arrow_keys.hpp"
#include "venue/outputs.hpp"

namespace pvj {
namespace {

using ShapeKind = MoveHandle::Kind;
using ui::em;

std::string handleName(ShapeKind kind, std::size_t index) {
    constexpr std::array kCropCorners{"crop top left", "crop top right", "crop bottom right", "crop bottom left"};
    if (kind == ShapeKind::CropCorner) return kCropCorners.at(index);
    if (kind == ShapeKind::Corner) return fmt::format("corner {}", index + 1);
    return fmt::format("{} point {}", kind == ShapeKind::MeshPoint ? "mesh" : "mask", index + 1);
}

ImU32 handleColor(ShapeKind kind, std::size_t index) {
    // Those of the test card's corners.
    constexpr std::array kCorners{IM_COL32(255, 70, 70, 255), IM_COL32(70, 230, 70, 255), IM_COL32(90, 120, 255, 255),
                                  IM_COL32(240, 230, 60, 255)};
    if (kind == ShapeKind::Corner) return kCorners.at(index);
    return kind == ShapeKind::MeshPoint ? ui::kAccent : ui::kLive;
}

void drawOutline(const PictureBox& box, std::span<const Point> points, const std::string& name, bool isChosen) {
    const ImU32 color = isChosen ? ui::kLive : ui::kAccent;
    ImDrawList& draw = *ImGui::GetWindowDrawList();
    for (const Point& point : points) draw.PathLineTo(box.onScreen(point));
    draw.PathStroke(color, ImDrawFlags_Closed, em(isChosen ? 0.14F : 0.08F));
    const Crop bounds = boundsOf(points);
    const ImVec2 low = box.onScreen(bounds.onCanvas({0, 0})), high = box.onScreen(bounds.onCanvas({1, 1}));
    // The chosen name stands at the top and the others at the bottom, since shapes may lie on each other.
    if (high.y - low.y > em(1.9F) && high.x - low.x > ui::smallWidth(name) + em(1.2F))
        ui::smallBadge(name, {low.x + em(0.5F), isChosen ? low.y + em(0.5F) : high.y - em(1.5F)}, color);
}

void drawMeshLines(const PictureBox& box, const Projection& projection) {
    constexpr int kPieces = 32;
    const Mesh& mesh = projection.mesh;
    const Matrix3 toOutput = projection.quadToOutput();
    const auto drawLine = [&](Point from, Point to) {
        ImDrawList& draw = *ImGui::GetWindowDrawList();
        for (int piece = 0; piece <= kPieces; ++piece) {
            const double share = 1.0 * piece / kPieces;
            const Point place{std::lerp(from.x, to.x, share), std::lerp(from.y, to.y, share)};
            draw.PathLineTo(box.onScreen(transformed(toOutput, mesh.bend(place))));
        }
        draw.PathStroke(ui::kAccent);
    };
    for (int row = 0; row < mesh.rows; ++row) drawLine({0, row / (mesh.rows - 1.0)}, {1, row / (mesh.rows - 1.0)});
    for (int column = 0; column < mesh.columns; ++column)
        drawLine({column / (mesh.columns - 1.0), 0}, {column / (mesh.columns - 1.0), 1});
}

void drawShapes(const PictureBox& box, const EditedOutput& edited, ShapeKind kind, std::size_t chosen) {
    const std::vector<VenueOutput> outputs = outputsOf(edited.venue);
    const std::vector<Slice> slices = slicesOf(outputs[edited.index]);
    if (kind == ShapeKind::MeshPoint) return drawMeshLines(box, inShares(slices[chosen], edited.sizes).projection);
    for (std::size_t index = 0; index < outputs.size(); ++index) {
        // All outputs share the canvas, so their crops are seen together.
        if (index != edited.index && kind != ShapeKind::CropCorner) continue;
        const VenueOutput& output = outputs[index];
        const std::vector<PointList> shapes = handlesOf(output, kind, edited.sizes);
        for (std::size_t part = 0; part < shapes.size(); ++part) {
            std::string name = kind == ShapeKind::CropCorner ? output.name : "";
            if (kind != ShapeKind::MaskPoint && index == edited.index && !output.slices.empty())
                name = slices[part].name;
            if (kind == ShapeKind::Corner && edited.showsTestCard) name.clear();
            drawOutline(box, shapes[part], name, index == edited.index && part == chosen);
        }
    }
}

/// The middle of a crop's side moves that side alone.
std::optional<MoveHandle> dragCropSides(const PictureBox& box, const PointList& corners, MoveHandle move) {
    constexpr std::array kSides{"crop top", "crop right", "crop bottom", "crop left"};
    for (std::size_t side = 0; side < kSides.size(); ++side) {
        const Point corner = corners[side], next = corners[(side + 1) % 4];
        const Point middle{std::midpoint(corner.x, next.x), std::midpoint(corner.y, next.y)};
        ImGui::GetWindowDrawList()->AddCircleFilled(box.onScreen(middle), em(0.25F), ui::kLive);
        box.handle(kSides.at(side), middle, em(0.5F));
        if (!PictureBox::isDragged()) continue;
        move.index = side;
        move.to = side % 2 == 0 ? Point{corner.x, box.pointer().y} : Point{box.pointer().x, corner.y};
    }
    return move.to ? std::optional(move) : std::nullopt;
}

}  // namespace

VenueOutput EditedOutput::output() const {
    return outputsOf(venue).at(index);
}

std::optional<MoveHandle> ShapeEditor::dragHandles(const PictureBox& box, const PointList& handles, MoveHandle move) {
    constexpr std::size_t kCrowd = 81;
    const float reach = em(handles.size() > kCrowd ? 0.45F : 0.7F);
    ImDrawList& draw = *ImGui::GetWindowDrawList();
    for (std::size_t index = 0; index < handles.size(); ++index) {
        // A handle far outside is drawn at the edge, where it can be taken.
        const Point place{kHandleReach.clamp(handles[index].x), kHandleReach.clamp(handles[index].y)};
        box.handle(handleName(move.kind, index), place, reach);
        if (ImGui::IsItemActive()) ringed_ = index;
        draw.AddCircleFilled(box.onScreen(place), em(0.35F), handleColor(move.kind, index));
        if (ringed_ == index) draw.AddCircle(box.onScreen(place), em(0.7F), IM_COL32_WHITE, 0, em(0.12F));
        if (!PictureBox::isDragged()) continue;
        move.index = index;
        move.to = box.pointer();
    }
    return move.to ? std::optional(move) : std::nullopt;
}

std::optional<MoveHandle> ShapeEditor::dragShape(const PictureBox& box, const std::vector<PointList>& shapes,
                                                 MoveHandle move, std::size_t& chosen) {
    box.background();
    const Point pointer = box.pointer();
    if (ImGui::IsItemActivated()) {
        // The chosen shape keeps the pointer where several lie on each other. Otherwise the topmost takes it.
        const bool keepsChosen = isInside(shapes[chosen], pointer);
        for (std::size_t part = 0; part < shapes.size() && !keepsChosen; ++part) {
            if (isInside(shapes[part], pointer)) chosen = part;
        }
        grip_.reset();
        if (!isInside(shapes[chosen], pointer)) return std::nullopt;
        grip_ = {pointer.x - shapes[chosen][0].x, pointer.y - shapes[chosen][0].y};
        ringed_.reset();
    }
    if (!grip_ || !PictureBox::isDragged()) return std::nullopt;
    move.movesAll = true;
    move.to = {pointer.x - grip_->x, pointer.y - grip_->y};
    return move;
}

void ShapeEditor::draw(const PictureBox& box, const EditedOutput& edited, ShapeKind kind, std::size_t& chosen) {
    const VenueOutput output = edited.output();
    const std::vector<PointList> shapes = handlesOf(output, kind, edited.sizes);
    if (chosen >= shapes.size() || shapes[chosen].empty()) return;
    const PointList& handles = shapes[chosen];
    // A stray drag must not throw a pinned projector off its screen.
    const bool movesAsWhole = kind != ShapeKind::MeshPoint && (kind != ShapeKind::Corner || !output.slices.empty());
    if (ringed_ >= handles.size() || (!ringed_ && !movesAsWhole)) ringed_ = 0;
    drawShapes(box, edited, kind, chosen);
    box.nameArea(kind == ShapeKind::CropCorner ? "crop" : "shape", boundsOf(handles));

    const MoveHandle shape{
        .kind = kind, .part = chosen, .snapReach = ImGui::GetIO().KeyCtrl ? 0 : box.shareOf(em(0.4F))};
    // The handles come first, since of two buttons under the pointer ImGui gives the click to the first.
    std::optional<MoveHandle> move = dragHandles(box, handles, shape);
    const auto ofSide = kind == ShapeKind::CropCorner ? dragCropSides(box, handles, shape) : std::nullopt;
    const auto ofWhole = movesAsWhole ? dragShape(box, shapes, shape, chosen) : std::nullopt;
    if (ofSide) move = ofSide;
    if (ofWhole) move = ofWhole;
    const Point nudge = nudgeByArrows(kind == ShapeKind::CropCorner ? edited.sizes.canvas : edited.sizes.window);
    if (!move && nudge != Point{})
        move = {.kind = kind, .part = chosen, .index = ringed_.value_or(0), .movesAll = !ringed_, .by = nudge};
    if (move) edited.apply(*move);
}

std::optional<PointList> MaskDraft::draw(const PictureBox& box) {
    PointList& points = points_.value();
    bool isClosed = points.size() == Masks::kMostPoints;
    if (!points.empty()) {
        box.handle("first point", points.front(), em(0.7F));
        isClosed = isClosed || (ImGui::IsItemActivated() && points.size() >= Masks::kFewestPoints);
    }
    box.background();
    const Point pointer = box.pointer();
    if (ImGui::IsItemActivated()) points.push_back(pointer);

    ImDrawList& draw = *ImGui::GetWindowDrawList();
    for (const Point& point : points) draw.AddCircleFilled(box.onScreen(point), em(0.3F), ui::kLive);
    if (!points.empty()) draw.AddCircle(box.onScreen(points.front()), em(0.7F), IM_COL32_WHITE, 0, em(0.12F));
    for (const Point& point : points) draw.PathLineTo(box.onScreen(point));
    if (ImGui::IsItemHovered()) draw.PathLineTo(box.onScreen(pointer));
    draw.PathStroke(ui::kLive, 0, em(0.12F));
    return isClosed ? std::exchange(points_, std::nullopt) : std::nullopt;
}

}  // namespace pvj
