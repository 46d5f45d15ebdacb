// Times what a new video frame costs the show's thread and the GPU. It needs no FFmpeg, so it runs on a bare machine.
// Usage: portalvj-video-upload WxH [HAP_FRAME [EXPECTED_RGBA]]
// Without a frame of Hap, it uploads 8-bit YUV 4:2:0. docs/performance.md says how to make the two files.
#include <fmt/core.h>

#include "base/files.hpp"
#include "base/text.hpp"
#include "base/time.hpp"
#include "media/clips/hap_frame.hpp"
#include "offline/headless_context.hpp"
#include "render/textures/frame_converter.hpp"

namespace pvj {
namespace {

constexpr int kTimedFrames = 120;

std::vector<std::uint8_t> bytesOfFile(const char* path) {
    const std::string bytes = readFile(path, std::size_t{1} << 30U);
    return {bytes.begin(), bytes.end()};
}

VideoFrame yuvFrame(Size size, const std::vector<std::uint8_t>& samples) {
    VideoFrame frame{.size = size, .layout = VideoFrame::Layout::Yuv};
    const Size half{size.width / 2, size.height / 2};
    for (const Size plane : {size, half, half}) {
        frame.planes.push_back({.data = samples.data() + frame.byteCount(),
                                .format = PlaneFormat::Gray8,
                                .size = plane,
                                .stride = static_cast<std::size_t>(plane.width)});
    }
    return frame;
}

/// The expected pixels have straight alpha, and the texture's are premultiplied.
void compare(const gl::Texture& picture, const std::vector<std::uint8_t>& expected) {
    std::vector<std::uint8_t> pixels(picture.size().area() * 4);
    picture.bind(0);
    glGetTexImage(GL_TEXTURE_2D, 0, GL_RGBA, GL_UNSIGNED_BYTE, pixels.data());
    long worst = 0;
    std::size_t overThree = 0;
    for (std::size_t at = 0; at < pixels.size(); ++at) {
        const double alpha = at % 4 == 3 ? 1 : expected.at(at / 4 * 4 + 3) / 255.0;
        const long error = std::abs(pixels[at] - std::lround(expected.at(at) * alpha));
        worst = std::max(worst, error);
        overThree += error > 3 ? 1 : 0;
    }
    fmt::print("largest difference {}; {} of {} values differ by more than 3\n", worst, overThree, pixels.size());
}

void timeUploads(const VideoFrame& frame, const gl::Texture& picture) {
    Log log;
    ProgramCache programs(log);
    const FrameConverter converter(programs, FrameConverter::Scale::Same);
    PlaneTextures planes;
    std::vector<double> issued;
    std::vector<double> finished;
    for (int number = 0; number < kTimedFrames; ++number) {
        const double start = steadySeconds();
        converter.convert(frame, kBt601Weights, planes, picture);
        issued.push_back(1000 * (steadySeconds() - start));
        glFinish();
        finished.push_back(1000 * (steadySeconds() - start));
    }
    std::ranges::sort(issued);
    std::ranges::sort(finished);
    fmt::print("median {:.2f} ms on the show's thread, {:.2f} ms until the GPU is done\n", issued[kTimedFrames / 2],
               finished[kTimedFrames / 2]);
}

}  // namespace
}  // namespace pvj

int main(int argc, char** argv) try {
    const std::optional<pvj::Size> size = argc > 1 ? pvj::parseSize(argv[1]) : std::nullopt;
    if (!size) return 2;
    const pvj::HeadlessContext context;
    std::vector<std::uint8_t> room(pvj::hapRoom(*size), 128);
    const pvj::VideoFrame frame =
        argc > 2 ? pvj::unpackHap(pvj::bytesOfFile(argv[2]), *size, room) : pvj::yuvFrame(*size, room);
    const pvj::gl::Texture picture = pvj::FrameConverter::makeTexture(*size);
    pvj::timeUploads(frame, picture);
    if (argc > 3) pvj::compare(picture, pvj::bytesOfFile(argv[3]));
} catch (const std::exception& error) {
    std::puts(error.what());
    return 1;
}
