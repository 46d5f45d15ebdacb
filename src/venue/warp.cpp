#include "venue/warp.hpp"

#include "base/overloaded.hpp"

namespace pvj {
namespace {

bool isWithinReach(Point point) {
    return kPointReach.contains(point.x) && kPointReach.contains(point.y);
}

void moveHandle(Projection& projection, const MoveHandle& move) {
    const std::vector<Point> handles = handlesOf(projection, move.kind);
    if (move.index >= handles.size()) return;
    const Point start =
        move.to ? Point{kHandleReach.clamp(move.to->x), kHandleReach.clamp(move.to->y)} : handles[move.index];
    const Point place{kPointReach.clamp(start.x + move.by.x), kPointReach.clamp(start.y + move.by.y)};
    if (move.kind == MoveHandle::Kind::MeshPoint) {
        const Point inQuad = transformed(projection.outputToQuad(), place);
        if (isWithinReach(inQuad)) projection.mesh.points[move.index] = inQuad;
        return;
    }
    std::array<Point, 4> corners = projection.corners;
    corners[move.index] = place;
    if (isConvex(corners)) projection.corners = corners;
}

void resizeMesh(Mesh& mesh, const ResizeMesh& size) {
    const auto isAllowed = [](int points) { return points >= 2 && points <= Mesh::kMostPointsASide; };
    if (size.columns == 0) mesh = {};
    if (isAllowed(size.columns) && isAllowed(size.rows)) mesh = mesh.resampled(size.columns, size.rows);
}

}  // namespace

std::vector<Point> handlesOf(const Projection& projection, MoveHandle::Kind kind) {
    if (kind == MoveHandle::Kind::Corner) return {projection.corners.begin(), projection.corners.end()};
    const Matrix3 toOutput = projection.quadToOutput();
    std::vector<Point> handles = projection.mesh.points;
    for (Point& handle : handles) handle = transformed(toOutput, handle);
    return handles;
}

Projection warped(Projection projection, const WarpChange& change) {
    std::visit(Overloaded{[&](const MoveHandle& move) { moveHandle(projection, move); },
                          [&](const ResizeMesh& size) { resizeMesh(projection.mesh, size); },
                          [&](const ResetCorners&) { projection.corners = Projection{}.corners; }},
               change);
    return projection;
}

}  // namespace pvj
