#include "render/portal/portal_pass.hpp"

#include <fmt/core.h>

#include "gl/driver.hpp"
#include "render/color_grade.hpp"
#include "render/portal/blend_modes.hpp"
#include "render/portal/portal_constants.hpp"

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

Blend blendOf(const Portal& portal) {
    return static_cast<Blend>(portal.values["blend"]);
}

bool containsPicture(const Portal& portal) {
    return static_cast<PictureFit>(portal.values["fit"]) == PictureFit::Contain;
}

bool hidesWhatIsBehind(const Portal& portal, const PortalTextures& textures) {
    const auto isOpaque = [](const PortalTextures::Share& share) { return share.picture->opaque; };
    return blendOf(portal) == Blend::Normal && portal.values["opacity"] >= 1 && !containsPicture(portal) &&
           std::ranges::all_of(textures.shares(), isOpaque);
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

void setPictures(const gl::Program& program, const Portal& portal, const PortalTextures& textures, Size pixels,
                 const gl::Sampler& magnifier) {
    std::array<float, 4 * kMaxMixedPictures> crops{};
    // A crossfade reads every slot. Spare ones repeat the last picture, with no weight.
    const std::size_t slotsRead = textures.count > 1 ? kMaxMixedPictures : 1;
    for (std::size_t slot = 0; slot < slotsRead; ++slot) {
        const PictureTexture& picture = *textures.slots[std::min(slot, textures.count - 1)].picture;
        picture.texture.bind(static_cast<unsigned>(slot));
        const double toFillWidth = portal.values["aspect"] / picture.aspect;
        const double height = 2 * (containsPicture(portal) ? std::min(1.0, toFillWidth) : std::max(1.0, toFillWidth));
        // The picture faces the screen, so it is enlarged everywhere or nowhere.
        const double pixelsPerUnit = portal.halfHeight * pixels.height / 2;
        const double texelsPerPixel = picture.texture.size().height / (height * pixelsPerUnit);
        if (slot < textures.count && texelsPerPixel <= 1) glBindSampler(static_cast<GLuint>(slot), magnifier.name());
        const std::array crop{1 / (height * picture.aspect), -1 / height, textures.slots[slot].weight, pixelsPerUnit};
        std::ranges::copy(crop, &crops[4 * slot]);
    }
    program.setVec4s("uCrop", crops);
}

void setLayerValues(const gl::Program& program, const Portal& portal) {
    std::array<float, 4 * kLayerVectors> layer{};
    std::ranges::transform(portal.values.numbers, layer.begin(),
                           [](double value) { return static_cast<float>(std::clamp(value, -1e30, 1e30)); });
    const Color fog = graded(portal.values.color("fog_color"), portal.grade());
    std::ranges::copy(std::array{fog.r, fog.g, fog.b}, &layer[kLayerOffsets[LayerKey("fog_color").index]]);
    program.setVec4s("uLayer", layer);
}

}  // namespace

ProgramSpec PortalPass::specFor(const Variant& variant) {
    ProgramSpec spec{.vertex = "portal.vert",
                     .fragment = "portal.frag",
                     .samplers = {{"uNoise", kNoiseUnit}, {"uScene", kSceneUnit}}};
    for (int slot = 0; slot < static_cast<int>(kMaxMixedPictures); ++slot)
        spec.samplers[fmt::format("uPicture{}", slot)] = slot;
    const auto define = [&spec](const char* name, int value) {
        spec.defines += fmt::format("#define {} {}\n", name, value);
    };
    define("HAS_PICTURE", variant.content != TileContent::Fog ? 1 : 0);
    define("HAS_FOG", variant.content != TileContent::Picture ? 1 : 0);
    define("PICTURES", static_cast<int>(variant.pictures));
    define("EXACT_NOISE", variant.exact ? 1 : 0);
    define("BEHIND", static_cast<int>(variant.behind));
    spec.defines += formula::shaderDefines() + NoiseTable::defines() + layerDefines();
    return spec;
}

void PortalPass::addVariants(TileContent content, ProgramCache& programs) {
    for (const Pictures pictures : {Pictures::Plain, Pictures::Graded, Pictures::Mixed}) {
        for (const bool exact : {false, true}) {
            // Fog shows no picture, and a plain picture has no noise.
            if (content == TileContent::Fog && pictures != Pictures::Plain) continue;
            if (content == TileContent::Picture && exact) continue;
            for (const Behind behind : {Behind::Blended, Behind::Background, Behind::Scene}) {
                const Variant variant{.content = content, .pictures = pictures, .exact = exact, .behind = behind};
                programs_[variant] = &programs.add(specFor(variant));
            }
        }
    }
}

PortalPass::PortalPass(ProgramCache& programs) : noise_(programs), isSoftware_(gl::isSoftware()) {
    for (const TileContent content : {TileContent::Fog, TileContent::Rim, TileContent::Picture})
        addVariants(content, programs);
    glSamplerParameteri(magnifier_.name(), GL_TEXTURE_MIN_FILTER, GL_LINEAR);
    glSamplerParameteri(magnifier_.name(), GL_TEXTURE_WRAP_S, GL_CLAMP_TO_EDGE);
    glSamplerParameteri(magnifier_.name(), GL_TEXTURE_WRAP_T, GL_CLAMP_TO_EDGE);
    glBindVertexArray(tileAttributes_.name());
    glEnableVertexAttribArray(0);
    glVertexAttribDivisor(0, 1);
}

void PortalPass::workAhead() {
    glBindVertexArray(noAttributes_.name());
    // A page takes about a millisecond in software.
    noise_.workAhead(isSoftware_ ? 16 : 128);
}

void PortalPass::planTiles(const TexturedPlan& frame, Size pixels, double aspect, bool finished) {
    const std::vector<Portal>& portals = frame.plan.portals;
    glBindVertexArray(noAttributes_.name());
    noise_.collectBounds();
    shapes_.clear();
    for (const Portal& portal : portals) shapes_.emplace_back(portal, aspect);
    // Small tiles save shading, and cost planning and draw calls. Where the processor shades, shading is what counts.
    planner_.begin(pixels, isSoftware_ ? 68 : 27);
    for (std::size_t index = portals.size(); index-- > 0;) {
        // Far below a pixel there is nothing to see, and the plane's coordinates would overflow.
        constexpr double kSmallest = 1e-5;
        if (portals[index].halfHeight < kSmallest || frame.textures[index].count == 0) continue;
        PortalShape& shape = shapes_[index];
        const bool isOpaque = hidesWhatIsBehind(portals[index], frame.textures[index]);
        const std::optional<Box> drawn = planner_.add(index, shape, isOpaque, noise_.bounds());
        if (!drawn) continue;
        const bool hasPages =
            noise_.require(shape.wobbleMap.apply(*drawn)) && noise_.require(shape.fogMap.apply(*drawn));
        if (!hasPages) shape.needsExactNoise = true;
    }
    planner_.finish(finished);
    glBindVertexArray(tileAttributes_.name());
    glBindBuffer(GL_ARRAY_BUFFER, rects_.name());
    glBufferData(GL_ARRAY_BUFFER, static_cast<GLsizeiptr>(planner_.rects().size_bytes()), planner_.rects().data(),
                 GL_STREAM_DRAW);
    noise_.texture().bind(kNoiseUnit);
}

void PortalPass::draw(const TexturedPlan& frame, const gl::RenderTarget& scene, Size pixels, double aspect) {
    planTiles(frame, pixels, aspect, false);
    scene.bind();
    glViewport(0, 0, pixels.width, pixels.height);
    const Color& back = frame.plan.background;
    clearTo(back, back.a, back.a);
    drawIntoScene(frame, pixels);
}

void PortalPass::drawFinished(const TexturedPlan& frame, const gl::RenderTarget& scene, GLuint framebuffer) {
    const Size pixels = scene.size();
    glBindFramebuffer(GL_FRAMEBUFFER, framebuffer);
    clearTo(frame.plan.background, frame.plan.background.a * frame.plan.level, 1);
    glFlush();  // The GPU clears while the tiles are planned.
    planTiles(frame, pixels, pixels.aspect(), true);
    scene.bind();
    drawIntoScene(frame, pixels);

    glBindFramebuffer(GL_FRAMEBUFFER, framebuffer);
    glViewport(0, 0, pixels.width, pixels.height);

    scene.texture().bind(kSceneUnit);
    drawUnordered(true, frame, pixels);
}

void PortalPass::drawUnordered(bool nearest, const TexturedPlan& frame, Size pixels) const {
    // No two of these share a tile, so they can go in the order that changes the program least often.
    for (const bool farthest : {true, false}) {
        if (!nearest && !farthest) continue;
        for (const TileContent content : {TileContent::Rim, TileContent::Picture, TileContent::Fog}) {
            for (const TileBatch& batch : planner_.batches()) {
                if (batch.nearest == nearest && batch.farthest == farthest && batch.content == content)
                    drawBatch(batch, frame, pixels);
            }
        }
    }
}

void PortalPass::drawIntoScene(const TexturedPlan& frame, Size pixels) const {
    drawUnordered(false, frame, pixels);
    glFlush();  // Gives the GPU something to do while the rest is issued.
    glEnable(GL_BLEND);
    for (const TileBatch& batch : planner_.batches()) {
        if (batch.farthest || batch.nearest) continue;
        useBlend(blendOf(frame.plan.portals[batch.portal]));
        drawBatch(batch, frame, pixels);
    }
    glDisable(GL_BLEND);
}

PortalPass::Variant PortalPass::variantFor(const TileBatch& batch, const TexturedPlan& frame) const {
    Variant variant{.content = batch.content,
                    .pictures = Pictures::Plain,
                    .exact = batch.content != TileContent::Picture && shapes_[batch.portal].needsExactNoise,
                    .behind = Behind::Blended};
    if (batch.nearest) variant.behind = Behind::Scene;
    if (batch.farthest) variant.behind = Behind::Background;
    if (batch.content == TileContent::Fog) return variant;
    const Portal& portal = frame.plan.portals[batch.portal];
    if (portal.grade() != Grade{} || containsPicture(portal)) variant.pictures = Pictures::Graded;
    if (frame.textures[batch.portal].count > 1) variant.pictures = Pictures::Mixed;
    return variant;
}

void PortalPass::drawBatch(const TileBatch& batch, const TexturedPlan& frame, Size pixels) const {
    const FramePlan& plan = frame.plan;
    const Portal& portal = plan.portals[batch.portal];
    const PortalTextures& textures = frame.textures[batch.portal];
    const bool hasPicture = batch.content != TileContent::Fog;
    const Variant variant = variantFor(batch, frame);
    const CachedProgram& cached = *programs_.at(variant);
    const gl::Program& program = cached.program;
    program.use();

    setLayerValues(program, portal);
    if (variant.pictures != Pictures::Plain) program.setMat3("uGrade", gradeMatrix(portal.grade()));
    setShape(program, shapes_[batch.portal], pixels);
    if (hasPicture) setPictures(program, portal, textures, pixels, magnifier_);
    const Color& back = plan.background;
    const BlendMode& blend = modeOf(blendOf(portal));
    program.set("uBackground", {back.r * back.a, back.g * back.a, back.b * back.a, back.a});
    program.set("uBlend", {blend.frontWeight, blend.coverWeight, blend.productWeight});
    program.set("uFinish", {batch.nearest ? plan.level : 1, batch.nearest ? 1.0 : 0.0});
    program.set("uTileSize", {planner_.tileWidth(), planner_.tileHeight()});

    // NOLINTNEXTLINE(performance-no-int-to-ptr): GL takes a buffer offset as a pointer
    const auto* firstRect = reinterpret_cast<const void*>(batch.first * sizeof(TileRect));
    glVertexAttribPointer(0, 4, GL_UNSIGNED_SHORT, GL_FALSE, 0, firstRect);
    cached.drawStrips(4, static_cast<int>(batch.count));
    for (GLuint slot = 0; hasPicture && slot < textures.count; ++slot) glBindSampler(slot, 0);
}

}  // namespace pvj
