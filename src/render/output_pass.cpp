#include "render/output_pass.hpp"

#include <fmt/core.h>

namespace pvj {
namespace {

std::string outputDefines(bool projected, bool testCard) {
    return fmt::format("#define PROJECTED {:d}\n#define TEST_CARD {:d}\n", projected, testCard);
}

}  // namespace

std::array<float, 9> byColumns(const Matrix3& rows) {
    std::array<float, 9> columns{};
    for (std::size_t at = 0; at < 9; ++at) columns[at] = static_cast<float>(rows[at % 3 * 3 + at / 3]);
    return columns;
}

void setProjectionUniforms(const gl::Program& program, const Projection& projection, double canvasAspect) {
    const std::array<double, 4>& edges = projection.softEdges;
    program.set("uSoftEdges", {edges[0], edges[1], edges[2], edges[3]});
    program.set("uTone", {1 / projection.gamma, projection.blackLevel});
    program.set("uAspect", {canvasAspect});
}

OutputPass::OutputPass(ProgramCache& programs, Log& log)
    : plain_(programs, "output.frag", outputDefines(false, false)),
      projected_(programs, "output.frag", outputDefines(true, false)),
      testCard_(programs.add(
          {.fragment = "output.frag", .defines = "#define BLOOM 0\n#define PALETTE 0\n" + outputDefines(true, true)})),
      limiter_(programs),
      limiterGuard_("the flash limiter", log) {}

GLuint OutputPass::begin(const Output& output) {
    destination_ = output.framebuffer;
    if (output.limitsFlashes) {
        limiterGuard_.run([&] { destination_ = limiter_.input(output.size); });
    } else {
        limiterGuard_.switchOn();
    }
    return destination_;
}

const CachedProgram& OutputPass::programFor(const Canvas& canvas, const Output& output) const {
    if (output.testCard) return testCard_;
    return (output.projection != Projection{} ? projected_ : plain_).programFor(canvas);
}

void OutputPass::project(const Canvas& canvas, double level, const Output& output) const {
    const Projection& projection = output.projection;
    const CachedProgram& cached = programFor(canvas, output);
    const gl::Program& program = cached.program;
    glBindFramebuffer(GL_FRAMEBUFFER, destination_);
    glViewport(0, 0, output.size.width, output.size.height);
    glBindVertexArray(noAttributes_.name());
    program.use();
    program.set("uLevel", {level});
    program.set("uLeastAlpha", {output.keepsAlpha ? 0.0 : 1.0});
    program.set("uPixel", {1.0 / output.size.width, 1.0 / output.size.height});
    program.setMat3("uToQuad", byColumns(projection.outputToQuad()));
    program.setMat3("uToCanvas", byColumns(projection.quadToCanvas(output.size)));
    setProjectionUniforms(program, projection, canvas.texture->size().aspect());
    canvas.bindFor(program);
    cached.drawFullscreen();
}

void OutputPass::end(const Output& output) {
    if (destination_ == output.framebuffer) return;
    glBindVertexArray(noAttributes_.name());
    limiterGuard_.run([&] { limiter_.limit(output.framebuffer, output.seconds); });
}

}  // namespace pvj
