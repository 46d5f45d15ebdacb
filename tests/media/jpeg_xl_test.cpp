#include <jxl/encode_cxx.h>
#include <lcms2.h>

#include "base/owned.hpp"
#include "media/clips/clip.hpp"
#include "media/inspection.hpp"
#include "media/source_registry.hpp"
#include "support/pixels.hpp"

namespace pvj::test {
namespace {

struct JpegXlFrame {
    std::array<std::uint8_t, 4> color;
    std::uint32_t hundredths;
};

struct JpegXlRecipe {
    std::vector<JpegXlFrame> frames;
    bool isLossless = true;
    JxlPrimaries primaries = JXL_PRIMARIES_SRGB;
    JxlTransferFunction curve = JXL_TRANSFER_FUNCTION_SRGB;
    std::vector<std::uint8_t> profile{};  ///< In place of those two.
};

/// An animation of flat 16x8 frames.
std::string encodedJpegXl(const JpegXlRecipe& recipe) {
    const JxlEncoderPtr encoder = JxlEncoderMake(nullptr);
    JxlBasicInfo info{};
    JxlEncoderInitBasicInfo(&info);
    info.xsize = 16;
    info.ysize = 8;
    info.alpha_bits = 8;
    info.num_extra_channels = 1;
    info.uses_original_profile = recipe.isLossless ? JXL_TRUE : JXL_FALSE;
    info.have_animation = JXL_TRUE;
    info.animation.tps_numerator = 100;
    info.animation.tps_denominator = 1;
    REQUIRE(JxlEncoderSetBasicInfo(encoder.get(), &info) == JXL_ENC_SUCCESS);
    JxlColorEncoding colors{};
    JxlColorEncodingSetToSRGB(&colors, JXL_FALSE);
    colors.primaries = recipe.primaries;
    colors.transfer_function = recipe.curve;
    REQUIRE((recipe.profile.empty() ? JxlEncoderSetColorEncoding(encoder.get(), &colors)
                                    : JxlEncoderSetICCProfile(encoder.get(), recipe.profile.data(),
                                                              recipe.profile.size())) == JXL_ENC_SUCCESS);
    JxlEncoderFrameSettings* settings = JxlEncoderFrameSettingsCreate(encoder.get(), nullptr);
    JxlEncoderSetFrameLossless(settings, info.uses_original_profile);
    for (const JpegXlFrame& frame : recipe.frames) {
        JxlFrameHeader header{};
        JxlEncoderInitFrameHeader(&header);
        header.duration = frame.hundredths;
        JxlEncoderSetFrameHeader(settings, &header);
        const std::vector pixels(std::size_t{16} * 8, frame.color);
        const JxlPixelFormat format{4, JXL_TYPE_UINT8, JXL_NATIVE_ENDIAN, 0};
        REQUIRE(JxlEncoderAddImageFrame(settings, &format, pixels.data(), 4 * pixels.size()) == JXL_ENC_SUCCESS);
    }
    JxlEncoderCloseInput(encoder.get());
    std::string bytes(std::size_t{1} << 16U, '\0');
    auto* next = reinterpret_cast<std::uint8_t*>(bytes.data());
    std::size_t room = bytes.size();
    REQUIRE(JxlEncoderProcessOutput(encoder.get(), &next, &room) == JXL_ENC_SUCCESS);
    return bytes.substr(0, bytes.size() - room);
}

std::array<int, 3> colorOfNextFrame(Clip& clip) {
    const std::shared_ptr<VideoFrame> frame = clip.next();
    REQUIRE(frame);
    return {frame->planes[0].data[0], frame->planes[0].data[1], frame->planes[0].data[2]};
}

/// An ICC profile of sRGB that says, in its tag `cicp`, that the pixels are BT.2020 in PQ.
std::vector<std::uint8_t> profileTaggedPq() {
    const Owned<void, cmsCloseProfile> profile(cmsCreate_sRGBProfile());
    const std::array<std::uint8_t, 12> tag{'c', 'i', 'c', 'p', 0, 0, 0, 0, 9, 16, 0, 1};
    cmsWriteRawTag(profile.get(), cmsSigcicpTag, tag.data(), tag.size());
    cmsUInt32Number size = 0;
    cmsSaveProfileToMem(profile.get(), nullptr, &size);
    std::vector<std::uint8_t> bytes(size);
    cmsSaveProfileToMem(profile.get(), bytes.data(), &size);
    return bytes;
}

}  // namespace

TEST_CASE("an animated JPEG XL plays its frames at their times, and seeks both ways") {
    const Folder folder;
    const std::string bytes =
        encodedJpegXl({.frames = {{{255, 0, 0, 255}, 10}, {{0, 255, 0, 128}, 30}, {{0, 0, 255, 255}, 10}}});
    const SourceSpec source{.name = folder.write("a.jxl", bytes)};
    CHECK(SourceRegistry().probe(source).duration == Approx(0.5));
    CHECK(SourceRegistry().decode(source, 1000).flaws.empty());

    const std::unique_ptr<Clip> clip = openClip(source, 1);
    CHECK(clip->next()->time == 0);
    const std::shared_ptr<VideoFrame> second = clip->next();
    CHECK(second->time == Approx(0.1));
    CHECK(second->planes[0].data[3] == 128);
    CHECK_FALSE(second->opaque);
    CHECK(clip->next()->time == Approx(0.4));
    CHECK(clip->next() == nullptr);
    for (const auto& [seconds, color] : std::vector<std::pair<double, std::array<int, 3>>>{
             {0.2, {0, 255, 0}}, {0, {255, 0, 0}}, {0.45, {0, 0, 255}}, {9, {0, 0, 255}}, {0.05, {255, 0, 0}}}) {
        clip->seek(seconds);
        CHECK(colorOfNextFrame(*clip) == color);
    }
    CHECK_THROWS_WITH(
        SourceRegistry().decode({.name = folder.write("cut.jxl", bytes.substr(0, bytes.size() / 2))}, 1000),
        "the animation is damaged or cut short");
}

TEST_CASE("a JPEG XL that holds its last frame is not taken for a damaged clip") {
    const Folder folder;
    JpegXlRecipe recipe{.frames = std::vector(8, JpegXlFrame{{255, 0, 0, 255}, 10})};
    recipe.frames.back().hundredths = 300;
    const Inspection inspection = inspect({.name = folder.write("a.jxl", encodedJpegXl(recipe))}, Thoroughness::Full);
    CHECK(inspection.moves);
    CHECK(inspection.flaws.empty());
}

TEST_CASE("an animated JPEG XL comes out as sRGB") {
    const Folder folder;
    const auto shown = [&folder](std::array<std::uint8_t, 4> color, JpegXlRecipe recipe) {
        recipe.frames = {{color, 10}, {color, 10}};
        const std::unique_ptr<Clip> clip = openClip({.name = folder.write("a.jxl", encodedJpegXl(recipe))}, 1);
        clip->next();
        clip->seek(0);
        return colorOfNextFrame(*clip);
    };
    for (const bool isLossless : {true, false}) {
        INFO(isLossless);
        JpegXlRecipe recipe{.frames = {}, .isLossless = isLossless};
        CHECK(isNear(shown({200, 60, 30, 255}, recipe), {200, 60, 30}, 3));
        recipe.primaries = JXL_PRIMARIES_P3;
        CHECK(isNear(shown({185, 71, 43, 255}, recipe), {200, 60, 30}, 4));
        // In PQ, 110 is 46 nits, which is 23% of white.
        recipe.primaries = JXL_PRIMARIES_2100;
        recipe.curve = JXL_TRANSFER_FUNCTION_PQ;
        CHECK(isNear(shown({110, 110, 110, 255}, recipe), {130, 130, 130}, 3));
    }
    CHECK(isNear(shown({110, 110, 110, 255}, {.frames = {}, .profile = profileTaggedPq()}), {130, 130, 130}, 3));
}

}  // namespace pvj::test
