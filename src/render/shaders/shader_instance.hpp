#pragma once

#include "isf/buffer_sizes.hpp"
#include "render/shaders/shader_tools.hpp"
#include "render/shaders/shader_uniforms.hpp"

namespace pvj {

/// What one frame of a shader is drawn from.
struct ShaderCall {
    Size size;
    double time = 0;
    /// False draws the last frame once more, so that what the shader remembers stands still too.
    bool movesOn = true;
    ShaderValues values{};
    /// By the name of the input or the imported picture. They have straight alpha, and their bottom rows first.
    /// For a Shadertoy their mipmaps must be up to date.
    std::map<std::string, const gl::Texture*> images{};
    const Sound* sound = nullptr;  ///< Null for silence.
    /// If set, each pass is waited for, and its time on the GPU is added here.
    std::vector<double>* passSeconds = nullptr;
};

/// Where a shader's result goes, and what is done to it on the way. The defaults leave it as the shader wrote it.
struct ShaderFinish {
    enum class Ending { Straight, Premultiplied, OverBlack };
    /// For a link of a chain. Only the last one premultiplies.
    static Ending endingOfLink(bool isLast) { return isLast ? Ending::Premultiplied : Ending::Straight; }

    GLuint framebuffer = 0;
    const gl::Texture* dry = nullptr;  ///< What it is mixed with. Like the images, and of the call's size.
    double mix = 1;
    Ending ending = Ending::Straight;
    double gain = 1;
    bool dithers = false;
};

/// One running copy of a shader: its buffers and its count of frames. It starts from nothing.
class ShaderInstance {
public:
    explicit ShaderInstance(std::shared_ptr<const ShaderProgram> shader);

    /// Runs all the passes. Blending must be off. Throws Failure if the buffers are too large.
    void draw(const ShaderCall& call, const ShaderFinish& finish, ShaderTools& tools);

    const std::shared_ptr<const ShaderProgram>& shader() const { return shader_; }
    const ShaderClock& clock() const { return clock_; }
    std::size_t bytes() const;

private:
    using Target = std::unique_ptr<gl::RenderTarget>;
    struct Buffer {
        Target target{};
        bool isWritten = false;  ///< Otherwise it reads as transparent black.
    };

    void tick(const ShaderCall& call);
    /// Returns whether any size has changed.
    bool fitBuffers(const ShaderCall& call);
    Target& spareLike(const gl::RenderTarget& buffer);
    /// Returns the first unit that is left for the buffers.
    unsigned bindImages(const ShaderCall& call, ShaderTools& tools) const;
    void drawPass(std::size_t pass, unsigned firstBufferUnit, const ShaderCall& call, const ShaderTools& tools) const;

    std::shared_ptr<const ShaderProgram> shader_;
    ShaderClock clock_;
    bool hasDrawn_ = false;
    std::vector<Buffer> buffers_;
    std::vector<Target> spares_;  ///< One for each size and format.
    Target unfinished_;           ///< The result of a last pass that leaves pixels out.
    std::vector<BufferSize> sizes_;
    Size sizedFor_;  ///< With the next member, what `sizes_` was worked out from.
    ShaderValues sizedWith_;
};

/// Finishes a picture that has been drawn already. With a mix below 1 that is a dissolve.
void copyPicture(const gl::Texture& picture, Size size, const ShaderFinish& finish, const ShaderTools& tools);

}  // namespace pvj
