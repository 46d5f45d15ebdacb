#include "render/outputs/projector_pass.hpp"

#include <fmt/core.h>

#include "render/textures/picture_cache.hpp"
#include "venue/outputs.hpp"

namespace pvj {
namespace {

constexpr int kMeshUnit = 1;
constexpr int kFlashGainUnit = 2;
constexpr int kMasksUnit = 3;
constexpr int kNameUnit = 4;

ProgramSpec projectorProgram(bool blended, bool testCard) {
    return {.vertex = "projector.vert",
            .fragment = "projector.frag",
            .defines = fmt::format("#define BLENDED {:d}\n#define TEST_CARD {:d}\n", blended, testCard),
            .samplers = {
                {"uMesh", kMeshUnit}, {"uFlashGain", kFlashGainUnit}, {"uMasks", kMasksUnit}, {"uName", kNameUnit}}};
}

/// The slice's projection, with its crop as the canvas. A crop is written in rounded shares. If it is within a pixel
/// of the output's shape it fills the output, where fitting it would dim the outermost pixels.
Projection projectionOfCrop(const Slice& slice, Size size, Size canvas) {
    Projection projection = slice.projection;
    const Size shown = projection.canvasSize(size);
    const Size crop{std::max(static_cast<int>(std::lround(slice.crop.width * canvas.width)), 1),
                    std::max(static_cast<int>(std::lround(slice.crop.height * canvas.height)), 1)};
    if (std::abs(crop.aspect() * shown.height - shown.width) < 1.5) projection.fit = Fit::Stretch;
    projection.canvas = crop;
    return projection;
}

/// Each level halves the canvas. Plain filtering is sharper, and good enough down to about two thirds.
double mipmapFor(const Projection& ofCrop, Size size) {
    const Matrix3 toCrop = ofCrop.quadToCanvas(size);
    const Size crop = ofCrop.canvasSize(size);
    const double across = std::hypot(toCrop[0] / size.width, toCrop[1] / size.height) * crop.width;
    const double down = std::hypot(toCrop[3] / size.width, toCrop[4] / size.height) * crop.height;
    return std::max(std::log2(std::max(across, down) / 1.5), 0.0);
}

void clearToBlack() {
    constexpr std::array kBlack{0.0F, 0.0F, 0.0F, 1.0F};
    glClearBufferfv(GL_COLOR, 0, kBlack.data());
}

/// A crop that ends on the canvas is cut off by its own smooth edge, and must not get a hard one as well.
double endOfCanvasFor(double endOfCrop) {
    constexpr double kRounding = 1e-3, kFarAway = 1e6;
    return endOfCrop > 1 + kRounding ? 1 : kFarAway;
}

/// Soft edges belong to the output's own sides, and a blend's ramps to the sides of its crop, which flips and a
/// rotation put elsewhere. A side that fades into a neighbour has all the softness that it can take.
void dropSoftEdgesInBlend(Projection& projection, Size size, const EdgeBlend::Part& own) {
    constexpr std::array<Point, 4> kMiddlesOfSides{{{0, 0.5}, {1, 0.5}, {0.5, 0}, {0.5, 1}}};
    const Matrix3 toCrop = projection.quadToCanvas(size);
    const auto& [left, right, top, bottom] = own.ramps;
    for (std::size_t side = 0; side < kMiddlesOfSides.size(); ++side) {
        const Point inCrop = transformed(toCrop, kMiddlesOfSides[side]);
        const bool isSideways = std::abs(inCrop.x - 0.5) > std::abs(inCrop.y - 0.5);
        const double sidewaysRamp = inCrop.x < 0.5 ? left : right;
        const double uprightRamp = inCrop.y < 0.5 ? top : bottom;
        if ((isSideways ? sidewaysRamp : uprightRamp) > 0) projection.softEdges[side] = 0;
    }
}

/// The outputs' contexts share one program. OpenGL promises a context the uniforms that another has set only once it
/// binds the program anew. Mesa sends a stage's uniforms only when this context has changed one of them, so an output
/// that mirrors the one before it would keep its old ones. Some of each stage therefore get a value that they never
/// have.
void useAfreshInThisContext(const gl::Program& program) {
    glUseProgram(0);
    program.use();
    program.set("uCrop", {0, 0, 0, 0});
    program.set("uMipmap", {-1});
    program.set("uLevel", {-1});
}

void setSlicePlace(const gl::Program& program, const Projection& projection, const Crop& crop, Size size) {
    program.setMat3("uToOutput", byColumns(projection.quadToOutput()));
    program.setMat3("uToCrop", byColumns(projection.quadToCanvas(size)));
    program.set("uCrop", {crop.left, crop.top, crop.width, crop.height});
}

void setBlend(const gl::Program& program, const EdgeBlend& blend) {
    // An edge that does not fade has a ramp far narrower than a pixel.
    constexpr double kNoFade = 1e-6;
    std::vector<float> edges, slopes;
    for (const auto& [crop, ramps] : blend.parts) {
        const std::array places{crop.left, crop.right(), crop.top, crop.bottom()};
        for (std::size_t side = 0; side < 4; ++side) {
            edges.push_back(static_cast<float>(places[side]));
            slopes.push_back(static_cast<float>(1 / std::max(ramps[side], kNoFade)));
        }
    }
    program.setInt("uParts", static_cast<int>(blend.parts.size()));
    program.setVec4s("uEdges", edges);
    program.setVec4s("uSlopes", slopes);
    program.set("uBlend", {blend.gamma, 1 / blend.gamma, std::pow(blend.black, blend.gamma), 1.0 * blend.mostCovering});
    const double green = blend.isMarkedGreen ? 1 : 0;
    program.set("uMark", {1 - green, green, 1 - green});
}

/// Neighbouring slices get hues that are far apart.
void setSliceMarks(const gl::Program& program, std::size_t index, Size upright, bool isNamed,
                   const PictureTexture* name) {
    constexpr double kGoldenShare = 0.381966;
    const Color color =
        toColor({.hue = wrap(0.08 + kGoldenShare * static_cast<double>(index), 1), .saturation = 0.8, .value = 1}, 1);
    program.set("uSliceColor", {color.r, color.g, color.b, isNamed ? 1.0 : 0.0});
    program.set("uSlicePixels", {1.0 * upright.width, 1.0 * upright.height});
    program.set("uNameAspect", {name != nullptr ? name->aspect : 0});
    if (name != nullptr) name->texture.bind(kNameUnit);
}

}  // namespace

ProjectorPass::ProjectorPass(ProgramCache& programs)
    : programs_(programs),
      plain_(programs.add(projectorProgram(false, false))),
      blended_(programs.add(projectorProgram(true, false))),
      plainCard_(programs.add(projectorProgram(false, true))),
      blendedCard_(programs.add(projectorProgram(true, true))),
      copy_(programs.add({.vertex = "slice_copy.vert", .fragment = "slice_copy.frag"})) {
    glSamplerParameteri(unfiltered_.name(), GL_TEXTURE_MIN_FILTER, GL_NEAREST);
    glSamplerParameteri(unfiltered_.name(), GL_TEXTURE_MAG_FILTER, GL_NEAREST);
    // This compiles its shader before the first frame.
    outputs_.push_back({.masks = MaskTexture(programs)});
}

ProjectorPass::DrawnSlice ProjectorPass::drawnSliceOf(const VenueOutput& output, const Slice& slice,
                                                      OutputSizes sizes) {
    const Slice shares = inShares(slice, sizes);
    // An output without slices fits the canvas to its whole window, and then pins that.
    const Size size = output.slices.empty() ? sizes.window : drawnSizeOf(shares, sizes);
    Projection projection = projectionOfCrop(shares, size, sizes.canvas);
    projection.gamma = output.projection.gamma;
    projection.blackLevel = output.projection.blackLevel;
    return {.name = slice.name,
            .crop = shares.crop,
            .projection = projection,
            .size = size,
            .mipmap = mipmapFor(projection, size),
            .isPixelForPixel = projection.fit == Fit::Stretch && isPixelForPixel(shares, sizes),
            .fillsWholePixels = projection.fit == Fit::Stretch && fillsWholePixels(shares, sizes)};
}

void ProjectorPass::useVenue(const Venue& venue, const std::vector<Size>& windows, Size canvas) {
    const std::vector<VenueOutput> outputs = outputsOf(venue);
    const std::vector<EdgeBlend> blends = edgeBlendsOf(venue);
    while (outputs_.size() > outputs.size()) outputs_.pop_back();
    while (outputs_.size() < outputs.size()) outputs_.push_back({.masks = MaskTexture(programs_)});
    glBindVertexArray(noAttributes_.name());
    for (std::size_t index = 0; index < outputs.size(); ++index) {
        DrawnOutput& drawn = outputs_[index];
        drawn.name = outputs[index].name;
        drawn.window = windows.at(index);
        drawn.blend = blends[index];
        drawn.masks.update(outputs[index].masks, drawn.window);
        drawn.slices.clear();
        for (const Slice& slice : slicesOf(outputs[index])) {
            const Mesh& mesh = slice.projection.mesh;
            const std::size_t place = drawn.slices.size();
            if (place == drawn.meshes.size()) drawn.meshes.emplace_back(mesh);
            if (drawn.meshes[place].mesh() != mesh) drawn.meshes[place] = MeshTexture(mesh);
            drawn.slices.push_back(drawnSliceOf(outputs[index], slice, {.canvas = canvas, .window = drawn.window}));
        }
        if (!drawn.blend.parts.empty())
            dropSoftEdgesInBlend(drawn.slices.front().projection, drawn.window, drawn.blend.parts.front());
    }
}

void ProjectorPass::requestNames(const Venue& venue, PictureLoader& loader) {
    for (const VenueOutput& output : venue.outputs) {
        for (const Slice& slice : output.slices)
            loader.request(SourceSpec::ofText(slice.name), PictureLoader::Need::Now);
    }
}

void ProjectorPass::takeNames(const PictureCache& pictures) {
    for (DrawnOutput& output : outputs_) {
        for (DrawnSlice& slice : output.slices) {
            slice.namePicture = slice.name.empty() ? nullptr : pictures.find(SourceSpec::ofText(slice.name));
            if (slice.namePicture != nullptr) slice.namePicture->updateMipmaps();
        }
    }
}

std::optional<std::size_t> ProjectorPass::outputNamed(const std::string& name) const {
    return indexNamed(outputs_, name);
}

bool ProjectorPass::needsMipmaps(std::size_t output) const {
    return std::ranges::any_of(outputs_.at(output).slices, [](const DrawnSlice& slice) { return slice.mipmap > 0; });
}

/// An LED wall may take only a corner of its signal. The audience sees that corner, and none of the black round it.
Crop ProjectorPass::litPartOf(const DrawnOutput& output) {
    PointList corners;
    for (const DrawnSlice& slice : output.slices) {
        for (const Point& corner : slice.projection.corners)
            corners.push_back({saturate(corner.x), saturate(corner.y)});
    }
    const Crop bounds = boundsOf(corners);
    return bounds.width > 0 && bounds.height > 0 ? bounds : Crop{};
}

void ProjectorPass::measureFlashes(const FinishedCanvas& canvas, const FinishedCanvas::Format& format) {
    // As many places as the limiter looks at.
    constexpr Size kMeasured{384, 384};
    glBindVertexArray(noAttributes_.name());
    for (DrawnOutput& output : outputs_) {
        if (!format.limitsFlashes) {
            output.limiter.reset();
            continue;
        }
        if (!output.limiter) output.limiter = std::make_unique<FlashLimiter>(programs_);
        gl::resized(measured_, kMeasured, GL_RGBA8).bind();
        drawView(canvas, output, {.size = kMeasured, .part = litPartOf(output), .isMeasured = true});
        output.limiter->measure(measured_->texture(), format.seconds);
    }
}

void ProjectorPass::draw(const FinishedCanvas& canvas, std::size_t output, Size size, bool testCard) const {
    const DrawnOutput& drawn = outputs_.at(output);
    const View view{.size = size, .testCard = testCard};
    if (isPlainCopy(drawn, view)) return copySlices(canvas, drawn);
    drawView(canvas, drawn, view);
}

bool ProjectorPass::isPlainCopy(const DrawnOutput& output, const View& view) {
    const auto isUnchanged = [](const DrawnSlice& slice) {
        const Projection& projection = slice.projection;
        const bool isOnCanvas = std::max(slice.crop.right(), slice.crop.bottom()) < 1 + Slice::kLeastSide;
        return slice.fillsWholePixels && isOnCanvas && projection.tone() == Tone{} &&
               projection.softEdges == Projection{}.softEdges;
    };
    const bool changesLight = output.limiter || output.masks.texture() != nullptr || !output.blend.parts.empty();
    return !view.testCard && view.size == output.window && !changesLight &&
           std::ranges::all_of(output.slices, isUnchanged);
}

bool ProjectorPass::slicesTileWindow(const DrawnOutput& output) {
    std::vector<PixelPlace> places;
    std::size_t area = 0;
    for (const DrawnSlice& slice : output.slices) {
        const PixelPlace place = PixelPlace::nearest(boundsOf(slice.projection.corners), output.window);
        const auto overlapsIt = [&place](const PixelPlace& other) {
            return other.left < place.right() && place.left < other.right() && other.top < place.bottom() &&
                   place.top < other.bottom();
        };
        if (place.right() > output.window.width || place.bottom() > output.window.height ||
            std::ranges::any_of(places, overlapsIt))
            return false;
        places.push_back(place);
        area += place.size().area();
    }
    return area == output.window.area();
}

void ProjectorPass::copySlices(const FinishedCanvas& canvas, const DrawnOutput& output) const {
    const gl::Program& program = copy_.program;
    useAfreshInThisContext(program);
    // On a card that is slow to fill pixels, clearing takes as long as copying.
    glViewport(0, 0, output.window.width, output.window.height);
    if (!slicesTileWindow(output)) clearToBlack();
    canvas.target().texture().bind(0);
    for (const DrawnSlice& slice : output.slices) {
        setSlicePlace(program, slice.projection, slice.crop, slice.size);
        program.set("uMipmap", {canvas.hasMipmaps() ? slice.mipmap : 0});
        glBindSampler(0, slice.isPixelForPixel ? unfiltered_.name() : 0);
        copy_.drawStrips(4, 1);
    }
    glBindSampler(0, 0);
}

void ProjectorPass::drawView(const FinishedCanvas& canvas, const DrawnOutput& output, const View& view) const {
    const bool isBlended = !output.blend.parts.empty();
    const CachedProgram& ofPicture = isBlended ? blended_ : plain_;
    const CachedProgram& ofCard = isBlended ? blendedCard_ : plainCard_;
    const CachedProgram& cached = view.testCard ? ofCard : ofPicture;
    const gl::Program& program = cached.program;
    useAfreshInThisContext(program);
    program.set("uView", {view.part.left, view.part.top, view.part.width, view.part.height});
    program.set("uLevel", {canvas.level()});
    const bool limitsFlashes = output.limiter && !view.testCard && !view.isMeasured;
    program.setInt("uLimitsFlashes", limitsFlashes ? 1 : 0);
    if (limitsFlashes) output.limiter->gain().bind(kFlashGainUnit);
    const gl::Texture* masks = output.masks.texture();
    program.setInt("uHasMasks", masks != nullptr ? 1 : 0);
    if (masks != nullptr) masks->bind(kMasksUnit);
    if (isBlended) setBlend(program, output.blend);
    canvas.target().texture().bind(0);

    glViewport(0, 0, view.size.width, view.size.height);
    clearToBlack();
    glColorMask(GL_TRUE, GL_TRUE, GL_TRUE, GL_FALSE);
    glBlendFunc(GL_ONE, GL_ONE_MINUS_SRC_ALPHA);
    for (std::size_t index = 0; index < output.slices.size(); ++index) {
        // The first slice lies on black, which needs no blending.
        if (index == 1) glEnable(GL_BLEND);
        const DrawnSlice& slice = output.slices[index];
        const Projection& projection = slice.projection;
        const Crop& crop = slice.crop;
        setSlicePlace(program, projection, crop, slice.size);
        program.set("uCanvasEnd", {endOfCanvasFor(crop.right()), endOfCanvasFor(crop.bottom())});
        program.set("uMipmap", {canvas.hasMipmaps() && !view.isMeasured ? slice.mipmap : 0});
        program.setInt("uIsPixelForPixel", slice.isPixelForPixel && view.size == output.window ? 1 : 0);
        const bool isSoft = projection.softEdges != Projection{}.softEdges;
        program.setInt("uAdjusts", projection.tone() != Tone{} || isSoft || limitsFlashes ? 1 : 0);
        setProjectionUniforms(program, projection, canvas.target().size().aspect());
        if (view.testCard)
            setSliceMarks(program, index, projection.beforeRotation(slice.size), !slice.name.empty(),
                          slice.namePicture);
        const gl::Texture& mesh = output.meshes[index].texture();
        mesh.bind(kMeshUnit);
        cached.drawStrips(2 * mesh.size().width, mesh.size().height - 1);
    }
    glDisable(GL_BLEND);
    glColorMask(GL_TRUE, GL_TRUE, GL_TRUE, GL_TRUE);
}

}  // namespace pvj
