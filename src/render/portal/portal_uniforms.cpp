#include "render/portal/portal_uniforms.hpp"

#include <fmt/core.h>

#include "render/color_grade.hpp"
#include "render/portal/blend_modes.hpp"
#include "render/portal/portal_constants.hpp"

namespace pvj {
namespace {

float finiteFloat(double value) {
    return static_cast<float>(std::clamp(value, -1e30, 1e30));
}

Grade withoutBrightness(Grade grade) {
    grade.brightness = 1;
    return grade;
}

}  // namespace

double pictureHeight(const Portal& portal, const PortalTextures::Share& share) {
    const double toFillWidth = portal.values["aspect"] / share.picture->aspect;
    const double fitted = share.isContainedIn(portal) ? std::min(1.0, toFillWidth) : std::max(1.0, toFillWidth);
    return 2 * fitted * portal.values["zoom"];
}

bool endsAtItsEdge(const Portal& portal, const PortalTextures::Share& share) {
    return share.isContainedIn(portal) || portal.values.shape() == WindowShape::None;
}

std::string PortalUniforms::shaderDefines() {
    const auto number = [](std::size_t at) { return fmt::format("uPortal[{}][{}]", at / 4, at % 4); };
    std::string text = fmt::format("uniform vec4 uPortal[{}];\n", kLayerVectors + kPortalUniforms.size());
    for (std::size_t row = 0; row < kLayerTable.size(); ++row) {
        if (kLayerTable[row].kind == Kind::Text) continue;
        const std::size_t at = kLayerOffsets[row];
        const bool isColor = kLayerTable[row].kind == Kind::Color;
        text += fmt::format(
            "#define layer_{} {}\n", kLayerTable[row].name,
            isColor ? fmt::format("vec4({}, {}, {}, {})", number(at), number(at + 1), number(at + 2), number(at + 3))
                    : number(at));
    }
    for (std::size_t row = 0; row < kPortalUniforms.size(); ++row)
        text += fmt::format("#define {} uPortal[{}]\n", kPortalUniforms[row].name, kLayerVectors + row);
    return text;
}

PortalUniforms::PortalUniforms(const FramePlan& plan, const Portal& portal, const PortalShape& shape,
                               const PortalTextures& textures, Size pixels) {
    setLayerValues(plan, portal);
    setShape(portal, shape, pixels);
    setOutline(shape.outline, textures.mask);
    setLight(plan, portal, shape);
    for (std::size_t slot = 0; slot < textures.count; ++slot) setPicture(slot, portal, shape, textures.slots[slot]);

    setBlend(plan.background, static_cast<Blend>(portal.values["blend"]));
}

void PortalUniforms::setBlend(const Color& background, Blend blend) {
    const BlendMode& mode = modeOf(blend);
    const Color back{background.r * background.a, background.g * background.a, background.b * background.a,
                     background.a};
    const auto kept = [&mode](double channel) { return mode.frontWeight + channel * mode.productWeight; };
    set("uBlend", {mode.frontWeight, mode.coverWeight, mode.productWeight});
    set("uBackground", {back.r, back.g, back.b, back.a});
    set("uBackKept", {kept(back.r), kept(back.g), kept(back.b)});
    set("uBackCovered", {back.r * mode.coverWeight, back.g * mode.coverWeight, back.b * mode.coverWeight});
}

void PortalUniforms::setFinish(std::optional<double> level) {
    const double backAlpha = level ? 1 : vector("uBackground")[3];
    set("uFinish", {level.value_or(1), level ? 1.0 : 0.0, 1 - backAlpha, backAlpha});
}

void PortalUniforms::set(Name name, std::initializer_list<double> values, std::size_t later) {
    std::ranges::transform(values, vector(name, later), finiteFloat);
}

/// The fog's colour goes to the shader graded and in the haze.
void PortalUniforms::setLayerValues(const FramePlan& plan, const Portal& portal) {
    std::ranges::transform(portal.values.numbers, numbers_.begin(), finiteFloat);
    const Color& haze = plan.hazeColor;
    const Color fog = mix(graded(portal.values.color("fog_color"), portal.grade()), haze, portal.haze);
    std::ranges::copy(std::array{fog.r, fog.g, fog.b}, &numbers_[kLayerOffsets[LayerKey("fog_color").index]]);
    set("uHaze", {haze.r * portal.haze, haze.g * portal.haze, haze.b * portal.haze, 1 - portal.haze});
    const std::array<float, 9> grade = gradeMatrix(withoutBrightness(portal.grade()));
    for (std::size_t column = 0; column < 3; ++column)
        set("uGrade0", {grade[3 * column], grade[3 * column + 1], grade[3 * column + 2]}, column);
}

// All that is the same for every pixel is worked out here, since each step in the shader costs 1% of a portal's time.
// The shader's torn distance has the noise from 0 to 1, and not centred, so it is larger by half the wobble.
void PortalUniforms::setShape(const Portal& portal, const PortalShape& shape, Size pixels) {
    const std::array<float, 4>& axes = shape.axes;
    set("uPlaneAxes", {2.0 * axes[0] / pixels.width, 2.0 * axes[1] / pixels.width, 2.0 * axes[2] / pixels.height,
                       2.0 * axes[3] / pixels.height});
    set("uPlaneOrigin", {shape.originX - axes[0] - axes[2], shape.originY - axes[1] - axes[3]});
    const Box& reach = shape.reach;
    set("uReach", {std::max(reach.x - reach.halfWidth, -1.0F), std::max(reach.y - reach.halfHeight, -1.0F),
                   std::min(reach.x + reach.halfWidth, 1.0F), std::min(reach.y + reach.halfHeight, 1.0F)});
    if (!shape.hasWindow) return set("uBorder", {0, 0, 1 / shape.clipWidth()});
    constexpr double kBorderWidth = 1 - formula::kBorderStart;
    set("uBorder",
        {1 / (shape.planeHalfWidth * kBorderWidth), 1 / (shape.planeHalfHeight * kBorderWidth), 1 / shape.clipWidth()});

    const auto setMap = [this](Name name, const NoiseMap& map) {
        const double width = noise::kTexels.width;
        const double height = noise::kTexels.height;
        set(name, {map.scale / width, map.scale / height, map.x / width, map.y / height});
    };
    setMap("uWobbleMap", shape.wobbleMap);
    setMap("uFogMap", shape.fogMap);
    const double pictureSlope = 1 / (shape.pictureEdge.high - shape.pictureEdge.low);
    const double fogSlope = 1 / (shape.fogEdge.high - shape.fogEdge.low);
    const double riseSlope = 1 / (formula::kFogRiseEnd - formula::kFogRiseStart);
    const double shift = shape.wobble / 2;
    set("uRamps", {pictureSlope, -(shape.pictureEdge.low + shift) * pictureSlope, riseSlope,
                   -(formula::kFogRiseStart + shift) * riseSlope});
    set("uFogFall",
        {-fogSlope, -formula::kFogRipple * fogSlope, (shape.fogEdge.high + formula::kFogRipple / 2) * fogSlope});
    set("uFogGains", {0.6 * portal.values["fog_density"], 0.4 * portal.values["fog_density"]});
}

void PortalUniforms::setOutline(const WindowOutline& outline, const PictureTexture* mask) {
    const auto form = static_cast<double>(outline.form);
    set("uMaskMap", {0, 0, 0, form});
    switch (outline.form) {
        case WindowOutline::Form::Box:
            set("uBox", {outline.coreHalfWidth, outline.coreHalfHeight, outline.radius, outline.sign});
            break;
        case WindowOutline::Form::Star:
            set("uBox", {outline.side.x, outline.side.y, outline.sideLength, outline.sign});
            for (std::size_t index = 0; index < outline.mirrors.size(); ++index) {
                vector("uMirrors0")[2 * index] = outline.mirrors[index].x;
                vector("uMirrors0")[2 * index + 1] = outline.mirrors[index].y;
            }
            break;
        case WindowOutline::Form::Mask: {
            // The field's edges are the middles of its outermost texels.
            const Size texels = mask->texture.size();
            set("uBox",
                {outline.halfWidth, outline.halfHeight, outline.mask->margin * outline.maskScale, outline.sign});
            set("uMaskMap", {(0.5 - 0.5 / texels.width) / outline.halfWidth,
                             (0.5 / texels.height - 0.5) / outline.halfHeight, outline.maskScale, form});
        }
    }
}

void PortalUniforms::setLight(const FramePlan& plan, const Portal& portal, const PortalShape& shape) {
    const EdgeLight& light = shape.light;
    const double fromPictures = portal.values["glow_auto"];
    const Color own = graded(portal.values.color("glow_color"), withoutBrightness(portal.grade()));
    const auto inverse = [](double length) { return length > 0 ? 1 / length : 0; };
    set("uGlowShape", {shape.edgeMiddle() + shape.wobble / 2, inverse(light.width * light.width),
                       inverse(light.reach * light.reach), fromPictures});
    set("uGlowGains", {light.lineGain, light.haloGain, light.whiteGain, light.spillGain});
    set("uGlowColor", {own.r * (1 - fromPictures), own.g * (1 - fromPictures), own.b * (1 - fromPictures)});
    // Over a clear background, alpha has to be as large as every colour, or a file could not hold the light.
    set("uShadow", {light.shadow, inverse(light.shadowReach), 1 - plan.background.a / 2});
}

void PortalUniforms::setPicture(std::size_t slot, const Portal& portal, const PortalShape& shape,
                                const PortalTextures::Share& share) {
    const std::size_t later = 3 * slot;
    const double aspect = portal.values["aspect"];
    const double height = pictureHeight(portal, share);
    const double width = height * share.picture->aspect;
    const Point centre{portal.values["pan_x"] * aspect, portal.values["pan_y"]};
    const double rowsUp = share.picture->isBottomUp ? 1 / height : -1 / height;
    set("uCrop0", {1 / width, rowsUp, 0.5 - centre.x / width, 0.5 - centre.y * rowsUp}, later);

    const double slope = 1 / shape.clipWidth();
    constexpr double kEverywhere = 1e30;
    set("uClip0", {0, 0, kEverywhere, kEverywhere}, later);
    if (endsAtItsEdge(portal, share)) {
        // Without a window, it is also cropped to the layer's aspect.
        const Range across = shape.hasWindow ? Range{-kEverywhere, kEverywhere} : Range{-aspect, aspect};
        const Range up = shape.hasWindow ? across : Range{-1, 1};
        const Point low{across.clamp(centre.x - width / 2), up.clamp(centre.y - height / 2)};
        const Point high{across.clamp(centre.x + width / 2), up.clamp(centre.y + height / 2)};
        const auto peak = [slope](double size) { return size > 0 ? size / 2 * slope + 0.5 : 0; };
        set("uClip0", {(low.x + high.x) / 2, (low.y + high.y) / 2, peak(high.x - low.x), peak(high.y - low.y)}, later);
    }

    const Color tint = share.tintIn(portal);
    const double weight = share.weight * tint.a;
    set("uTint0", {tint.r * weight, tint.g * weight, tint.b * weight, weight}, later);
}

}  // namespace pvj
