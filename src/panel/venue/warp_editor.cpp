#include "panel/venue/warp_editor.hpp"

#include <fmt/core.h>

#include "panel/venue/arrow_keys.hpp"

namespace pvj {
namespace {

using ui::em;

/// One handle among several, of which `ringed` takes the arrow keys. Returns where it has been moved to.
std::optional<Point> dragOrNudge(const PictureBox& box, Size output, Point place, std::size_t index,
                                 std::size_t& ringed) {
    // A handle stays where it can be reached again.
    constexpr Range kInView{-0.05, 1.05};
    if (ImGui::IsItemActive()) ringed = index;
    if (ringed != index) return std::nullopt;
    ImGui::GetWindowDrawList()->AddCircle(box.onScreen(place), em(0.8F), IM_COL32_WHITE, 0, em(0.12F));
    if (ImGui::IsItemActive() && ImGui::IsMouseDragging(ImGuiMouseButton_Left))
        return Point{kInView.clamp(box.pointer().x), kInView.clamp(box.pointer().y)};
    const Point nudge = nudgeByArrows(output);
    if (nudge == Point{}) return std::nullopt;
    return Point{kPointReach.clamp(place.x + nudge.x), kPointReach.clamp(place.y + nudge.y)};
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

}  // namespace

void WarpEditor::drawCorners(const PictureBox& box, Size output, Projection& projection) {
    // In the colours of the test card's corners.
    constexpr std::array kColors{IM_COL32(255, 70, 70, 255), IM_COL32(70, 230, 70, 255), IM_COL32(90, 120, 255, 255),
                                 IM_COL32(240, 230, 60, 255)};
    std::array<Point, 4> moved = projection.corners;
    for (std::size_t at = 0; at < 4; ++at) {
        const Point corner = projection.corners[at];
        box.handle(fmt::format("corner {}", at + 1), corner, em(1));
        moved[at] = dragOrNudge(box, output, corner, at, corner_).value_or(corner);
        ImDrawList& draw = *ImGui::GetWindowDrawList();
        draw.AddLine(box.onScreen(corner), box.onScreen(projection.corners[(at + 1) % 4]), ui::kQuiet);
        draw.AddCircleFilled(box.onScreen(corner), em(0.45F), kColors[at]);
    }
    if (isConvex(moved)) projection.corners = moved;
}

void WarpEditor::drawMesh(const PictureBox& box, Size output, Projection& projection) {
    Mesh& mesh = projection.mesh;
    if (meshPoint_ >= mesh.points.size()) meshPoint_ = 0;
    drawMeshLines(box, projection);
    const float reach = em(std::max(mesh.columns, mesh.rows) > 9 ? 0.45F : 0.8F);
    for (std::size_t at = 0; at < mesh.points.size(); ++at) {
        const Point place = transformed(projection.quadToOutput(), mesh.points[at]);
        box.handle(fmt::format("mesh point {}", at + 1), place, reach);
        ImGui::GetWindowDrawList()->AddCircleFilled(box.onScreen(place), em(0.3F), ui::kAccent);
        if (const std::optional<Point> moved = dragOrNudge(box, output, place, at, meshPoint_)) {
            const Point inQuad = transformed(projection.outputToQuad(), *moved);
            if (kPointReach.contains(inQuad.x) && kPointReach.contains(inQuad.y)) mesh.points[at] = inQuad;
        }
    }
}

}  // namespace pvj
