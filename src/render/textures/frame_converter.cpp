#include "render/textures/frame_converter.hpp"

#include <fmt/core.h>

#include <bit>

#include "gl/draw_profile.hpp"
#include "gl/driver.hpp"
#include "render/textures/video_color.hpp"

namespace pvj {
namespace {

constexpr int kAlphaUnit = 3;

ProgramSpec converterSpec(FrameConverter::Scale scale, bool inLight) {
    return {.fragment = "video.frag",
            .defines = fmt::format("#define TAPS {}\n#define IN_LIGHT {:d}\n",
                                   scale == FrameConverter::Scale::Shrinks ? 3 : 1, inLight),
            .samplers = {{"uPlane1", 1}, {"uPlane2", 2}, {"uAlphaPlane", kAlphaUnit}}};
}

void bindPlanes(const gl::Program& program, const VideoFrame& frame, const PlaneTextures& planes) {
    const std::size_t yuvPlanes = frame.hasChromaPairs() ? 2 : 3;
    const std::size_t colorPlanes = frame.layout == VideoFrame::Layout::Yuv ? yuvPlanes : 1;
    for (unsigned unit = 0; unit < kAlphaUnit; ++unit) planes[unit < colorPlanes ? unit : 0].bind(unit);
    planes[frame.planes.size() - 1].bind(kAlphaUnit);
    program.setInt("uLayout", static_cast<int>(frame.layout));
    program.setInt("uHasChromaPairs", frame.hasChromaPairs() ? 1 : 0);
    program.setInt("uIsPremultiplied", frame.isPremultiplied ? 1 : 0);
    program.setInt("uHasAlphaPlane", frame.planes.size() > colorPlanes ? 1 : 0);
}

void setGeometry(const gl::Program& program, const VideoFrame& frame, Size picture) {
    const double x = frame.orientation.mirrorsX ? -1 : 1;
    const double y = frame.orientation.mirrorsY ? -1 : 1;
    if (frame.orientation.swapsAxes) {
        program.set("uTurn", {0, x, y, 0});
    } else {
        program.set("uTurn", {x, 0, 0, y});
    }
    const Size stored = frame.planes.front().size;
    program.set("uOrigin", {frame.origin.x / stored.width, frame.origin.y / stored.height});
    program.set("uExtent", {static_cast<double>(frame.size.width) / stored.width,
                            static_cast<double>(frame.size.height) / stored.height});
    const Size full = frame.uprightSize();
    program.set("uFootprint", {1.0 / picture.width - 1.0 / full.width, 1.0 / picture.height - 1.0 / full.height});
}

}  // namespace

// Small pictures are made seldom, so their converters need no threads.
FrameConverter::FrameConverter(ProgramCache& programs, Scale scale)
    : plain_(programs.add(converterSpec(scale, false))),
      inLight_(programs.add(converterSpec(scale, true))),
      copier_(scale == Scale::Same ? ParallelCopier::usefulHelpers() : 0) {}

gl::Texture FrameConverter::makeTexture(Size size) {
    const auto levels = static_cast<int>(std::bit_width(static_cast<unsigned>(std::max(size.width, size.height))));
    return {size, GL_RGBA8, gl::pictureWrapping(), levels};
}

void FrameConverter::convert(const VideoFrame& frame, LumaWeights guess, PlaneTextures& planes,
                             const gl::Texture& picture) const {
    planes.upload(frame, copier_);
    const CachedProgram& cached = needsLinearLight(frame.color) ? inLight_ : plain_;
    cached->use();
    bindPlanes(cached.program, frame, planes);
    setGeometry(cached.program, frame, picture.size());
    setColorCoding(cached.program, frame.color, guess);
    drawInto(picture, cached);
    picture.bind(0);
    const gl::ProfiledDraw profiled("mipmaps");
    glGenerateMipmap(GL_TEXTURE_2D);
    // The GPU then works on this frame while the next clip's is copied. For a small frame that is not worth a flush.
    constexpr std::size_t kLeastFlushedBytes = std::size_t{2} << 20U;
    if (frame.byteCount() >= kLeastFlushedBytes) glFlush();
}

void FrameConverter::drawInto(const gl::Texture& picture, const CachedProgram& program) const {
    GLint framebufferBefore = 0;
    std::array<GLint, 4> viewportBefore{};
    glGetIntegerv(GL_DRAW_FRAMEBUFFER_BINDING, &framebufferBefore);
    glGetIntegerv(GL_VIEWPORT, viewportBefore.data());

    glBindFramebuffer(GL_DRAW_FRAMEBUFFER, framebuffer_.name());
    glFramebufferTexture2D(GL_DRAW_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D, picture.name(), 0);
    glViewport(0, 0, picture.size().width, picture.size().height);
    glBindVertexArray(noAttributes_.name());
    program.drawFullscreen();
    glFramebufferTexture2D(GL_DRAW_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D, 0, 0);

    glBindFramebuffer(GL_DRAW_FRAMEBUFFER, static_cast<GLuint>(framebufferBefore));
    glViewport(viewportBefore[0], viewportBefore[1], viewportBefore[2], viewportBefore[3]);
}

}  // namespace pvj
