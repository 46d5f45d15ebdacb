#pragma once

#include "gl/program.hpp"
#include "params/table_row.hpp"
#include "render/portal/portal_shape.hpp"
#include "render/textures/picture_texture.hpp"

namespace pvj {

struct PortalUniformRow {
    std::string_view name;
};

/// The vec4s that portal.frag knows by these names.
inline constexpr auto kPortalUniforms = std::to_array<PortalUniformRow>({
    {"uPlaneAxes"},    // Pixels to the picture's plane, in which the picture is 2 high.
    {"uPlaneOrigin"},  // xy: where pixel 0 lies in the plane.
    {"uReach"},        // The corners of a box in clip space, outside which nothing is drawn.
    {"uWobbleMap"},    // Plane to noise: xy scales, zw shifts.
    {"uFogMap"},       // The same.
    {"uRamps"},       // From the torn distance to the picture's edge (xy) and the fog's rise (zw), as slope and offset.
    {"uFogFall"},     // From the plain distance (x) and the ripple (y) to the fog's outer edge; z: the offset.
    {"uFogGains"},    // The fog's density where there is no ripple (x), and what the ripple adds (y).
    {"uBorder"},      // xy: slopes of the fade at the plane's border; z: the slope of a picture's own edge.
    {"uBlend"},       // xyz: the blend mode, as the weights in `overScene`.
    {"uBackground"},  // Premultiplied.
    {"uBackKept"},    // The blend mode over the background: what the portal's colour is multiplied by,
    {"uBackCovered"},  // and what its alpha takes away.
    {"uFinish"},       // x: the master's level; y: 1 when this makes the finished pixel; zw: slope and offset of alpha.
    {"uBox"},          // This and the next three are explained in outline.glsl.
    {"uMirrors0"},     //
    {"uMirrors1"},     //
    {"uMirrors2"},     //
    {"uMaskMap"},      //
    {"uGrade0"},       // The columns of the matrix for hue and saturation.
    {"uGrade1"},       //
    {"uGrade2"},       //
    {"uHaze"},         // rgb: what the haze adds; a: the share of the picture that is left.
    {"uGlowShape"},  // x: the middle of the fade; y: 1 / width^2; z: 1 / reach^2; w: the pictures' share of the colour.
    {"uGlowGains"},  // Of the line, the halo, the white core and the light on the picture.
    {"uGlowColor"},  // rgb: the layer's share of the colour; w: the texel of uPictureLights.
    {"uShadow"},     // x: strength; y: 1 / reach; z: how much of what lies behind the glow hides.
    {"uCrop0"},      // For each picture. Plane to texture: xy scales, zw shifts.
    {"uClip0"},      // The picture is clear outside a box. xy: its centre; zw: its half size times the slope, + 0.5.
    {"uTint0"},      // Its share of the crossfade, times the colour of a text.
    {"uCrop1"},      //
    {"uClip1"},      //
    {"uTint1"},      //
    {"uCrop2"},      //
    {"uClip2"},      //
    {"uTint2"},      //
    {"uCrop3"},      //
    {"uClip3"},      //
    {"uTint3"},      //
});

/// The height of a picture in its portal's plane, after `fit` and `zoom`.
double pictureHeight(const Portal& portal, const PortalTextures::Share& share);
/// Whether the picture is clear beyond its edge, and not mirrored.
bool endsAtItsEdge(const Portal& portal, const PortalTextures::Share& share);

/// All that portal.frag is told about one portal. It is worked out once, and goes to the driver in one call for each
/// draw, which is what lets a frame have a thousand portals.
class PortalUniforms {
public:
    /// Makes each of kPortalUniforms, and each row of the layer table, a name in the shader.
    static std::string shaderDefines();

    PortalUniforms(const FramePlan& plan, const Portal& portal, const PortalShape& shape,
                   const PortalTextures& textures, Size pixels);

    void setLightTexel(int texel) { vector("uGlowColor")[3] = static_cast<float>(texel); }
    /// For a draw that makes finished pixels, at the master's level, or else with no level.
    void setFinish(std::optional<double> level);
    void sendTo(const gl::Program& program) const { program.setVec4s("uPortal", numbers_); }

private:
    using Name = Key<kPortalUniforms>;
    static constexpr std::size_t kLayerVectors = (kLayerOffsets.back() + 3) / 4;

    float* vector(Name name, std::size_t later = 0) { return &numbers_[4 * (kLayerVectors + name.index + later)]; }
    /// `later` counts vectors after the named one.
    void set(Name name, std::initializer_list<double> values, std::size_t later = 0);
    void setLayerValues(const FramePlan& plan, const Portal& portal);
    void setBlend(const Color& background, Blend blend);
    void setShape(const Portal& portal, const PortalShape& shape, Size pixels);
    void setOutline(const WindowOutline& outline, const PictureTexture* mask);
    void setLight(const FramePlan& plan, const Portal& portal, const PortalShape& shape);
    void setPicture(std::size_t slot, const Portal& portal, const PortalShape& shape,
                    const PortalTextures::Share& share);

    std::array<float, 4 * (kLayerVectors + kPortalUniforms.size())> numbers_{};  ///< The layer's values come first.
};

}  // namespace pvj
