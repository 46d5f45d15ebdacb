#pragma once

#include <variant>

#include "venue/projection.hpp"

namespace pvj {

/// How far a handle may be dragged out of its output, so that it can be reached again.
inline constexpr Range kHandleReach{-0.05, 1.05};

/// Moves a corner, or a point of the mesh. Places and steps are shares of the output, from its top left.
struct MoveHandle {
    enum class Kind { Corner, MeshPoint };
    Kind kind = Kind::Corner;
    std::size_t index = 0;
    std::optional<Point> to{};  ///< Unset: it starts from where it is.
    Point by{};
};
/// The mesh keeps its shape as nearly as it can. With no columns it is removed.
struct ResizeMesh {
    int columns = 0, rows = 0;
};
struct ResetCorners {};
using WarpChange = std::variant<MoveHandle, ResizeMesh, ResetCorners>;

/// Where the corners or the points of the mesh lie on the output.
std::vector<Point> handlesOf(const Projection& projection, MoveHandle::Kind kind);

/// A change that cannot be made changes nothing: a move that would dent the corners or leave the mesh's reach, a handle
/// that is not there, or a mesh of a size that is not allowed.
Projection warped(Projection projection, const WarpChange& change);

}  // namespace pvj
