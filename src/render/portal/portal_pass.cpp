#include "render/portal/portal_pass.hpp"

#include "gl/draw_profile.hpp"
#include "gl/driver.hpp"
#include "render/portal/blend_modes.hpp"

namespace pvj {
namespace {

constexpr TileCosts kGpuCosts{.rows = 27, .pixelsPerDraw = 20'000};
/// A crowd is mostly of small portals, which hide each other only in small tiles. Its draw calls are what counts, so
/// each portal gets one where it can, and all with the same program.
constexpr TileCosts kGpuCrowdCosts{.rows = 34, .pixelsPerDraw = 200'000, .marksFarthest = false};
/// Where the processor shades, shading is what counts.
constexpr TileCosts kSoftwareCosts{.rows = 68, .pixelsPerDraw = 1'000};

/// Whether the picture fills all that the portal can show of it.
bool fillsPortal(const Portal& portal, const PortalTextures::Share& share) {
    if (!share.picture->opaque || share.isText) return false;
    if (!endsAtItsEdge(portal, share)) return true;
    const LayerValues& values = portal.values;
    const double halfHeight = pictureHeight(portal, share) / 2;
    return values.shape() == WindowShape::None && halfHeight >= 1 + std::abs(values["pan_y"]) &&
           halfHeight * share.picture->aspect >= values["aspect"] * (1 + std::abs(values["pan_x"])) - 1e-9;
}

bool hidesWhatIsBehind(const Portal& portal, const PortalTextures& textures) {
    const auto fills = [&portal](const PortalTextures::Share& share) { return fillsPortal(portal, share); };
    return static_cast<Blend>(portal.values["blend"]) == Blend::Normal && portal.values["opacity"] >= 1 &&
           std::ranges::all_of(textures.shares(), fills);
}

PortalVariant::Pictures picturesNeeded(const Portal& portal, const PortalTextures& textures) {
    if (textures.count > 1) return PortalVariant::Pictures::Mixed;
    // The plain shader mirrors a picture only a few times.
    const bool isPlain = portal.grade() == Grade{} && portal.haze == 0 && portal.values["brightness_auto"] == 0 &&
                         portal.values["lift"] == 0 && portal.values["deepen"] == 0 && portal.values["zoom"] >= 1 &&
                         !endsAtItsEdge(portal, textures.slots[0]);
    return isPlain ? PortalVariant::Pictures::Plain : PortalVariant::Pictures::Graded;
}

Color scaledColor(const Color& color, double gain, double alpha) {
    return {color.r * gain, color.g * gain, color.b * gain, alpha};
}

}  // namespace

PortalPass::PortalPass(ProgramCache& programs)
    : noise_(programs), programs_(programs), focus_(programs), lights_(programs), isSoftware_(gl::isSoftware()) {
    // A GPU does this in a moment, and then no frame has to. In software it would take seconds.
    glBindVertexArray(noAttributes_.name());
    if (!isSoftware_) noise_.fillAll();
    glBindVertexArray(tileAttributes_.name());
    glEnableVertexAttribArray(0);
    glVertexAttribDivisor(0, 1);
}

void PortalPass::workAhead() {
    glBindVertexArray(noAttributes_.name());
    // A page takes about a millisecond in software.
    noise_.workAhead(16);
}

void PortalPass::addPortal(const TexturedPlan& frame, std::size_t index, const Raster& raster) {
    const Portal& portal = frame.plan.portals[index];
    const PortalTextures& textures = frame.textures[index];
    // Far below a pixel there is nothing to see, and the plane's coordinates would overflow.
    constexpr double kSmallest = 1e-5;
    if (portal.halfHeight < kSmallest || textures.count == 0) return;
    const PortalShape shape(portal, raster, textures.mask != nullptr ? textures.mask->outline.get() : nullptr);
    const std::optional<Box> drawn =
        planner_.add(visible_.size(), shape, hidesWhatIsBehind(portal, textures), noise_.bounds());
    if (!drawn) return;

    const bool hasNoise = !shape.hasWindow ||
                          (noise_.require(shape.wobbleMap.apply(*drawn)) && noise_.require(shape.fogMap.apply(*drawn)));
    visible_.push_back({.uniforms = PortalUniforms(frame.plan, portal, shape, textures, raster.pixels),
                        .needs = {.pictures = picturesNeeded(portal, textures),
                                  .isStyled = shape.isStyled,
                                  .outline = shape.outline.form,
                                  .hasExactNoise = !hasNoise},
                        .blend = static_cast<Blend>(portal.values["blend"]),
                        .mask = textures.mask});
    Visible& visible = visible_.back();
    if (shape.light.reach > 0 && portal.values["glow_auto"] > 0)
        visible.uniforms.setLightTexel(lights_.texelFor(textures));
    for (std::size_t slot = 0; slot < textures.count; ++slot) {
        const PortalTextures::Share& share = textures.slots[slot];
        const double texelsPerUnit = share.picture->texture.size().height / pictureHeight(portal, share);
        visible.pictures[slot] = focus_.choose(*share.picture, shape.blur * texelsPerUnit, shape.pixel * texelsPerUnit);
    }
    // A crossfade reads every slot. Spare ones repeat the last picture, with no weight.
    if (textures.count > 1 || !hasNoise)
        std::fill(visible.pictures.begin() + textures.count, visible.pictures.end(),
                  visible.pictures[textures.count - 1]);
}

void PortalPass::planTiles(const TexturedPlan& frame, PortalRange range, const Raster& raster, bool finished) {
    glBindVertexArray(noAttributes_.name());
    noise_.collectBounds();
    visible_.clear();
    lights_.beginFrame();
    const TileCosts gpuCosts = isCrowd(frame.plan) ? kGpuCrowdCosts : kGpuCosts;
    planner_.begin(raster.pixels, isSoftware_ ? kSoftwareCosts : gpuCosts);
    for (std::size_t index = range.end; index-- > range.first;) addPortal(frame, index, raster);
    planner_.finish(finished);
    lights_.draw();

    glBindVertexArray(tileAttributes_.name());
    glBindBuffer(GL_ARRAY_BUFFER, rects_.name());
    glBufferData(GL_ARRAY_BUFFER, static_cast<GLsizeiptr>(planner_.rects().size_bytes()), planner_.rects().data(),
                 GL_STREAM_DRAW);
    noise_.texture().bind(portal_unit::kNoise);
    lights_.texture().bind(portal_unit::kLights);
}

// Most looks fill every tile. Where much is bare, one clear of the whole target is quicker, and on many GPUs free.
void PortalPass::clearBareTiles(Size pixels, const Color& color) const {
    constexpr std::size_t kMostRects = 160;
    const std::span<const TileRect> rects = planner_.bareRects();
    if (rects.empty()) return;
    const gl::ProfiledDraw profiled("clearing");
    glClearColor(static_cast<float>(color.r), static_cast<float>(color.g), static_cast<float>(color.b),
                 static_cast<float>(color.a));
    const int side = planner_.tileSide();
    std::size_t barePixels = 0;
    for (const TileRect& rect : rects)
        barePixels += Size{(rect.right - rect.left) * side, (rect.top - rect.bottom) * side}.area();
    if (rects.size() > kMostRects || 2 * barePixels > pixels.area()) return glClear(GL_COLOR_BUFFER_BIT);

    glEnable(GL_SCISSOR_TEST);
    for (const TileRect& rect : rects) {
        glScissor(rect.left * side, rect.bottom * side, (rect.right - rect.left) * side,
                  (rect.top - rect.bottom) * side);
        glClear(GL_COLOR_BUFFER_BIT);
    }
    glDisable(GL_SCISSOR_TEST);
}

void PortalPass::draw(const TexturedPlan& frame, const gl::RenderTarget& scene, Size pixels, double aspect) {
    const Color& back = frame.plan.background;

    planTiles(frame, {0, frame.plan.firstOverlay()}, {.pixels = pixels, .aspect = aspect}, false);
    scene.bind();
    clearBareTiles(pixels, scaledColor(back, back.a, back.a));
    glViewport(0, 0, pixels.width, pixels.height);
    drawIntoScene();
    endBatches();
}

void PortalPass::drawOverlays(const TexturedPlan& frame, GLuint framebuffer, Size pixels, double level) {
    planTiles(frame, {frame.plan.firstOverlay(), frame.plan.portals.size()},
              {.pixels = pixels, .aspect = pixels.aspect()}, false);
    glBindFramebuffer(GL_FRAMEBUFFER, framebuffer);
    glViewport(0, 0, pixels.width, pixels.height);
    glEnable(GL_BLEND);
    for (const TileBatch& batch : planner_.batches()) {
        useBlendOverDimmed(visible_[batch.portal].blend, level);
        drawBatch(batch, PortalVariant::Behind::Blended, std::nullopt);
    }
    glDisable(GL_BLEND);
    endBatches();
}

void PortalPass::drawFinished(const TexturedPlan& frame, const gl::RenderTarget& scene, GLuint framebuffer) {
    const Size pixels = scene.size();
    const Color& back = frame.plan.background;
    planTiles(frame, {0, frame.plan.portals.size()}, {.pixels = pixels, .aspect = pixels.aspect()}, true);
    scene.bind();
    drawIntoScene();

    glBindFramebuffer(GL_FRAMEBUFFER, framebuffer);
    glViewport(0, 0, pixels.width, pixels.height);
    clearBareTiles(pixels, scaledColor(back, back.a * frame.plan.level, 1));
    scene.texture().bind(portal_unit::kScene);
    drawUnordered(true, frame.plan.level);
    endBatches();
}

void PortalPass::drawUnordered(bool nearest, double level) {
    // No two of these share a tile, so they can go in the order that changes the program least often.
    for (const bool farthest : {true, false}) {
        if (!nearest && !farthest) continue;
        const auto behind = farthest ? PortalVariant::Behind::Background : PortalVariant::Behind::Scene;
        for (const TileContent content : {TileContent::Rim, TileContent::Picture, TileContent::Fog}) {
            for (const TileBatch& batch : planner_.batches()) {
                if (batch.nearest == nearest && batch.farthest == farthest && batch.content == content)
                    drawBatch(batch, behind, nearest ? std::optional(level) : std::nullopt);
            }
        }
    }
}

void PortalPass::drawIntoScene() {
    drawUnordered(false, 1);
    glFlush();  // Gives the GPU something to do while the rest is issued.
    glEnable(GL_BLEND);
    std::optional<Blend> blend;
    for (const TileBatch& batch : planner_.batches()) {
        if (batch.farthest || batch.nearest) continue;
        const Blend wanted = visible_[batch.portal].blend;
        if (std::exchange(blend, wanted) != wanted) useBlend(wanted);
        drawBatch(batch, PortalVariant::Behind::Blended, std::nullopt);
    }
    glDisable(GL_BLEND);
}

void PortalPass::drawBatch(const TileBatch& batch, PortalVariant::Behind behind, std::optional<double> level) {
    Visible& portal = visible_[batch.portal];
    portal.needs.content = batch.content;
    portal.needs.behind = behind;
    const CachedProgram& cached = programs_.programFor(portal.needs);
    if (std::exchange(boundProgram_, &cached) != &cached) {
        cached->use();
        cached->set("uTileSize", {planner_.tileWidth(), planner_.tileHeight()});
    }
    portal.uniforms.setFinish(level);
    portal.uniforms.sendTo(cached.program);
    if (std::exchange(boundPictures_, &portal) != &portal) {
        for (unsigned slot = 0; slot < kMaxMixedPictures && portal.pictures[slot].texture != nullptr; ++slot)
            focus_.bind(slot, portal.pictures[slot]);
        if (portal.mask != nullptr) portal.mask->texture.bind(portal_unit::kMask);
    }

    // NOLINTNEXTLINE(performance-no-int-to-ptr): GL takes a buffer offset as a pointer
    const auto* firstRect = reinterpret_cast<const void*>(batch.first * sizeof(TileRect));
    glVertexAttribPointer(0, 4, GL_UNSIGNED_SHORT, GL_FALSE, 0, firstRect);
    cached.drawStrips(4, static_cast<int>(batch.count));
    // A driver may hold draws back until it has very many, and the GPU would stand idle meanwhile.
    constexpr int kDrawsAtOnce = 32;
    if (!isSoftware_ && ++drawsInRun_ % kDrawsAtOnce == 0) glFlush();
}

void PortalPass::endBatches() {
    drawsInRun_ = 0;
    boundProgram_ = nullptr;
    boundPictures_ = nullptr;
    PictureFocus::unbindSamplers();
}

}  // namespace pvj
