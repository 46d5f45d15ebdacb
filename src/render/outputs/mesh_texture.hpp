#pragma once

#include "gl/objects.hpp"
#include "venue/mesh.hpp"

namespace pvj {

/// A mesh cut into triangles that are fine enough to look curved, as projector.vert reads them.
class MeshTexture {
public:
    explicit MeshTexture(const Mesh& mesh);

    const Mesh& mesh() const { return mesh_; }
    /// A texel for each vertex.
    const gl::Texture& texture() const { return texture_; }

private:
    Mesh mesh_;
    gl::Texture texture_;
};

}  // namespace pvj
