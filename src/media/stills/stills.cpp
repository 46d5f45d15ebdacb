#include "media/stills/stills.hpp"

#include <vips/vips.h>

#include <array>

#include "base/text.hpp"
#include "media/limits.hpp"
#include "media/stills/still_flaws.hpp"
#include "media/stills/turned_heif.hpp"

namespace pvj {
namespace {

using VipsSourcePointer = std::unique_ptr<VipsSource, vips::Unref>;

/// A source, unlike a file name, is not searched for [options]. It also gives an SVG no place of its own, from which
/// it could name other files.
VipsSourcePointer openSource(const std::string& path) {
    VipsSourcePointer source(vips_source_new_from_file(path.c_str()));
    if (!source) vips::throwError();
    return source;
}

Size uprightSizeOf(VipsImage& image) {
    const Size size{vips_image_get_width(&image), vips_image_get_height(&image)};
    return vips_image_get_orientation_swap(&image) != 0 ? Size{size.height, size.width} : size;
}

/// A still whose header has been read.
class OpenStill {
public:
    explicit OpenStill(const SourceSpec& source)
        : path_(source.name), isForShader_(source.isForShader), format_(stillFormatOf(path_)) {
        if (!format_) throw Failure("it is not a picture in a known format");
        vips_error_clear();
        header_ = format_ == StillFormat::Svg
                      ? drawing(1)
                      : vips::ImagePointer(vips_image_new_from_source(openSource(path_).get(), "", nullptr));
        if (!header_) vips::throwError();
        if (format_ != StillFormat::Svg && size().area() > kMaxImagePixels) {
            throw Failure(fmt::format("{}x{} is over the limit of {} megapixels", size().width, size().height,
                                      kMaxImagePixels / 1'000'000));
        }
        if (format_ == StillFormat::Heif) decoded_ = decodeIfTurnedEarly(path_);
    }

    Size size() const { return uprightSizeOf(decoded_ ? *decoded_ : *header_); }

    std::vector<std::string> flaws() const { return stillFlaws(path_, format_.value()); }

    Picture decode(std::size_t maxPixels) const {
        if (decoded_) return vips::shrunkPicture(*decoded_, maxPixels, isForShader_);
        const bool isDrawing = format_ == StillFormat::Svg;
        const Size wanted = vips::sizeWithin(size(), maxPixels);
        // A drawing has no size of its own, so it gets all the pixels that it may have.
        Picture picture = isDrawing ? vips::toPicture(*drawing(drawingScale(maxPixels)), isForShader_) : photo(wanted);
        picture.aspect = isDrawing ? picture.levels.front().size.aspect() : size().aspect();
        picture.isDrawing = isDrawing;
        picture.reduced = isDrawing || wanted != size();
        return picture;
    }

private:
    double drawingScale(std::size_t maxPixels) const {
        const double onePixelThick = 1.0 / std::min(size().width, size().height);
        constexpr std::size_t kAnyNumber = ~std::size_t{0};
        return std::min(std::max(vips::scaleToFit(size(), maxPixels), onePixelThick),
                        vips::scaleToFit(size(), kAnyNumber));
    }

    vips::ImagePointer drawing(double scale) const {
        const VipsSourcePointer source = openSource(path_);
        return vips::run([&](VipsImage** out) {
            return vips_svgload_source(source.get(), out, "scale", scale, "access", VIPS_ACCESS_SEQUENTIAL, nullptr);
        });
    }

    Picture thumbnail(VipsSource& source, Size wanted, const char* options) const {
        // Naming an export profile for a file that has none of its own would shift its colours.
        const char* profileKey = vips::hasProfile(*header_) ? "export_profile" : nullptr;
        const vips::ImagePointer shrunk = vips::run([&](VipsImage** out) {
            return vips_thumbnail_source(&source, out, wanted.width, "height", wanted.height, "size", VIPS_SIZE_DOWN,
                                         "option_string", options, profileKey, "srgb", nullptr);
        });
        return vips::toPicture(*shrunk, isForShader_);
    }

    Picture photo(Size wanted) const {
        try {
            return thumbnail(*openSource(path_), wanted, "fail_on=truncated");
        } catch (const Failure&) {
            if (format_ != StillFormat::Jpeg) throw;
        }
        // Some cameras leave out a JPEG's end marker. With one added, only a file that lacks pixels draws a warning.
        constexpr std::size_t kMaxJpegBytes = std::size_t{256} << 20U;
        const std::string ended = readFile(path_, kMaxJpegBytes) + "\xff\xd9";
        const VipsSourcePointer source(vips_source_new_from_memory(ended.data(), ended.size()));
        try {
            return thumbnail(*source, wanted, "fail_on=warning");
        } catch (const Failure&) {
            throw Failure("the JPEG is cut short or damaged");
        }
    }

    std::string path_;
    bool isForShader_;
    std::optional<StillFormat> format_;
    vips::ImagePointer header_;
    vips::ImagePointer decoded_;  ///< Set if libvips cannot decode it itself.
};

}  // namespace

std::optional<StillFormat> stillFormatOf(const std::string& path) {
    constexpr std::array<std::pair<const char*, StillFormat>, 7> kLoaders{{{"jpegload_source", StillFormat::Jpeg},
                                                                           {"pngload_source", StillFormat::Png},
                                                                           {"webpload_source", StillFormat::Webp},
                                                                           {"tiffload_source", StillFormat::Tiff},
                                                                           {"heifload_source", StillFormat::Heif},
                                                                           {"jxlload_source", StillFormat::JpegXl},
                                                                           {"svgload_source", StillFormat::Svg}}};
    vips::start();
    const std::string start = readFileStart(path, 8);
    const VipsSourcePointer source = openSource(path);
    for (const auto& [loader, format] : kLoaders) {
        if (vips_foreign_is_a_source(loader, source.get()) != 0) return format;
    }
    // libvips looks for an SVG's first tag only near the start, where a long comment may stand instead.
    const bool startsWithTag = start.find('<') != std::string::npos;
    if (startsWithTag && sameName(Path(path).extension().string(), ".svg")) return StillFormat::Svg;
    return std::nullopt;
}

StillProvider::StillProvider() {
    vips::start();
}

SourceFacts StillProvider::probe(const SourceSpec& source) const {
    return {.aspect = OpenStill(source).size().aspect()};
}

Picture StillProvider::decode(const SourceSpec& source, std::size_t maxPixels) const {
    const OpenStill still(source);
    Picture picture = still.decode(maxPixels);
    picture.flaws = still.flaws();
    return picture;
}

void savePng(const Image& image, const Path& file) {
    vips::start();
    bool opaque = true;
    for (std::size_t at = 3; at < image.pixels.size(); at += 4) opaque = opaque && image.pixels[at] == 255;
    const vips::ImagePointer whole(vips_image_new_from_memory(
        image.pixels.data(), image.pixels.size(), image.size.width, image.size.height, 4, VIPS_FORMAT_UCHAR));
    const vips::ImagePointer kept = vips::run(
        [&](VipsImage** out) { return vips_extract_band(whole.get(), out, 0, "n", opaque ? 3 : 4, nullptr); });
    void* bytes = nullptr;
    std::size_t byteCount = 0;
    if (vips_pngsave_buffer(kept.get(), &bytes, &byteCount, "compression", 3, nullptr) != 0) vips::throwError();
    const std::unique_ptr<void, decltype(&g_free)> owner(bytes, g_free);
    writeFileWhole(file, {static_cast<const char*>(bytes), byteCount});
}

}  // namespace pvj
