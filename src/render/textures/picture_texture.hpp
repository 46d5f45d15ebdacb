#pragma once

#include <array>
#include <span>

#include "base/files.hpp"
#include "gl/objects.hpp"
#include "picture/mask_outline.hpp"
#include "show/frame_plan.hpp"

namespace pvj {

/// A picture on the GPU: premultiplied, top row first, with mipmaps. Or a mask: one float a texel, and no mipmaps.
struct PictureTexture {
    gl::Texture texture;
    double aspect = 1;
    bool opaque = true;
    double duration = 0;  ///< Of the clip whose first frame this is, in seconds.
    Revision revision = 0;
    std::shared_ptr<const MaskOutline> outline{};  ///< Set for a mask.

    // PictureFocus keeps these. Whoever changes the texture marks the copy as out of date.
    mutable std::optional<gl::Texture> softCopy{};
    mutable bool isSoftCopyCurrent = false;
};

/// The textures that one portal mixes.
struct PortalTextures {
    struct Share {
        const PictureTexture* picture = nullptr;
        double weight = 0;
        bool isText = false;
    };
    std::array<Share, kMaxMixedPictures> slots{};
    std::size_t count = 0;  ///< 0 when none of its pictures is there. The portal is then not drawn.
    const PictureTexture* mask = nullptr;

    std::span<const Share> shares() const { return std::span(slots).first(count); }
};

/// A plan with its textures, which hold until the picture cache is next updated.
struct TexturedPlan {
    const FramePlan& plan;
    std::vector<PortalTextures> textures;  ///< One for each of the plan's portals.
};

}  // namespace pvj
