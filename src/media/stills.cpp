#include "media/stills.hpp"

#include <fmt/core.h>
#include <vips/vips.h>

#include <memory>
#include <mutex>

#include "base/diagnostics.hpp"
#include "base/text.hpp"

namespace pvj {
namespace {

constexpr double kLongestSide = 8192;

struct Unref {
    void operator()(void* object) const { g_object_unref(object); }
};
using VipsImagePointer = std::unique_ptr<VipsImage, Unref>;

void startVips() {
    static std::once_flag started;
    std::call_once(started, [] {
        if (VIPS_INIT("portalvj") != 0) throw Failure("libvips did not start");
        vips_cache_set_max(0);    // Its cache would hold memory and serve stale files.
        vips_concurrency_set(1);  // The engine's thread needs a core.
        vips_block_untrusted_set(TRUE);
        g_log_set_handler(
            "VIPS", G_LOG_LEVEL_MASK, [](const char*, GLogLevelFlags, const char*, void*) {}, nullptr);
    });
}

[[noreturn]] void throwVipsError() {
    const std::unique_ptr<char, decltype(&g_free)> text(vips_error_buffer_copy(), g_free);
    const std::vector<std::string> lines = split(text.get(), '\n');
    throw Failure(fmt::format("the picture is damaged ({})", lines.empty() ? "no details" : lines[0]));
}

/// Runs a libvips operation, given as a function of its output image.
template <typename Operation>
VipsImagePointer run(Operation operation) {
    VipsImage* result = nullptr;
    if (operation(&result) != 0) throwVipsError();
    return VipsImagePointer(result);
}

/// A source, unlike a file name, is not searched for [options].
struct OpenPicture {
    explicit OpenPicture(const std::string& path) {
        std::error_code error;
        if (!std::filesystem::is_regular_file(path, error)) throw Failure(error ? error.message() : "it is not a file");
        source.reset(vips_source_new_from_file(path.c_str()));
        if (!source || vips_foreign_find_load_source(source.get()) == nullptr) {
            vips_error_clear();
            throw Failure("it is not a picture in a known format, or cannot be read");
        }
        header.reset(vips_image_new_from_source(source.get(), "", nullptr));
        if (!header) throwVipsError();
        upright = {vips_image_get_width(header.get()), vips_image_get_height(header.get())};
        if (vips_image_get_orientation_swap(header.get())) std::swap(upright.width, upright.height);
        if (upright.area() > kMaxImagePixels) {
            throw Failure(fmt::format("{}x{} is over the limit of {} megapixels", upright.width, upright.height,
                                      kMaxImagePixels / 1'000'000));
        }
    }

    std::unique_ptr<VipsSource, Unref> source;
    VipsImagePointer header;
    Size upright;
};

Image toRgba(VipsImage* srgb) {
    std::size_t byteCount = 0;
    const std::unique_ptr<std::uint8_t, decltype(&g_free)> bytes(
        static_cast<std::uint8_t*>(vips_image_write_to_memory(srgb, &byteCount)), g_free);
    if (!bytes) throwVipsError();
    Image image{{vips_image_get_width(srgb), vips_image_get_height(srgb)}, {}};
    image.pixels.assign(image.size.area() * 4, 255);
    const auto bands = static_cast<std::size_t>(vips_image_get_bands(srgb));
    for (std::size_t pixel = 0; pixel < image.size.area(); ++pixel) {
        std::copy_n(bytes.get() + pixel * bands, std::min<std::size_t>(bands, 4), &image.pixels[pixel * 4]);
    }
    return image;
}

}  // namespace

StillProvider::StillProvider() {
    startVips();
}

double StillProvider::probe(const SourceSpec& source) const {
    return OpenPicture(source.name).upright.aspect();
}

Picture StillProvider::decode(const SourceSpec& source, std::size_t maxPixels) const {
    const OpenPicture file(source.name);
    const Size full = file.upright;
    const double shrink = std::min({1.0, std::sqrt(static_cast<double>(maxPixels) / static_cast<double>(full.area())),
                                    kLongestSide / std::max(full.width, full.height)});
    const auto side = [shrink](int length) { return std::max(1, static_cast<int>(std::lround(length * shrink))); };

    // Naming an export profile for a file that has none of its own would shift its colours.
    const bool hasProfile = vips_image_get_typeof(file.header.get(), VIPS_META_ICC_NAME) != 0;
    const VipsImagePointer small = run([&](VipsImage** out) {
        return vips_thumbnail_source(file.source.get(), out, side(full.width), "height", side(full.height), "size",
                                     VIPS_SIZE_DOWN, "option_string", "fail_on=truncated",
                                     hasProfile ? "export_profile" : nullptr, "srgb", nullptr);
    });
    const VipsImagePointer srgb =
        run([&](VipsImage** out) { return vips_colourspace(small.get(), out, VIPS_INTERPRETATION_sRGB, nullptr); });
    const VipsImagePointer bytes = run([&](VipsImage** out) { return vips_cast_uchar(srgb.get(), out, nullptr); });

    Picture picture = preparePicture(toRgba(bytes.get()));
    picture.aspect = full.aspect();
    picture.reduced = shrink < 1;
    return picture;
}

void savePng(const Image& image, const Path& file) {
    startVips();
    bool opaque = true;
    for (std::size_t at = 3; at < image.pixels.size(); at += 4) opaque = opaque && image.pixels[at] == 255;
    const VipsImagePointer whole(vips_image_new_from_memory(image.pixels.data(), image.pixels.size(), image.size.width,
                                                            image.size.height, 4, VIPS_FORMAT_UCHAR));
    const VipsImagePointer kept =
        run([&](VipsImage** out) { return vips_extract_band(whole.get(), out, 0, "n", opaque ? 3 : 4, nullptr); });
    void* bytes = nullptr;
    std::size_t byteCount = 0;
    if (vips_pngsave_buffer(kept.get(), &bytes, &byteCount, "compression", 3, nullptr) != 0) throwVipsError();
    const std::unique_ptr<void, decltype(&g_free)> owner(bytes, g_free);
    writeFileWhole(file, {static_cast<const char*>(bytes), byteCount});
}

}  // namespace pvj
