#pragma once

#include "offline/headless_context.hpp"
#include "picture/source_provider.hpp"
#include "render/shaders/shader_runner.hpp"

namespace pvj {

/// One shader by itself, outside any show, for `portalvj shader` and the benchmark. A context must be current.
class LoneShader {
public:
    /// `inputs` are NAME=VALUE, as --input gives them. Throws Failure, after the shader's errors have been logged, or
    /// UsageError.
    LoneShader(const Path& file, const std::vector<std::string>& inputs, Size size, const SourceProvider& provider,
               Log& log);

    /// NAME=VALUE. It holds from the next frame on. Throws Failure or UsageError.
    void setInput(const std::string& text);
    /// Makes it the picture under an effect, or both pictures of a transition.
    void showPicture(const gl::Texture& picture);
    /// The next frame, exactly as the shader writes it. Throws Failure.
    void draw(double time);
    /// With straight alpha.
    Image pixels() const { return readPixels(target_); }
    const ShaderFile& file() const { return instance_.shader()->file; }

private:
    void loadImage(const std::string& name, const std::string& path);

    ProgramCache programs_;
    PictureCache pictures_;
    ShaderTools tools_;
    ShaderRunner converter_;
    ShaderInstance instance_;
    ShaderCall call_;
    gl::RenderTarget target_;
};

}  // namespace pvj
