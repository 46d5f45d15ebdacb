#include "render/portal/portal_pass.hpp"

#include <fmt/core.h>

#include "render/color_grade.hpp"

namespace pvj {
namespace {

constexpr unsigned kNoiseUnit = kMaxMixedPictures;
constexpr unsigned kSceneUnit = kNoiseUnit + 1;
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

/// Small tiles save shading, and cost planning and draw calls. Where the processor shades, shading is what counts.
int tileRows() {
    const std::string_view renderer = reinterpret_cast<const char*>(glGetString(GL_RENDERER));
    return renderer.starts_with("llvmpipe") ? 68 : 27;
}

Blend blendOf(const Portal& portal) {
    return static_cast<Blend>(portal.values["blend"]);
}

bool hidesWhatIsBehind(const Portal& portal, const PictureCache& pictures) {
    const auto shares = std::span(portal.pictures).first(portal.pictureCount);
    return blendOf(portal) == Blend::Normal && portal.values["opacity"] >= 1 &&
           std::ranges::all_of(shares, [&pictures](const PictureShare& share) { return pictures[share.id].opaque; });
}

void clearTo(const Color& color, double gain, double alpha) {
    glClearColor(static_cast<float>(color.r * gain), static_cast<float>(color.g * gain),
                 static_cast<float>(color.b * gain), static_cast<float>(alpha));
    glClear(GL_COLOR_BUFFER_BIT);
}

void setShape(const gl::Program& program, const PortalShape& shape, Size pixels) {
    const auto setMap = [&program](std::string_view name, const NoiseMap& map) {
        const double width = noise::kTexels.width;
        const double height = noise::kTexels.height;
        program.set(name, {map.scale / width, map.scale / height, map.x / width, map.y / height});
    };
    setMap("uWobbleMap", shape.wobbleMap);
    setMap("uFogMap", shape.fogMap);
    const std::array<float, 4>& axes = shape.axes;
    program.set("uPlaneAxes", {2.0 * axes[0] / pixels.width, 2.0 * axes[1] / pixels.width,
                               2.0 * axes[2] / pixels.height, 2.0 * axes[3] / pixels.height});
    program.set("uPlaneOrigin", {shape.originX - axes[0] - axes[2], shape.originY - axes[1] - axes[3]});
    program.set("uBox", {shape.coreHalfWidth, shape.coreHalfHeight, shape.radius, shape.sign});
    program.set("uBorder", {1 / shape.planeHalfWidth, 1 / shape.planeHalfHeight});
    const double pictureSlope = 1 / (shape.pictureEdge.high - shape.pictureEdge.low);
    const double fogSlope = 1 / (shape.fogEdge.high - shape.fogEdge.low);
    program.set("uRamps",
                {pictureSlope, -shape.pictureEdge.low * pictureSlope, fogSlope, -shape.fogEdge.low * fogSlope});
}

void setPictures(const gl::Program& program, const Portal& portal, const PictureCache& pictures, Size pixels,
                 const gl::Sampler& magnifier) {
    std::array<float, 4 * kMaxMixedPictures> crops{};
    for (std::size_t slot = 0; slot < (portal.pictureCount > 1 ? kMaxMixedPictures : 1); ++slot) {
        const PictureTexture& picture = pictures[portal.pictures[std::min(slot, portal.pictureCount - 1)].id];
        picture.texture.bind(static_cast<unsigned>(slot));
        // Cropped to cover the portal. The picture faces the screen, so it is enlarged everywhere or nowhere.
        const double height = 2 * std::max(1.0, portal.values["aspect"] / picture.aspect);
        const double texelsPerPixel = picture.texture.size().height / (height * portal.halfHeight * pixels.height / 2);
        if (slot < portal.pictureCount && texelsPerPixel <= 1)
            glBindSampler(static_cast<GLuint>(slot), magnifier.name());
        const std::array content{1 / (height * picture.aspect), -1 / height, portal.pictures[slot].weight, 0.0};
        std::ranges::copy(content, &crops[4 * slot]);
    }
    program.setVec4s("uCrop", crops);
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

PortalPass::PortalPass(const ShaderFiles& files) : noise_(files), tileRows_(tileRows()) {
    const std::string common = NoiseTable::defines() + layerDefines();
    for (const TileContent content : {TileContent::Fog, TileContent::Rim, TileContent::Picture}) {
        for (int options = 0; options < 18; ++options) {
            const Variant variant{content, static_cast<Pictures>(options % 3), options / 3 % 2 != 0,
                                  static_cast<Behind>(options / 6)};
            if ((variant.pictures != Pictures::Plain && content == TileContent::Fog) ||
                (variant.exact && content == TileContent::Picture))
                continue;
            const std::string defines = fmt::format(
                "#define HAS_PICTURE {:d}\n#define HAS_FOG {:d}\n#define PICTURES {}\n#define EXACT_NOISE "
                "{:d}\n#define BEHIND {}\n{}",
                content != TileContent::Fog, content != TileContent::Picture, options % 3, variant.exact, options / 6,
                common);
            const gl::Program& program =
                programs_.emplace(variant, buildProgram(files, "portal.vert", "portal.frag", defines)).first->second;
            program.use();
            program.setInt("uNoise", kNoiseUnit);
            program.setInt("uScene", kSceneUnit);
            for (int slot = 0; slot < static_cast<int>(kMaxMixedPictures); ++slot)
                program.setInt(fmt::format("uPicture{}", slot), slot);
        }
    }
    glSamplerParameteri(magnifier_.name(), GL_TEXTURE_MIN_FILTER, GL_LINEAR);
    glSamplerParameteri(magnifier_.name(), GL_TEXTURE_WRAP_S, GL_CLAMP_TO_EDGE);
    glSamplerParameteri(magnifier_.name(), GL_TEXTURE_WRAP_T, GL_CLAMP_TO_EDGE);
    glBindVertexArray(tileAttributes_.name());
    glEnableVertexAttribArray(0);
    glVertexAttribDivisor(0, 1);
}

void PortalPass::workAhead() {
    glBindVertexArray(noAttributes_.name());
    noise_.workAhead();
}

void PortalPass::planTiles(const FramePlan& plan, const PictureCache& pictures, Size pixels, double aspect,
                           bool finished) {
    glBindVertexArray(noAttributes_.name());
    noise_.collectBounds();
    shapes_.clear();
    for (const Portal& portal : plan.portals) shapes_.emplace_back(portal, aspect);
    planner_.begin(pixels, tileRows_);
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
    planner_.finish(finished);
    glBindVertexArray(tileAttributes_.name());
    glBindBuffer(GL_ARRAY_BUFFER, rects_.name());
    glBufferData(GL_ARRAY_BUFFER, static_cast<GLsizeiptr>(planner_.rects().size_bytes()), planner_.rects().data(),
                 GL_STREAM_DRAW);
    noise_.texture().bind(kNoiseUnit);
}

void PortalPass::draw(const FramePlan& plan, const PictureCache& pictures, const gl::RenderTarget& scene, Size pixels,
                      double aspect) {
    planTiles(plan, pictures, pixels, aspect, false);
    scene.bind();
    glViewport(0, 0, pixels.width, pixels.height);
    clearTo(plan.background, plan.background.a, plan.background.a);
    drawIntoScene(plan, pictures, pixels);
}

void PortalPass::drawFinished(const FramePlan& plan, const PictureCache& pictures, const gl::RenderTarget& scene,
                              GLuint framebuffer) {
    const Size pixels = scene.size();
    glBindFramebuffer(GL_FRAMEBUFFER, framebuffer);
    clearTo(plan.background, plan.background.a * plan.level, 1);
    glFlush();  // The GPU clears while the tiles are planned.
    planTiles(plan, pictures, pixels, pixels.aspect(), true);
    scene.bind();
    drawIntoScene(plan, pictures, pixels);

    glBindFramebuffer(GL_FRAMEBUFFER, framebuffer);
    glViewport(0, 0, pixels.width, pixels.height);

    scene.texture().bind(kSceneUnit);
    drawUnordered(true, plan, pictures, pixels);
}

void PortalPass::drawUnordered(bool nearest, const FramePlan& plan, const PictureCache& pictures, Size pixels) const {
    // No two of these share a tile, so they can go in the order that changes the program least often.
    for (const bool farthest : {true, false}) {
        for (const TileContent content : {TileContent::Rim, TileContent::Picture, TileContent::Fog}) {
            for (const TileBatch& batch : planner_.batches()) {
                if (batch.nearest == nearest && batch.farthest == farthest && batch.content == content &&
                    (nearest || farthest))
                    drawBatch(batch, plan, pictures, pixels);
            }
        }
    }
}

void PortalPass::drawIntoScene(const FramePlan& plan, const PictureCache& pictures, Size pixels) const {
    drawUnordered(false, plan, pictures, pixels);
    glFlush();  // Gives the GPU something to do while the rest is issued.
    glEnable(GL_BLEND);
    for (const TileBatch& batch : planner_.batches()) {
        if (batch.farthest || batch.nearest) continue;
        useBlend(blendOf(plan.portals[batch.portal]));
        drawBatch(batch, plan, pictures, pixels);
    }
    glDisable(GL_BLEND);
}

void PortalPass::drawBatch(const TileBatch& batch, const FramePlan& plan, const PictureCache& pictures,
                           Size pixels) const {
    const Portal& portal = plan.portals[batch.portal];
    const PortalShape& shape = shapes_[batch.portal];
    const Behind behind = batch.farthest ? Behind::Background : batch.nearest ? Behind::Scene : Behind::Blended;
    const bool hasPicture = batch.content != TileContent::Fog;
    const Grade grade = portal.grade();
    Pictures mode = Pictures::Plain;
    if (hasPicture && grade != Grade{}) mode = Pictures::Graded;
    if (hasPicture && portal.pictureCount > 1) mode = Pictures::Mixed;
    const gl::Program& program =
        programs_.at({batch.content, mode, batch.content != TileContent::Picture && shape.needsExactNoise, behind});
    program.use();

    std::array<float, 4 * kLayerVectors> layer{};
    std::ranges::transform(portal.values.numbers, layer.begin(),
                           [](double value) { return static_cast<float>(std::clamp(value, -1e30, 1e30)); });
    const Color fog = graded(portal.values.color("fog_color"), grade);
    std::ranges::copy(std::array{fog.r, fog.g, fog.b}, &layer[kLayerOffsets[LayerKey("fog_color").index]]);
    program.setVec4s("uLayer", layer);
    if (mode != Pictures::Plain) program.setMat3("uGrade", gradeMatrix(grade));
    setShape(program, shape, pixels);
    if (hasPicture) setPictures(program, portal, pictures, pixels, magnifier_);
    const Color& back = plan.background;
    const Blend blend = blendOf(portal);
    program.set("uBackground", {back.r * back.a, back.g * back.a, back.b * back.a, back.a});
    program.set("uBlend",
                {blend == Blend::Multiply ? 0.0 : 1.0, blend == Blend::Normal || blend == Blend::Multiply ? 1.0 : 0.0,
                 blend == Blend::Multiply ? 1.0
                 : blend == Blend::Screen ? -1.0
                                          : 0.0});
    program.set("uFinish", {batch.nearest ? plan.level : 1, batch.nearest ? 1.0 : 0.0});
    program.set("uTileSize", {planner_.tileWidth(), planner_.tileHeight()});

    // NOLINTNEXTLINE(performance-no-int-to-ptr): GL takes a buffer offset as a pointer
    const auto* firstRect = reinterpret_cast<const void*>(batch.first * sizeof(TileRect));
    glVertexAttribPointer(0, 4, GL_UNSIGNED_SHORT, GL_FALSE, 0, firstRect);
    glDrawArraysInstanced(GL_TRIANGLE_STRIP, 0, 4, static_cast<GLsizei>(batch.count));
    for (GLuint slot = 0; hasPicture && slot < portal.pictureCount; ++slot) glBindSampler(slot, 0);
}

}  // namespace pvj
