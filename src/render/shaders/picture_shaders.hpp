#pragma once

#include "render/shaders/shader_runner.hpp"

namespace pvj {

/// Makes the pictures of one frame's portals: runs the generators, each layer's effects, and the transitions. Each
/// result is made once, however many copies show it.
class PictureShaders {
public:
    /// `canvas` is the size that a picture needs in order to fill the output.
    PictureShaders(const TexturedPlan& frame, Size canvas, ShaderRunner& runner, Log& log)
        : frame_(frame), canvas_(canvas), runner_(runner), log_(log) {}

    /// Replaces the portal's pictures by what its shaders make of them. An effect or a transition that cannot run is
    /// left out, and so is a generator.
    void apply(const Portal& portal, PortalTextures& textures);

private:
    using Share = PortalTextures::Share;

    /// The canvas, or as much less as the layer's `shader_size` says.
    Size canvasFor(const Portal& portal) const;
    /// Null if a generator fails, or if the picture stays as it is.
    const PictureTexture* shaded(const Portal& portal, const Share& share, const std::string& key);
    DrawnPicture* generate(const Portal& portal, const Share& share, const std::string& key, bool isLast);
    const PictureTexture* transitioned(const Portal& portal, const PortalTextures& textures, const std::string& key);
    void applyTransitions(const Portal& portal, PortalTextures& textures);
    /// Calls `make` for the first who asks for that key.
    const PictureTexture* once(const std::string& key, const std::function<const PictureTexture*()>& make);

    const TexturedPlan& frame_;
    Size canvas_;
    ShaderRunner& runner_;
    Log& log_;
    std::map<std::string, const PictureTexture*> made_;
    std::map<std::string, int> variants_;  ///< How often each transition has been run in this frame.
};

}  // namespace pvj
