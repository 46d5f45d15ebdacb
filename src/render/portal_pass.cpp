#include "render/portal_pass.hpp"

#include <fmt/core.h>

namespace pvj {
namespace {

constexpr unsigned kNoiseUnit = kMostMixedPictures;
constexpr std::size_t kLayerVectors = (kLayerOffsets.back() + 3) / 4;

/// Makes every row of the layer table a name in the shader.
std::string layerDefines() {
    const auto number = [](std::size_t at) { return fmt::format("uLayer[{}][{}]", at / 4, at % 4); };
    std::string text = fmt::format("uniform vec4 uLayer[{}];\n", kLayerVectors);
    for (std::size_t row = 0; row < kLayerTable.size(); ++row) {
        const std::size_t at = kLayerOffsets[row];
        const bool isColor = kLayerTable[row].kind == Kind::Color;
        text += fmt::format(
            "#define layer_{} {}\n", kLayerTable[row].name,
            isColor ? fmt::format("vec4({}, {}, {}, {})", number(at), number(at + 1), number(at + 2), number(at + 3))
                    : number(at));
    }
    return text;
}

Blend blendOf(const Portal& portal) {
    return static_cast<Blend>(portal.values["blend"]);
}

bool hidesWhatIsBehind(const Portal& portal, const PictureCache& pictures) {
    const auto shares = std::span(portal.pictures).first(portal.pictureCount);
    return blendOf(portal) == Blend::Normal && portal.values["opacity"] >= 1 &&
           std::ranges::all_of(shares, [&pictures](const PictureShare& share) { return pictures[share.id].opaque; });
}

void setShape(const gl::Program& program, const PortalShape& shape) {
    const auto setMap = [&program](std::string_view name, const NoiseMap& map) {
        const double width = noise::kTexels.width;
        const double height = noise::kTexels.height;
        program.set(name, {map.scale / width, map.scale / height, map.x / width, map.y / height});
    };
    setMap("uWobbleMap", shape.wobbleMap);
    setMap("uFogMap", shape.fogMap);
    program.setVec4s("uPlaneAxes", shape.axes);
    program.set("uPlaneOrigin", {shape.originX, shape.originY});
    program.set("uBox", {shape.coreHalfWidth, shape.coreHalfHeight, shape.radius, shape.sign});
    program.set("uBorder", {1 / shape.planeHalfWidth, 1 / shape.planeHalfHeight});
    const double pictureSlope = 1 / (shape.pictureEdge.high - shape.pictureEdge.low);
    const double fogSlope = 1 / (shape.fogEdge.high - shape.fogEdge.low);
    program.set("uRamps",
                {pictureSlope, -shape.pictureEdge.low * pictureSlope, fogSlope, -shape.fogEdge.low * fogSlope});
}

void setPictures(const gl::Program& program, const Portal& portal, const PictureCache& pictures, Size pixels) {
    std::array<float, 4 * kMostMixedPictures> covers{};
    for (std::size_t slot = 0; slot < (portal.pictureCount > 1 ? kMostMixedPictures : 1); ++slot) {
        const PictureTexture& picture = pictures[portal.pictures[std::min(slot, portal.pictureCount - 1)].id];
        picture.texture.bind(static_cast<unsigned>(slot));
        // Cropped to cover the portal. The picture faces the screen, so one mipmap level holds all over it.
        const double height = 2 * std::max(1.0, portal.values["aspect"] / picture.aspect);
        const double texelsPerPixel = picture.texture.size().height / (height * portal.halfHeight * pixels.height / 2);
        const std::array cover{1 / (height * picture.aspect), -1 / height, std::log2(texelsPerPixel),
                               portal.pictures[slot].weight};
        std::ranges::copy(cover, &covers[4 * slot]);
    }
    program.setVec4s("uCover", covers);
}

}  // namespace

void useBlend(Blend blend) {
    constexpr std::array<std::pair<GLenum, GLenum>, 4> kFactors{{{GL_ONE, GL_ONE_MINUS_SRC_ALPHA},
                                                                 {GL_ONE, GL_ONE},
                                                                 {GL_ONE, GL_ONE_MINUS_SRC_COLOR},
                                                                 {GL_DST_COLOR, GL_ONE_MINUS_SRC_ALPHA}}};
    const auto [source, destination] = kFactors[static_cast<std::size_t>(blend)];
    glBlendFuncSeparate(source, destination, GL_ONE, GL_ONE_MINUS_SRC_ALPHA);
}

PortalPass::PortalPass(const ShaderFiles& files) : noise_(files) {
    const std::string common = NoiseTable::defines() + layerDefines();
    for (const Cover cover : {Cover::Fog, Cover::Rim, Cover::Picture}) {
        for (const int options : {0, 1, 2, 3}) {
            const Variant variant{cover, (options & 1) != 0, (options & 2) != 0};
            if ((variant.mixed && cover == Cover::Fog) || (variant.exact && cover == Cover::Picture)) continue;
            const std::string defines = fmt::format(
                "#define HAS_PICTURE {:d}\n#define HAS_FOG {:d}\n#define PICTURES {}\n#define EXACT_NOISE {:d}\n{}",
                cover != Cover::Fog, cover != Cover::Picture, variant.mixed ? kMostMixedPictures : 1, variant.exact,
                common);
            const gl::Program& program =
                programs_.emplace(variant, buildProgram(files, "portal.vert", "portal.frag", defines)).first->second;
            program.use();
            program.setInt("uNoise", kNoiseUnit);
            for (int slot = 0; slot < static_cast<int>(kMostMixedPictures); ++slot)
                program.setInt(fmt::format("uPicture{}", slot), slot);
        }
    }
    glBindVertexArray(tileAttributes_.name());
    glEnableVertexAttribArray(0);
    glVertexAttribDivisor(0, 1);
}

void PortalPass::workAhead() {
    glBindVertexArray(noAttributes_.name());
    noise_.workAhead();
}

void PortalPass::planTiles(const FramePlan& plan, const PictureCache& pictures, Size pixels, double aspect) {
    glBindVertexArray(noAttributes_.name());
    noise_.collectBounds();
    shapes_.clear();
    for (const Portal& portal : plan.portals) shapes_.emplace_back(portal, aspect);
    planner_.begin(pixels);
    for (std::size_t index = plan.portals.size(); index-- > 0;) {
        // Far below a pixel there is nothing to see, and the plane's coordinates would overflow.
        constexpr double kSmallest = 1e-5;
        if (plan.portals[index].halfHeight < kSmallest) continue;
        const PortalShape& shape = shapes_[index];
        if (const auto drawn =
                planner_.add(index, shape, hidesWhatIsBehind(plan.portals[index], pictures), noise_.bounds())) {
            noise_.require(shape.wobbleMap.apply(*drawn));
            noise_.require(shape.fogMap.apply(*drawn));
        }
    }
}

void PortalPass::draw(const FramePlan& plan, const PictureCache& pictures, const gl::Target& scene, Size pixels,
                      double aspect) {
    planTiles(plan, pictures, pixels, aspect);

    scene.bind();
    glViewport(0, 0, pixels.width, pixels.height);
    const Color& back = plan.background;
    const std::array clear{static_cast<float>(back.r * back.a), static_cast<float>(back.g * back.a),
                           static_cast<float>(back.b * back.a), static_cast<float>(back.a)};
    glClearBufferfv(GL_COLOR, 0, clear.data());

    glBindVertexArray(tileAttributes_.name());
    glBindBuffer(GL_ARRAY_BUFFER, rects_.name());
    glBufferData(GL_ARRAY_BUFFER, static_cast<GLsizeiptr>(planner_.rects().size_bytes()), planner_.rects().data(),
                 GL_STREAM_DRAW);
    noise_.texture().bind(kNoiseUnit);
    glEnable(GL_BLEND);
    const std::span<const TileBatch> batches = planner_.batches();
    for (auto batch = batches.rbegin(); batch != batches.rend(); ++batch)
        drawBatch(*batch, plan.portals[batch->portal], pictures, pixels);
    glDisable(GL_BLEND);
}

void PortalPass::drawBatch(const TileBatch& batch, const Portal& portal, const PictureCache& pictures,
                           Size pixels) const {
    const PortalShape& shape = shapes_[batch.portal];
    const bool hasPicture = batch.cover != Cover::Fog;
    const gl::Program& program = programs_.at(
        {batch.cover, hasPicture && portal.pictureCount > 1, batch.cover != Cover::Picture && shape.needsExactNoise});
    program.use();
    program.set("uTileSize", {planner_.tileWidth(), planner_.tileHeight()});
    std::array<float, 4 * kLayerVectors> layer{};
    std::ranges::transform(portal.values.numbers, layer.begin(),
                           [](double value) { return static_cast<float>(std::clamp(value, -1e30, 1e30)); });
    program.setVec4s("uLayer", layer);
    setShape(program, shape);
    if (hasPicture) setPictures(program, portal, pictures, pixels);
    useBlend(blendOf(portal));

    // NOLINTNEXTLINE(performance-no-int-to-ptr): GL takes a buffer offset as a pointer
    glVertexAttribPointer(0, 4, GL_UNSIGNED_SHORT, GL_FALSE, 0,
                          reinterpret_cast<const void*>(batch.first * sizeof(TileRect)));
    glDrawArraysInstanced(GL_TRIANGLE_STRIP, 0, 4, static_cast<GLsizei>(batch.count));
}

}  // namespace pvj
