#include "media/stills/vips.hpp"

#include <fmt/core.h>
#include <vips/vips.h>

#include <mutex>

#include "base/diagnostics.hpp"
#include "base/text.hpp"
#include "picture/color_mapper.hpp"

namespace pvj::vips {
namespace {

Image toRgba(VipsImage* srgb) {
    std::size_t byteCount = 0;
    const std::unique_ptr<std::uint8_t, decltype(&g_free)> bytes(
        static_cast<std::uint8_t*>(vips_image_write_to_memory(srgb, &byteCount)), g_free);
    if (!bytes) throwError();
    Image image{{vips_image_get_width(srgb), vips_image_get_height(srgb)}, {}};
    image.pixels.assign(image.size.area() * 4, 255);
    const auto bands = static_cast<std::size_t>(vips_image_get_bands(srgb));
    for (std::size_t pixel = 0; pixel < image.size.area(); ++pixel) {
        std::copy_n(bytes.get() + pixel * bands, std::min<std::size_t>(bands, 4), &image.pixels[pixel * 4]);
    }
    return image;
}

/// With 65535 as the top of the range.
ImagePointer in16Bits(VipsImage& image) {
    const VipsBandFormat format = vips_image_get_format(&image);
    const double top = vips_band_format_isfloat(format) != 0 ? 1 : format == VIPS_FORMAT_UCHAR ? 255 : 65535;
    const ImagePointer scaled =
        run([&](VipsImage** out) { return vips_linear1(&image, out, 65535 / top, 0, nullptr); });
    return run([&](VipsImage** out) { return vips_cast_ushort(scaled.get(), out, nullptr); });
}

struct Mapping {
    ImagePointer coded;
    ColorMapper mapper;
};

/// libvips calls it for each part of the image that it needs, on a thread of its own.
int mapRegion(VipsRegion* shown, void* input, void* /*codedImage*/, void* mapper, gboolean* /*stop*/) {
    auto* coded = static_cast<VipsRegion*>(input);
    const VipsRect& part = shown->valid;
    if (vips_region_prepare(coded, &part) != 0) return -1;
    for (int y = part.top; y < part.top + part.height; ++y) {
        static_cast<const ColorMapper*>(mapper)->map(
            reinterpret_cast<const std::uint16_t*>(VIPS_REGION_ADDR(coded, part.left, y)),
            vips_image_get_bands(coded->im), static_cast<std::size_t>(part.width),
            VIPS_REGION_ADDR(shown, part.left, y));
    }
    return 0;
}

}  // namespace

void Unref::operator()(void* object) const {
    g_object_unref(object);
}

void start() {
    static std::once_flag started;
    std::call_once(started, [] {
        if (VIPS_INIT("portalvj") != 0) throw Failure("libvips did not start");
        vips_cache_set_max(0);    // Its cache would hold memory and serve stale files.
        vips_concurrency_set(1);  // The engine's thread needs a core.
        vips_block_untrusted_set(TRUE);
        vips_operation_block_set("VipsForeignLoadJxl", FALSE);
        g_log_set_handler(
            "VIPS", G_LOG_LEVEL_MASK, [](const char*, GLogLevelFlags, const char*, void*) {}, nullptr);
    });
}

void throwError() {
    const std::unique_ptr<char, decltype(&g_free)> text(vips_error_buffer_copy(), g_free);
    std::vector<std::string> lines = split(text.get(), '\n');
    // libheif reads past the end of every file, and libvips notes that even when all is well.
    std::erase_if(lines, [](const std::string& line) { return line.empty() || containsName(line, "bad seek"); });
    throw Failure(fmt::format("the picture is damaged or cut short ({})", lines.empty() ? "no details" : lines.back()));
}

Size uprightSizeOf(VipsImage& image) {
    const Size size{vips_image_get_width(&image), vips_image_get_height(&image)};
    return vips_image_get_orientation_swap(&image) != 0 ? Size{size.height, size.width} : size;
}

Size sizeWithin(Size size, std::size_t maxPixels) {
    const double scale = std::min({std::sqrt(static_cast<double>(maxPixels) / static_cast<double>(size.area())),
                                   kLongestSide / std::max(size.width, size.height), 1.0});
    const auto side = [scale](int length) { return std::max(1, static_cast<int>(std::lround(length * scale))); };
    return {side(size.width), side(size.height)};
}

std::span<const std::uint8_t> profileOf(VipsImage& image) {
    const void* bytes = nullptr;
    std::size_t byteCount = 0;
    if (vips_image_get_typeof(&image, VIPS_META_ICC_NAME) != 0)
        vips_image_get_blob(&image, VIPS_META_ICC_NAME, &bytes, &byteCount);
    return {static_cast<const std::uint8_t*>(bytes), byteCount};
}

ImagePointer copyOfRgba(const std::uint8_t* pixels, Size size, std::size_t stride) {
    start();
    ImagePointer image(vips_image_new_memory());
    vips_image_init_fields(image.get(), size.width, size.height, 4, VIPS_FORMAT_UCHAR, VIPS_CODING_NONE,
                           VIPS_INTERPRETATION_sRGB, 1, 1);
    for (int row = 0; row < size.height; ++row, pixels += stride) {
        // libvips only reads the row, though it does not say so.
        if (vips_image_write_line(image.get(), row, const_cast<std::uint8_t*>(pixels)) != 0) throwError();
    }
    return image;
}

ImagePointer mappedToSrgb(VipsImage& image, const ColorCoding& color) {
    auto mapping = std::make_unique<Mapping>(Mapping{.coded = in16Bits(image), .mapper = ColorMapper(color)});
    ImagePointer srgb(vips_image_new());
    if (vips_image_pipelinev(srgb.get(), VIPS_DEMAND_STYLE_THINSTRIP, mapping->coded.get(), nullptr) != 0) throwError();
    vips_image_init_fields(srgb.get(), vips_image_get_width(&image), vips_image_get_height(&image), 4,
                           VIPS_FORMAT_UCHAR, VIPS_CODING_NONE, VIPS_INTERPRETATION_sRGB, 1, 1);
    vips_image_remove(srgb.get(), VIPS_META_ICC_NAME);
    if (vips_image_generate(srgb.get(), vips_start_one, mapRegion, vips_stop_one, mapping->coded.get(),
                            &mapping->mapper) != 0)
        throwError();
    // Later images may hold on to this one, so it owns what it is computed from.
    g_object_set_data_full(G_OBJECT(srgb.get()), "mapping", mapping.release(),
                           [](void* owned) { delete static_cast<Mapping*>(owned); });
    const int bands = vips_image_hasalpha(&image) != 0 ? 4 : 3;
    return run([&](VipsImage** out) { return vips_extract_band(srgb.get(), out, 0, "n", bands, nullptr); });
}

Picture toPicture(VipsImage& image, bool isForShader) {
    const ImagePointer srgb =
        run([&](VipsImage** out) { return vips_colourspace(&image, out, VIPS_INTERPRETATION_sRGB, nullptr); });
    const ImagePointer bytes = run([&](VipsImage** out) { return vips_cast_uchar(srgb.get(), out, nullptr); });
    return preparePicture(toRgba(bytes.get()), isForShader);
}

Picture shrunkPicture(VipsImage& image, std::size_t maxPixels, bool isForShader) {
    const Size full = uprightSizeOf(image);
    const Size size = sizeWithin(full, maxPixels);
    const ImagePointer small = run([&](VipsImage** out) {
        return vips_thumbnail_image(&image, out, size.width, "height", size.height, "size", VIPS_SIZE_DOWN,
                                    hasProfile(image) ? "export_profile" : nullptr, "srgb", nullptr);
    });
    Picture picture = toPicture(*small, isForShader);
    picture.aspect = full.aspect();
    picture.reduced = size != full;
    return picture;
}

}  // namespace pvj::vips
