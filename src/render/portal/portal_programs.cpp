#include "render/portal/portal_programs.hpp"

#include <fmt/core.h>

#include "gl/driver.hpp"
#include "render/portal/noise_table.hpp"
#include "render/portal/portal_constants.hpp"
#include "render/portal/portal_uniforms.hpp"

namespace pvj {
namespace {

using Pictures = PortalVariant::Pictures;
using Behind = PortalVariant::Behind;
using Form = WindowOutline::Form;

/// Many needs share one program, which keeps the start short.
PortalVariant variantServing(PortalVariant needs) {
    // Tiles of plain picture have no edge and no noise.
    if (needs.content == TileContent::Picture)
        return {.content = needs.content, .pictures = needs.pictures, .behind = needs.behind};
    // Computed noise is needed for a few frames at most, so one program that can do everything is enough.
    if (needs.hasExactNoise)
        return {.pictures = Pictures::Mixed, .behind = needs.behind, .isStyled = true, .hasExactNoise = true};
    needs.isStyled = needs.isStyled || needs.outline != Form::Box;
    if (needs.isStyled) needs.pictures = std::max(needs.pictures, Pictures::Graded);
    if (needs.content == TileContent::Fog) needs.pictures = Pictures::Plain;
    return needs;
}

std::string variantInWords(const PortalVariant& variant) {
    constexpr std::array kContents{"", "fog", "rim", "picture"};
    constexpr std::array kPictures{"", ", graded", ", crossfaded"};
    constexpr std::array kBehind{"blended", "over the background", "over the scene"};
    return fmt::format("{}{}{}, {}", kContents.at(static_cast<std::size_t>(variant.content)),
                       variant.isStyled ? ", styled" : "", kPictures.at(static_cast<std::size_t>(variant.pictures)),
                       kBehind.at(static_cast<std::size_t>(variant.behind)));
}

ProgramSpec portalSpec(const PortalVariant& variant) {
    ProgramSpec spec{.vertex = "portal.vert",
                     .fragment = "portal.frag",
                     .samplers = {{"uNoise", portal_unit::kNoise},
                                  {"uScene", portal_unit::kScene},
                                  {"uMask", portal_unit::kMask},
                                  {"uPictureLights", portal_unit::kLights}},
                     .variant = variantInWords(variant)};
    for (int slot = 0; slot < static_cast<int>(kMaxMixedPictures); ++slot)
        spec.samplers[fmt::format("uPicture{}", slot)] = slot;
    const auto define = [&spec](const char* name, int value) {
        spec.defines += fmt::format("#define {} {}\n", name, value);
    };
    constexpr int kAnyOutline = 3;
    define("HAS_PICTURE", variant.content != TileContent::Fog ? 1 : 0);
    define("HAS_FOG", variant.content != TileContent::Picture ? 1 : 0);
    define("PICTURES", static_cast<int>(variant.pictures));
    define("STYLED", variant.isStyled ? 1 : 0);
    define("OUTLINE", variant.hasExactNoise ? kAnyOutline : static_cast<int>(variant.outline));
    define("EXACT_NOISE", variant.hasExactNoise ? 1 : 0);
    define("FOLDS", gl::pictureWrapping() == GL_MIRRORED_REPEAT ? 0 : 1);
    define("BEHIND", static_cast<int>(variant.behind));
    spec.defines += formula::shaderDefines() + NoiseTable::defines() + PortalUniforms::shaderDefines();
    return spec;
}

}  // namespace

PortalPrograms::PortalPrograms(ProgramCache& programs) {
    constexpr std::array kEdges{PortalVariant{}, PortalVariant{.isStyled = true}, PortalVariant{.outline = Form::Star},
                                PortalVariant{.outline = Form::Mask}, PortalVariant{.hasExactNoise = true}};
    for (PortalVariant needs : kEdges) {
        for (const TileContent content : {TileContent::Fog, TileContent::Rim, TileContent::Picture}) {
            for (const Pictures pictures : {Pictures::Plain, Pictures::Graded, Pictures::Mixed}) {
                for (const Behind behind : {Behind::Blended, Behind::Background, Behind::Scene}) {
                    needs.content = content;
                    needs.pictures = pictures;
                    needs.behind = behind;
                    const PortalVariant variant = variantServing(needs);
                    if (!programs_.contains(variant)) programs_[variant] = &programs.add(portalSpec(variant));
                }
            }
        }
    }
}

const CachedProgram& PortalPrograms::programFor(const PortalVariant& needs) const {
    return *programs_.at(variantServing(needs));
}

std::size_t PortalPrograms::picturesRead(const PortalVariant& needs) {
    const PortalVariant variant = variantServing(needs);
    if (variant.content == TileContent::Fog) return 0;
    return variant.pictures == Pictures::Mixed ? kMaxMixedPictures : 1;
}

}  // namespace pvj
