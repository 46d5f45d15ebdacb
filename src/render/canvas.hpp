#pragma once

#include "gl/objects.hpp"

namespace pvj {

/// A drawn scene, before the master's level and grade. It is premultiplied, with more than 8 bits a channel.
struct Canvas {
    const gl::Texture* texture = nullptr;
    Size used;  ///< The picture fills this much, from the bottom left. It is less while the render scale is lowered.

    /// Sets uSceneExtent, by which a shader finds the picture in the texture.
    template <typename Program>
    void setExtent(const Program& program) const {
        const Size whole = texture->size();
        program.set("uSceneExtent",
                    {static_cast<double>(used.width) / whole.width, static_cast<double>(used.height) / whole.height});
    }
};

}  // namespace pvj
