#include "render/outputs/projector_pass.hpp"

#include <fmt/core.h>

#include "venue/outputs.hpp"

namespace pvj {
namespace {

constexpr int kMeshUnit = 1;
constexpr int kFlashGainUnit = 2;

ProgramSpec projectorProgram(bool blended, bool testCard) {
    return {.vertex = "projector.vert",
            .fragment = "projector.frag",
            .defines = fmt::format("#define BLENDED {:d}\n#define TEST_CARD {:d}\n", blended, testCard),
            .samplers = {{"uMesh", kMeshUnit}, {"uFlashGain", kFlashGainUnit}}};
}

/// The output's projection, with its crop as the canvas. A crop is written in rounded shares. If it is within a pixel
/// of the output's shape it fills the output, where fitting it would dim the outermost pixels.
Projection projectionOfCrop(const VenueOutput& output, Size size, Size canvas) {
    Projection projection = output.projection;
    const Size shown = projection.canvasSize(size);
    const Size crop{std::max(static_cast<int>(std::lround(output.crop.width * canvas.width)), 1),
                    std::max(static_cast<int>(std::lround(output.crop.height * canvas.height)), 1)};
    if (std::abs(crop.aspect() * shown.height - shown.width) < 1.5) projection.fit = Fit::Stretch;
    projection.canvas = crop;
    return projection;
}

/// Each level halves the canvas. Plain filtering is sharper, and good enough down to about two thirds.
double mipmapFor(const VenueOutput& output, Size size, Size canvas) {
    const Matrix3 toCrop = projectionOfCrop(output, size, canvas).quadToCanvas(size);
    const double across =
        std::hypot(toCrop[0] / size.width, toCrop[1] / size.height) * output.crop.width * canvas.width;
    const double down =
        std::hypot(toCrop[3] / size.width, toCrop[4] / size.height) * output.crop.height * canvas.height;
    return std::max(std::log2(std::max(across, down) / 1.5), 0.0);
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
/// that mirrors the one before it would keep its old ones. One of each stage therefore gets a value that it never has.
void useAfreshInThisContext(const gl::Program& program) {
    glUseProgram(0);
    program.use();
    program.set("uCrop", {0, 0, 0, 0});
    program.set("uLevel", {-1});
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

}  // namespace

ProjectorPass::ProjectorPass(ProgramCache& programs)
    : plain_(programs.add(projectorProgram(false, false))),
      blended_(programs.add(projectorProgram(true, false))),
      plainCard_(programs.add(projectorProgram(false, true))),
      blendedCard_(programs.add(projectorProgram(true, true))),
      tonedFlashes_(programs) {}

void ProjectorPass::useVenue(const Venue& venue) {
    outputs_ = outputsOf(venue);
    blends_ = edgeBlendsOf(venue);
    for (std::size_t index = 0; index < outputs_.size(); ++index) {
        const Mesh& mesh = outputs_[index].projection.mesh;
        if (index == meshes_.size()) meshes_.emplace_back(mesh);
        if (meshes_[index].mesh() != mesh) meshes_[index] = MeshTexture(mesh);
    }
}

void ProjectorPass::measureFlashes(const FinishedCanvas& canvas, const FinishedCanvas::Format& format) {
    std::vector<Tone> tones;
    if (format.limitsFlashes) {
        for (const VenueOutput& output : outputs_) tones.push_back(output.projection.tone());
    }
    tonedFlashes_.measure(canvas, tones, format.seconds);
}

bool ProjectorPass::needsMipmaps(std::size_t output, Size size, Size canvas) const {
    return mipmapFor(outputs_.at(output), size, canvas) > 0;
}

void ProjectorPass::draw(const FinishedCanvas& canvas, std::size_t output, Size size, bool testCard) const {
    const VenueOutput& settings = outputs_.at(output);
    const Size canvasSize = canvas.target().size();
    Projection projection = projectionOfCrop(settings, size, canvasSize);
    const bool isBlended = !blends_[output].parts.empty();
    if (isBlended) dropSoftEdgesInBlend(projection, size, blends_[output].parts.front());
    const CachedProgram& ofPicture = isBlended ? blended_ : plain_;
    const CachedProgram& ofCard = isBlended ? blendedCard_ : plainCard_;
    const CachedProgram& cached = testCard ? ofCard : ofPicture;

    const gl::Program& program = cached.program;
    useAfreshInThisContext(program);
    program.setMat3("uToOutput", byColumns(projection.quadToOutput()));
    program.setMat3("uToCrop", byColumns(projection.quadToCanvas(size)));
    program.set("uCrop", {settings.crop.left, settings.crop.top, settings.crop.width, settings.crop.height});
    program.set("uMipmap", {canvas.hasMipmaps() ? mipmapFor(settings, size, canvasSize) : 0});
    program.set("uLevel", {canvas.level()});
    const bool hasTone = projection.tone() != Tone{};
    const gl::Texture* flashGain = testCard ? nullptr : tonedFlashes_.gainOf(projection.tone());
    program.setInt("uLimitsFlashes", flashGain != nullptr ? 1 : 0);
    if (flashGain != nullptr) flashGain->bind(kFlashGainUnit);
    program.setInt("uAdjusts", hasTone || projection.softEdges != Projection{}.softEdges ? 1 : 0);
    setProjectionUniforms(program, projection, canvasSize.aspect());
    if (isBlended) setBlend(program, blends_[output]);

    constexpr std::array kBlack{0.0F, 0.0F, 0.0F, 1.0F};
    glViewport(0, 0, size.width, size.height);
    glClearBufferfv(GL_COLOR, 0, kBlack.data());
    const gl::Texture& mesh = meshes_[output].texture();
    mesh.bind(kMeshUnit);
    canvas.target().texture().bind(0);
    cached.drawStrips(2 * mesh.size().width, mesh.size().height - 1);
}

}  // namespace pvj
