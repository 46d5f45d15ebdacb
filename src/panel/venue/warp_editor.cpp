#include "panel/venue/warp_editor.hpp"

#include <fmt/core.h>

#include "panel/venue/arrow_keys.hpp"
#include "venue/warp.hpp"

namespace pvj {
namespace {

using ui::em;

/// One handle among several, of which `ringed` takes the arrow keys. `move` names the handle, and is returned with its
/// way if the handle has been moved.
std::optional<MoveHandle> dragOrNudge(const PictureBox& box, Size output, Point place, MoveHandle move,
                                      std::size_t& ringed) {
    if (ImGui::IsItemActive()) ringed = move.index;
    if (ringed != move.index) return std::nullopt;
    ImGui::GetWindowDrawList()->AddCircle(box.onScreen(place), em(0.8F), IM_COL32_WHITE, 0, em(0.12F));
    if (ImGui::IsItemActive() && ImGui::IsMouseDragging(ImGuiMouseButton_Left)) {
        move.to = box.pointer();
    } else {
        move.by = nudgeByArrows(output);
    }
    return move.to || move.by != Point{} ? std::optional(move) : std::nullopt;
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

    for (std::size_t at = 0; at < 4; ++at) {
        const Point corner = projection.corners[at];
        box.handle(fmt::format("corner {}", at + 1), corner, em(1));
        if (const auto move =
                dragOrNudge(box, output, corner, {.kind = MoveHandle::Kind::Corner, .index = at}, corner_))
            projection = warped(projection, *move);
        ImDrawList& draw = *ImGui::GetWindowDrawList();
        draw.AddLine(box.onScreen(corner), box.onScreen(projection.corners[(at + 1) % 4]), ui::kQuiet);
        draw.AddCircleFilled(box.onScreen(corner), em(0.45F), kColors[at]);
    }
}

void WarpEditor::drawMesh(const PictureBox& box, Size output, Projection& projection) {
    const Mesh& mesh = projection.mesh;
    if (meshPoint_ >= mesh.points.size()) meshPoint_ = 0;
    drawMeshLines(box, projection);
    const float reach = em(std::max(mesh.columns, mesh.rows) > 9 ? 0.45F : 0.8F);
    for (std::size_t at = 0; at < mesh.points.size(); ++at) {
        const Point place = transformed(projection.quadToOutput(), mesh.points[at]);
        box.handle(fmt::format("mesh point {}", at + 1), place, reach);
        ImGui::GetWindowDrawList()->AddCircleFilled(box.onScreen(place), em(0.3F), ui::kAccent);
        if (const auto move =
                dragOrNudge(box, output, place, {.kind = MoveHandle::Kind::MeshPoint, .index = at}, meshPoint_))
            projection = warped(projection, *move);
    }
}

}  // namespace pvj
