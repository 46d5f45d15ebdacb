#include "media/stills/svg_drawing.hpp"

#include <fmt/core.h>
#include <librsvg/rsvg.h>
#include <zlib.h>

#include "base/diagnostics.hpp"
#include "base/owned.hpp"
#include "base/text.hpp"
#include "media/cairo_image.hpp"
#include "media/stills/svg_document.hpp"

namespace pvj {
namespace {

constexpr std::size_t kMaxSvgBytes = std::size_t{128} << 20U;
/// librsvg's XML parser may refuse a longer text, unless its limits are lifted.
constexpr std::size_t kBytesWithinXmlLimits = 9'000'000;

/// zlib unpacks an .svgz, and passes on any other file as it is.
std::string readSvgText(const std::string& path) {
    const Owned<gzFile_s, gzclose> file(gzopen(path.c_str(), "rbe"));
    if (!file) throw Failure("it cannot be opened");
    std::string text;
    std::vector<char> block(std::size_t{1} << 16U);
    int count = 0;
    while ((count = gzread(file.get(), block.data(), static_cast<unsigned>(block.size()))) > 0) {
        text.append(block.data(), static_cast<std::size_t>(count));
        if (text.size() > kMaxSvgBytes)
            throw Failure(
                fmt::format("it is over the limit of {} MiB for an SVG; export it as PNG", kMaxSvgBytes >> 20U));
    }
    if (count < 0) throw Failure("the picture is damaged or cut short");
    return text;
}

/// Frees the error.
std::string wordsOfError(GError* error) {
    const Owned<GError, g_error_free> owner(error);
    return error != nullptr ? std::string(trim(error->message)) : "no details";
}

bool isAllClear(const Image& image) {
    for (std::size_t at = 3; at < image.pixels.size(); at += 4) {
        if (image.pixels[at] != 0) return false;
    }
    return true;
}

}  // namespace

SvgDrawing::SvgDrawing(const SourceSpec& source) : isForShader_(source.isForShader) {
    const SvgDocument document = prepareSvg(readSvgText(source.name));
    flaws_ = document.flaws;
    if (!document.lostColors.empty()) {
        // Most masks need only the shapes.
        if (!source.isMask) throw Failure(document.lostColors);
        flaws_.push_back(document.lostColors);
    }

    const bool isLong = document.text.size() > kBytesWithinXmlLimits;
    const RsvgHandleFlags flags = isLong && document.isPlainXml ? RSVG_HANDLE_FLAG_UNLIMITED : RSVG_HANDLE_FLAGS_NONE;
    const Owned<GInputStream, g_object_unref> stream(
        g_memory_input_stream_new_from_data(document.text.data(), std::ssize(document.text), nullptr));
    GError* error = nullptr;
    // With no place of its own, the SVG can name no other file.
    handle_.reset(rsvg_handle_new_from_stream_sync(stream.get(), nullptr, flags, nullptr, &error));
    if (!handle_) {
        const std::string words = wordsOfError(error);
        if (isLong && document.isWellFormed && !document.isPlainXml)
            throw Failure("it is too large for an SVG with entities, includes or deep nesting; export it as PNG");
        throw Failure(fmt::format("the picture is damaged or cut short ({})", words));
    }
    constexpr double kUnitsAnInch = 96;
    rsvg_handle_set_dpi(handle_.get(), kUnitsAnInch);
    measure();
}

/// By its width and height, or else by its viewBox, or else by how far its shapes reach.
void SvgDrawing::measure() {
    if (rsvg_handle_get_intrinsic_size_in_pixels(handle_.get(), &width_, &height_) == FALSE) {
        gboolean hasViewBox = FALSE;
        RsvgRectangle box{};
        rsvg_handle_get_intrinsic_dimensions(handle_.get(), nullptr, nullptr, nullptr, nullptr, &hasViewBox, &box);
        width_ = box.width;
        height_ = box.height;
        if (hasViewBox == FALSE) {
            const RsvgRectangle anyViewport{.x = 0, .y = 0, .width = 1, .height = 1};
            RsvgRectangle logical{};
            rsvg_handle_get_geometry_for_layer(handle_.get(), nullptr, &anyViewport, &box, &logical, nullptr);
            width_ = box.x + box.width;
            height_ = box.y + box.height;
        }
    }
    if (!(width_ > 0 && height_ > 0 && std::isnormal(aspect())))
        throw Failure("it has no size; give its <svg> a viewBox");
}

Size SvgDrawing::sizeWithin(std::size_t maxPixels) const {
    const double height = std::sqrt(static_cast<double>(maxPixels) / aspect());
    const double width = height * aspect();
    const double scale = std::min(vips::kLongestSide / std::max(width, height), 1.0);
    const auto side = [scale](double length) { return std::max(static_cast<int>(std::lround(length * scale)), 1); };
    return {side(width), side(height)};
}

Picture SvgDrawing::draw(std::size_t maxPixels) const {
    const Size size = sizeWithin(maxPixels);
    Image image = drawnWithCairo(size, [&](cairo_t& painter) {
        // Each side is scaled by itself, so that the drawing ends exactly where the pixels do.
        cairo_scale(&painter, size.width / width_, size.height / height_);
        const RsvgRectangle viewport{.x = 0, .y = 0, .width = width_, .height = height_};
        GError* error = nullptr;
        if (rsvg_handle_render_document(handle_.get(), &painter, &viewport, &error) == FALSE)
            throw Failure(fmt::format("it cannot be drawn ({}); export it as PNG", wordsOfError(error)));
    });
    const bool isEmpty = isAllClear(image);
    Picture picture = preparePicture(std::move(image), isForShader_);
    picture.aspect = aspect();
    picture.isDrawing = true;
    picture.reduced = true;
    picture.flaws = flaws_;
    if (isEmpty && flaws_.empty()) picture.flaws.emplace_back("nothing in it can be drawn; export it as PNG");
    return picture;
}

}  // namespace pvj
