#pragma once

#include <array>
#include <span>

#include "base/files.hpp"
#include "gl/objects.hpp"
#include "picture/brightness.hpp"
#include "picture/clip_load.hpp"
#include "picture/mask_outline.hpp"
#include "picture/picture_colors.hpp"
#include "show/plan/frame_plan.hpp"

namespace pvj {

class PictureCache;
struct ShaderHost;

/// A picture on the GPU: premultiplied, and with mipmaps. Or a mask: one float a texel, and no mipmaps.
struct PictureTexture {
    gl::Texture texture;
    double aspect = 1;
    bool opaque = true;
    double duration = 0;  ///< Of the clip whose first frame this is, in seconds.
    ClipLoad load{};      ///< Of that clip.
    Revision revision = 0;
    std::shared_ptr<const MaskOutline> outline{};  ///< Set for a mask.
    std::optional<double> brightness{};            ///< Unset for what a shader has drawn.

    PictureColors colors{};
    bool isBottomUp = false;             ///< Otherwise its top row is first.
    bool isForShader = false;            ///< It has straight alpha instead.
    std::uint64_t serial = newSerial();  ///< No other picture has it, and nor does this one once it has changed.

    // These are made when they are first needed.
    mutable bool areMipmapsCurrent = true;
    mutable std::optional<gl::Texture> softCopy{};  ///< PictureFocus keeps it.
    mutable bool isSoftCopyCurrent = false;

    static std::uint64_t newSerial();
    /// For whoever draws into the texture.
    void noteChange();
    /// It may bind the texture to unit 0.
    void updateMipmaps() const;
};

/// The textures that one portal mixes.
struct PortalTextures {
    struct Share {
        const PictureTexture* picture = nullptr;  ///< Null for a generator, until it has run.
        double weight = 0;
        bool isText = false;
        bool hasTextColor = false;  ///< Otherwise a text is still white.
        const PictureShare* planned = nullptr;

        bool isContainedIn(const Portal& portal) const {
            return isText || static_cast<PictureFit>(portal.values["fit"]) == PictureFit::Contain;
        }
        /// What the picture's colours are still to be multiplied by.
        Color tintIn(const Portal& portal) const {
            if (isText) return hasTextColor ? Color{1, 1, 1, 1} : portal.values.color("text_color");
            const double gain = levellingGain(picture->brightness, portal.values["brightness_auto"]) *
                                liftingGain(picture->brightness, portal.values["lift"]);
            return {gain, gain, gain, 1};
        }
    };
    std::array<Share, kMaxMixedPictures> slots{};
    std::size_t count = 0;  ///< 0 when none of its pictures is there. The portal is then not drawn.
    const PictureTexture* mask = nullptr;

    std::span<const Share> shares() const { return std::span(slots).first(count); }
    /// Makes the weights add up to 1 again.
    void shareOutWeights();
    /// Takes out the shares that have no picture.
    void dropMissing();
};

/// A plan with its textures, which hold until the picture cache is next updated.
struct TexturedPlan {
    struct InputImage {
        SourceSpec source;
        PortalTextures::Share share;
    };

    const FramePlan& plan;
    std::vector<PortalTextures> textures;             ///< One for each of the plan's portals.
    std::map<std::string, InputImage> inputImages{};  ///< Of shaders, by the run's place and the input's name.
    const PictureCache* pictures = nullptr;           ///< For what shaders import.
    ShaderHost* shaders = nullptr;
    std::vector<TexturedPlan> parts{}, cue{};  ///< One for each of the plan's.
};

}  // namespace pvj
