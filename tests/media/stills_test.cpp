#include "media/stills/stills.hpp"

#include <vips/vips.h>

#include "support/rig.hpp"

namespace pvj::test {
namespace {

using Rgba = std::array<int, 4>;
constexpr Rgba kBrick{200, 60, 30, 255};

/// 64x32: the left half brick red, the right half `right`.
Image halves(Rgba right) {
    Image image{{64, 32}, {}};
    for (std::size_t pixel = 0; pixel < image.size.area(); ++pixel) {
        for (const int channel : pixel % 64 < 32 ? kBrick : right)
            image.pixels.push_back(static_cast<std::uint8_t>(channel));
    }
    return image;
}

/// Saves the brick and blue picture after `change`.
template <typename Change>
std::string convert(const Folder& folder, const std::string& name, Change change) {
    savePng(halves({0, 0, 255, 255}), folder.path / "plain.png");
    VipsImage* plain = vips_image_new_from_file((folder.path / "plain.png").c_str(), nullptr);
    VipsImage* changed = nullptr;
    REQUIRE(change(plain, &changed) == 0);
    REQUIRE(vips_image_write_to_file(changed, (folder.path / name).c_str(), nullptr) == 0);
    g_object_unref(changed);
    g_object_unref(plain);
    return folder.path / name;
}

Picture decode(const Path& file, std::size_t maxPixels = 1 << 20) {
    return StillProvider().decode({.name = file}, maxPixels);
}

int unchanged(VipsImage* in, VipsImage** out) {
    return vips_copy(in, out, nullptr);
}

int errorAt(const Image& image, int x, int y, Rgba expected) {
    int worst = 0;
    for (int channel = 0; channel < 4; ++channel)
        worst = std::max(worst, std::abs(image.pixels[(y * image.size.width + x) * 4 + channel] - expected[channel]));
    return worst;
}

}  // namespace

TEST_CASE("every format and colour space comes out as sRGB") {
    const Folder folder;
    const auto error = [](const std::string& file) { return errorAt(decode(file).levels[0], 8, 8, kBrick); };
    for (const char* name : {"a.jpg", "a.png", "a.webp", "a.tif", "a.avif", "a.heic"})
        CHECK_MESSAGE(error(convert(folder, name, unchanged)) <= 5, name);
    CHECK(error(convert(folder, "p3.jpg", [](VipsImage* in, VipsImage** out) {
              return vips_icc_transform(in, out, "p3", "input_profile", "srgb", nullptr);
          })) <= 3);
    // Inks cannot print brick red, so this one is paler.
    const std::string cmyk = convert(folder, "cmyk.jpg", [](VipsImage* in, VipsImage** out) {
        VipsImage* pale = nullptr;
        vips_linear1(in, &pale, 0.4, 80, "uchar", TRUE, nullptr);
        const int status = vips_icc_transform(pale, out, "cmyk", "input_profile", "srgb", nullptr);
        g_object_unref(pale);
        return status;
    });
    CHECK(errorAt(decode(cmyk).levels[0], 8, 8, {160, 104, 92, 255}) <= 8);
    CHECK(error(convert(folder, "deep.png", [](VipsImage* in, VipsImage** out) {
              return vips_colourspace(in, out, VIPS_INTERPRETATION_RGB16, nullptr);
          })) <= 1);

    const std::string grey = convert(folder, "grey.png", [](VipsImage* in, VipsImage** out) {
        return vips_colourspace(in, out, VIPS_INTERPRETATION_B_W, nullptr);
    });
    CHECK(errorAt(decode(grey).levels[0], 8, 8, {110, 110, 110, 255}) <= 4);
    std::filesystem::rename(folder.path / "a.png", folder.path / "100%d [shrink=2].png[page=1]");
    CHECK(error(folder.path / "100%d [shrink=2].png[page=1]") == 0);
}

TEST_CASE("a photo is turned upright and scaled down when huge") {
    const Folder folder;
    const std::string file = convert(folder, "turned.jpg", [](VipsImage* in, VipsImage** out) {
        const int status = vips_copy(in, out, nullptr);
        vips_image_set_int(*out, VIPS_META_ORIENTATION, 6);
        return status;
    });
    CHECK(StillProvider().probe(SourceSpec::fromPath(file)).aspect == 0.5);
    const Picture picture = decode(file, 512);
    CHECK(picture.levels[0].size == Size{16, 32});
    CHECK(picture.reduced);
    CHECK(errorAt(picture.levels[0], 8, 4, kBrick) <= 5);
}

TEST_CASE("what is transparent lends no colour to any mipmap") {
    const Folder folder;
    savePng(halves({0, 255, 0, 0}), folder.path / "cutout.png");
    for (const std::size_t pixels : {4096U, 300U}) {
        const Picture picture = decode(folder.path / "cutout.png", pixels);
        const int alpha = picture.levels.back().pixels[3];
        CHECK_FALSE(picture.opaque);
        CHECK(errorAt(picture.levels.back(), 0, 0, {200 * alpha / 255, 60 * alpha / 255, 30 * alpha / 255, alpha}) <=
              2);
    }
}

TEST_CASE("broken files are refused with a cause") {
    const Folder folder;
    const std::string photo = readFile(dataFolder() / "sets/pictures/moon.jpg", 1 << 24);
    for (const Path& file : {folder.write("half.jpg", photo.substr(0, photo.size() / 2)), folder.write("empty.png"),
                             folder.write("text.jpg", "hello"), folder.path / "missing.jpg", folder.path}) {
        CHECK_THROWS_AS(decode(file), Failure);
    }
}

}  // namespace pvj::test
