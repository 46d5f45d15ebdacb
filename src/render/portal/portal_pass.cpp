#include "render/portal/portal_pass.hpp"

#include "gl/draw_profile.hpp"
#include "gl/driver.hpp"
#include "render/portal/blend_modes.hpp"

namespace pvj {
namespace {

constexpr TileCosts kGpuCosts{.rows = 27, .largestSide = 64, .pixelsPerDraw = 20'000};
/// A crowd is mostly of small portals, which hide each other only in small tiles. Its draw calls are what counts, so
/// each portal gets one where it can, and all with the same program.
constexpr TileCosts kGpuCrowdCosts{.rows = 34, .pixelsPerDraw = 200'000, .marksFarthest = false};
/// Where the processor shades, shading is what counts.
constexpr TileCosts kSoftwareCosts{.rows = 68, .pixelsPerDraw = 1'000};

/// With many portals the processor sets the pace and not the GPU, so a draw call has to save more.
TileCosts gpuCostsOf(const FramePlan& plan) {
    if (PortalPass::isCrowd(plan)) return kGpuCrowdCosts;
    constexpr int kPixelsPerDrawAndPortal = 200;
    TileCosts costs = kGpuCosts;
    costs.pixelsPerDraw =
        std::max(costs.pixelsPerDraw, kPixelsPerDrawAndPortal * static_cast<int>(plan.portals.size()));
    return costs;
}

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

/// `clip` is in clip space.
float shareOfScreen(const Box& clip) {
    const auto share = [](float centre, float half) {
        return std::max(std::min(centre + half, 1.0F) - std::max(centre - half, -1.0F), 0.0F) / 2;
    };
    return share(clip.x, clip.halfWidth) * share(clip.y, clip.halfHeight);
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

// A GPU has nothing to do while the tiles are planned. So a frame with much to plan is divided into bands, and the GPU
// draws each band while the next is planned. The work of both grows with the area that the portals reach. A band costs
// draw calls of its own, so each must have enough pixels. A sparse frame stays whole, since many GPUs can clear a whole
// target for free.
int PortalPass::beginFrame(const TexturedPlan& frame, PortalRange range, const Raster& raster) {
    constexpr int kMostBands = 4;
    constexpr float kLeastPixelsOfBand = 2e6F;
    glBindVertexArray(noAttributes_.name());
    noise_.collectBounds();
    lights_.beginFrame();
    visible_.clear();
    candidates_.clear();
    float screensReached = 0;
    for (std::size_t index = range.end; index-- > range.first;) {
        const Portal& portal = frame.plan.portals[index];
        const PortalTextures& textures = frame.textures[index];
        // Far below a pixel there is nothing to see, and the plane's coordinates would overflow.
        constexpr double kSmallest = 1e-5;
        if (portal.halfHeight < kSmallest || textures.count == 0) continue;
        const MaskOutline* mask = textures.mask != nullptr ? textures.mask->outline.get() : nullptr;
        candidates_.push_back({.index = index,
                               .shape = PortalShape(portal, raster, mask),
                               .isOpaque = hidesWhatIsBehind(portal, textures)});
        screensReached += shareOfScreen(candidates_.back().shape.reach);
    }
    const float pixelsReached = screensReached * static_cast<float>(raster.pixels.area());
    return std::clamp(static_cast<int>(std::min(screensReached, pixelsReached / kLeastPixelsOfBand)), 1, kMostBands);
}

void PortalPass::addVisible(const TexturedPlan& frame, const Candidate& candidate, Size pixels) {
    const Portal& portal = frame.plan.portals[candidate.index];
    const PortalTextures& textures = frame.textures[candidate.index];
    const PortalShape& shape = candidate.shape;
    visible_.push_back({.uniforms = PortalUniforms(frame.plan, portal, shape, textures, pixels),
                        .needs = {.pictures = picturesNeeded(portal, textures),
                                  .isStyled = shape.isStyled,
                                  .outline = shape.outline.form},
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
    std::fill(visible.pictures.begin() + textures.count, visible.pictures.end(), visible.pictures[textures.count - 1]);
}

void PortalPass::planTiles(const TexturedPlan& frame, Size pixels, TileBand band, bool finished) {
    glBindVertexArray(noAttributes_.name());
    planner_.begin(pixels, isSoftware_ ? kSoftwareCosts : gpuCostsOf(frame.plan), band);
    for (Candidate& candidate : candidates_) {
        const PortalShape& shape = candidate.shape;
        const std::size_t place = candidate.place.value_or(visible_.size());
        const std::optional<Box> drawn = planner_.add(place, shape, candidate.isOpaque, noise_.bounds());
        if (!drawn) continue;
        if (!std::exchange(candidate.place, place)) addVisible(frame, candidate, pixels);
        const bool hasNoise = !shape.hasWindow || (noise_.require(shape.wobbleMap.apply(*drawn)) &&
                                                   noise_.require(shape.fogMap.apply(*drawn)));
        visible_[place].needs.hasExactNoise = !hasNoise;
    }
    planner_.finish(finished);
    lights_.draw();

    glBindVertexArray(tileAttributes_.name());
    glBindBuffer(GL_ARRAY_BUFFER, rects_.name());
    glBufferData(GL_ARRAY_BUFFER, static_cast<GLsizeiptr>(planner_.rects().size_bytes()), planner_.rects().data(),
                 GL_STREAM_DRAW);
    noise_.texture().bind(portal_unit::kNoise);
    lights_.texture().bind(portal_unit::kLights);
}

// Most looks fill every tile. Where much is bare, one clear of the whole band is quicker.
void PortalPass::clearBareTiles(Size pixels, const Color& color) const {
    constexpr std::size_t kMostRects = 160;
    std::span<const TileRect> rects = planner_.bareRects();
    if (rects.empty()) return;
    const gl::ProfiledDraw profiled("clearing");
    glClearColor(static_cast<float>(color.r), static_cast<float>(color.g), static_cast<float>(color.b),
                 static_cast<float>(color.a));
    const int side = planner_.tileSide();
    const TileRect band = planner_.band();
    int bareTiles = 0;
    for (const TileRect& rect : rects) bareTiles += rect.count();
    if (rects.size() > kMostRects || 2 * bareTiles > band.count()) {
        if (band.bottom == 0 && band.top * side >= pixels.height) return glClear(GL_COLOR_BUFFER_BIT);
        rects = std::span(&band, 1);
    }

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

    const int bands = beginFrame(frame, {0, frame.plan.firstOverlay()}, {.pixels = pixels, .aspect = aspect});
    for (int band = 0; band < bands; ++band) {
        planTiles(frame, pixels, {.index = band, .count = bands}, false);
        scene.bind();
        clearBareTiles(pixels, scaledColor(back, back.a, back.a));
        glViewport(0, 0, pixels.width, pixels.height);
        drawIntoScene();
        endBatches();
    }
}

void PortalPass::drawOverlays(const TexturedPlan& frame, GLuint framebuffer, Size pixels, double level) {
    // Overlays are few, and the GPU is still busy with what lies under them, so they need no bands.
    beginFrame(frame, {frame.plan.firstOverlay(), frame.plan.portals.size()},
               {.pixels = pixels, .aspect = pixels.aspect()});
    planTiles(frame, pixels, {}, false);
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
    const int bands = beginFrame(frame, {0, frame.plan.portals.size()}, {.pixels = pixels, .aspect = pixels.aspect()});
    for (int band = 0; band < bands; ++band) {
        planTiles(frame, pixels, {.index = band, .count = bands}, true);
        scene.bind();
        drawIntoScene();

        glBindFramebuffer(GL_FRAMEBUFFER, framebuffer);
        glViewport(0, 0, pixels.width, pixels.height);
        clearBareTiles(pixels, scaledColor(back, back.a * frame.plan.level, 1));
        scene.texture().bind(portal_unit::kScene);
        drawUnordered(true, frame.plan.level);
        endBatches();
    }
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

// Binding is about a quarter of what a draw costs the processor, so only what is read and has changed is bound.
void PortalPass::bindPictures(const Visible& portal) {
    const std::size_t slots = PortalPrograms::picturesRead(portal.needs);
    for (unsigned slot = 0; slot < slots; ++slot) {
        const PictureFocus::Choice& picture = portal.pictures[slot];
        if (std::exchange(boundPictures_[slot], picture) != picture) focus_.bind(slot, picture);
    }
    if (portal.mask != nullptr) portal.mask->texture.bind(portal_unit::kMask);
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
    bindPictures(portal);

    // NOLINTNEXTLINE(performance-no-int-to-ptr): GL takes a buffer offset as a pointer
    const auto* firstRect = reinterpret_cast<const void*>(batch.first * sizeof(TileRect));
    glVertexAttribPointer(0, 4, GL_UNSIGNED_SHORT, GL_FALSE, 0, firstRect);
    cached.drawStrips(4, static_cast<int>(batch.count));
}

void PortalPass::endBatches() {
    boundProgram_ = nullptr;
    boundPictures_ = {};
    PictureFocus::unbindSamplers();
    glFlush();
}

}  // namespace pvj
