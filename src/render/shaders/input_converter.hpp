#pragma once

#include "render/canvas.hpp"
#include "render/textures/picture_texture.hpp"

namespace pvj {

/// How a picture lies in the frame that a shader gets.
struct PictureFitting {
    Size size;
    double aspect = 1;  ///< Of the frame.
    bool isContained = false;
    Color tint{1, 1, 1, 1};
    bool operator==(const PictureFitting&) const = default;
};

/// Redraws the renderer's pictures as shaders read them: with straight alpha, and the bottom row first.
class InputConverter {
public:
    explicit InputConverter(ProgramCache& programs);

    void convert(const PictureTexture& picture, const PictureFitting& fitting, GLuint framebuffer) const;
    /// `isOpaque`: it is shown over black, whatever its alpha says.
    void convert(const Canvas& canvas, bool isOpaque, const gl::RenderTarget& target) const;

private:
    const CachedProgram& program_;
    gl::VertexArray noAttributes_;
};

}  // namespace pvj
