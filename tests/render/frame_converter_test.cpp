#include "render/textures/frame_converter.hpp"

#include <random>

#include "support/pixels.hpp"

namespace pvj::test {
namespace {

constexpr Size kConvertedSize{16, 8};
constexpr Size kConvertedChroma{8, 4};

VideoPlane planeOver(const std::vector<std::uint16_t>& samples, PlaneFormat format, Size size) {
    return {.data = reinterpret_cast<const std::uint8_t*>(samples.data()),
            .format = format,
            .size = size,
            .stride = samples.size() * sizeof(std::uint16_t) / static_cast<std::size_t>(size.height)};
}

}  // namespace

TEST_CASE("P010, as a graphics card gives it, makes the same picture as planes of 10 bits") {
    const HeadlessContext context;
    Log log(Log::Output::None);
    ProgramCache programs(log);
    const FrameConverter converter(programs, FrameConverter::Scale::Same);
    const auto converted = [&converter](const std::vector<VideoPlane>& planes, const ColorCoding& color) {
        const gl::Texture picture = FrameConverter::makeTexture(kConvertedSize);
        PlaneTextures scratch;
        converter.convert({.size = kConvertedSize, .layout = VideoFrame::Layout::Yuv, .planes = planes, .color = color},
                          kBt601Weights, scratch, picture);
        std::vector<std::uint8_t> pixels(4 * kConvertedSize.area());
        picture.bind(0);
        glGetTexImage(GL_TEXTURE_2D, 0, GL_RGBA, GL_UNSIGNED_BYTE, pixels.data());
        return pixels;
    };

    constexpr int kSpareBits = 6;
    std::mt19937 random(1);
    std::vector<std::uint16_t> luma, blue, red, raisedLuma, pairs;
    const auto addSample = [&random](std::vector<std::uint16_t>& planar, std::vector<std::uint16_t>& raised) {
        planar.push_back(static_cast<std::uint16_t>(random() % 1024));
        raised.push_back(static_cast<std::uint16_t>(planar.back() << kSpareBits));
    };
    while (luma.size() < kConvertedSize.area()) addSample(luma, raisedLuma);
    while (blue.size() < kConvertedChroma.area()) {
        addSample(blue, pairs);
        addSample(red, pairs);
    }

    for (const bool fullRange : {false, true}) {
        const auto expected = converted({planeOver(luma, PlaneFormat::Gray16, kConvertedSize),
                                         planeOver(blue, PlaneFormat::Gray16, kConvertedChroma),
                                         planeOver(red, PlaneFormat::Gray16, kConvertedChroma)},
                                        {.bits = 10, .fullRange = fullRange});
        const auto drawn = converted({planeOver(raisedLuma, PlaneFormat::Gray16, kConvertedSize),
                                      planeOver(pairs, PlaneFormat::Pair16, kConvertedChroma)},
                                     {.bits = 10, .spareLowBits = kSpareBits, .fullRange = fullRange});
        CHECK(std::set(expected.begin(), expected.end()).size() > 100);
        CHECK(drawn == expected);
    }
}

TEST_CASE("each frame keeps its own pixels, whether or not the GPU has finished with the one before") {
    const HeadlessContext context;
    Log log(Log::Output::None);
    ProgramCache programs(log);
    const FrameConverter converter(programs, FrameConverter::Scale::Same);
    PlaneTextures scratch;
    std::vector<gl::Texture> pictures;
    for (int index = 0; index < 12; ++index) {
        const Size size = index < 6 ? kConvertedChroma : kConvertedSize;
        const std::vector<std::uint8_t> grey(size.area(), static_cast<std::uint8_t>(20 * index));
        const VideoPlane plane{.data = grey.data(),
                               .format = PlaneFormat::Gray8,
                               .size = size,
                               .stride = static_cast<std::size_t>(size.width)};
        pictures.push_back(FrameConverter::makeTexture(size));
        converter.convert({.size = size, .layout = VideoFrame::Layout::Gray, .planes = {plane}}, kBt601Weights, scratch,
                          pictures.back());
        if (index % 3 == 0) glFinish();
    }
    for (std::size_t index = 0; index < pictures.size(); ++index) {
        std::vector<std::uint8_t> red(pictures[index].size().area());
        pictures[index].bind(0);
        glGetTexImage(GL_TEXTURE_2D, 0, GL_RED, GL_UNSIGNED_BYTE, red.data());
        CHECK(red == std::vector(red.size(), static_cast<std::uint8_t>(20 * index)));
    }
    CHECK(glGetError() == GL_NO_ERROR);
}

}  // namespace pvj::test
