#include "media/stills/stills.hpp"

#include <vips/vips.h>

#include <array>

#include "base/text.hpp"
#include "media/clips/jpeg_xl_animation.hpp"
#include "media/clips/webp_animation.hpp"
#include "media/demuxer.hpp"
#include "media/limits.hpp"
#include "media/stills/color_tags.hpp"
#include "media/stills/svg_drawing.hpp"
#include "media/stills/turned_heif.hpp"

namespace pvj {
namespace {

using VipsSourcePointer = std::unique_ptr<VipsSource, vips::Unref>;

/// A source, unlike a file name, is not searched for [options].
VipsSourcePointer openSource(const std::string& path) {
    VipsSourcePointer source(vips_source_new_from_file(path.c_str()));
    if (!source) vips::throwError();
    return source;
}

/// Throws Failure unless it is a still.
StillFormat knownFormatOf(const std::string& path) {
    if (const std::optional<StillFormat> format = stillFormatOf(path)) return *format;
    throw Failure("it is not a picture in a known format");
}

/// A still of pixels, whose header has been read.
class OpenStill {
public:
    OpenStill(const SourceSpec& source, StillFormat format)
        : path_(source.name), isForShader_(source.isForShader), format_(format) {
        vips_error_clear();
        image_.reset(
            vips_image_new_from_source(openSource(path_).get(), "access=sequential,fail_on=truncated", nullptr));
        if (!image_) vips::throwError();
        checkStillSize(size());
        if (format_ == StillFormat::Heif) decoded_ = decodeIfTurnedEarly(path_);
    }

    Size size() const { return vips::uprightSizeOf(decoded_ ? *decoded_ : *image_); }

    /// Only once.
    Picture decode(std::size_t maxPixels) const {
        const ColorTags tags = colorTags().value_or(ColorTags{.color = {.fullRange = true}});
        Picture picture = tags.isSrgb() ? byProfile(maxPixels) : byTags(tags.color, maxPixels);
        picture.flaws = tags.flaws;
        return picture;
    }

private:
    /// Unset where the ICC profile decides, or the lack of one. In a PNG the tags go before the profile. In a HEIF they
    /// do so only for HDR, since a file with a profile needs them for its matrix alone.
    std::optional<ColorTags> colorTags() const {
        std::optional<ColorTags> tags;
        if (format_ == StillFormat::Png) tags = colorTagsOfPng(path_);
        if (format_ == StillFormat::JpegXl) tags = colorTagsOfJpegXl(readFileStart(path_, kBytesBeforePixels));
        if (format_ == StillFormat::Heif) {
            tags = colorTagsOfHeif(path_);
            if (tags && !tags->color.isHdr() && vips::hasProfile(*image_)) tags.reset();
        }
        return tags || !vips::hasProfile(*image_) ? tags : hdrTagsOfProfile(vips::profileOf(*image_));
    }

    /// The colours are mapped before the picture is shrunk, as a clip's are. Shrinking overshoots at edges, which the
    /// steep curves of HDR would turn into bright seams.
    Picture byTags(const ColorCoding& color, std::size_t maxPixels) const {
        return vips::shrunkPicture(*vips::mappedToSrgb(decoded_ ? *decoded_ : *image_, color), maxPixels, isForShader_);
    }

    Picture byProfile(std::size_t maxPixels) const {
        if (decoded_) return vips::shrunkPicture(*decoded_, maxPixels, isForShader_);
        const Size wanted = vips::sizeWithin(size(), maxPixels);
        Picture picture = photo(wanted);
        picture.aspect = size().aspect();
        picture.reduced = wanted != size();
        return picture;
    }

    Picture thumbnail(VipsSource& source, Size wanted, const char* options) const {
        // Naming an export profile for a file that has none of its own would shift its colours.
        const char* profileKey = vips::hasProfile(*image_) ? "export_profile" : nullptr;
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
    StillFormat format_;
    vips::ImagePointer image_;    ///< Its pixels are read only when they are asked for.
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
    // libvips searches for an SVG's first tag only near the start, where a long comment may stand instead.
    const bool isTagOrPacked = start.find('<') != std::string::npos || start.starts_with("\x1f\x8b");
    const std::string ending = foldCase(Path(path).extension().string());
    if (isTagOrPacked && (ending == ".svg" || ending == ".svgz")) return StillFormat::Svg;
    return std::nullopt;
}

StillProvider::StillProvider() {
    vips::start();
}

bool StillProvider::knowsContent(const SourceSpec& source) const {
    const std::optional<StillFormat> format = stillFormatOf(source.name);
    const auto start = [&source] { return readFileStart(source.name, kBytesBeforePixels); };
    if (format == StillFormat::Png) return !av::isAnimatedPng(start());
    if (format == StillFormat::Webp) return !WebpAnimation::recognises(start());
    if (format == StillFormat::JpegXl) return !JpegXlAnimation::recognises(start());
    return format.has_value();
}

SourceFacts StillProvider::probe(const SourceSpec& source) const {
    const StillFormat format = knownFormatOf(source.name);
    if (format == StillFormat::Svg) return {.aspect = SvgDrawing(source).aspect()};
    return {.aspect = OpenStill(source, format).size().aspect()};
}

Picture StillProvider::decode(const SourceSpec& source, std::size_t maxPixels) const {
    const StillFormat format = knownFormatOf(source.name);
    if (format == StillFormat::Svg) return SvgDrawing(source).draw(maxPixels);
    return OpenStill(source, format).decode(maxPixels);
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

std::string encodeJpeg(const Image& image, int quality) {
    vips::start();
    const vips::ImagePointer whole(vips_image_new_from_memory(
        image.pixels.data(), image.pixels.size(), image.size.width, image.size.height, 4, VIPS_FORMAT_UCHAR));
    const vips::ImagePointer colors =
        vips::run([&](VipsImage** out) { return vips_extract_band(whole.get(), out, 0, "n", 3, nullptr); });
    void* bytes = nullptr;
    std::size_t byteCount = 0;
    if (vips_jpegsave_buffer(colors.get(), &bytes, &byteCount, "Q", quality, nullptr) != 0) vips::throwError();
    const std::unique_ptr<void, decltype(&g_free)> owner(bytes, g_free);
    return {static_cast<const char*>(bytes), byteCount};
}

}  // namespace pvj
