#include "media/text_provider.hpp"

#include <pango/pangocairo.h>

#include <cstring>

#include "base/diagnostics.hpp"
#include "base/owned.hpp"

namespace pvj {
namespace {

/// The text is laid out at this size in pixels, and scaled as it is drawn.
constexpr double kEm = 200;
constexpr double kLongestLineEms = 30;
constexpr double kMostTextPixels = 4e6;
constexpr double kLongestTextSide = 8000;

struct TextBounds {
    double left = 0, top = 0, width = 0, height = 0;
};

/// Without the control characters, which Pango would draw as boxes, and the space around it.
std::string drawableText(const std::string& text) {
    const Owned<char, g_free> valid(g_utf8_make_valid(text.data(), static_cast<gssize>(text.size())));
    std::string kept;
    for (const char* at = g_strstrip(valid.get()); *at != 0; at = g_utf8_next_char(at)) {
        if (*at == '\t') kept += ' ';
        if (*at == '\n' || g_unichar_iscntrl(g_utf8_get_char(at)) == 0)
            kept.append(at, static_cast<const char*>(g_utf8_next_char(at)));
    }
    return kept;
}

/// Pango's default font map belongs to the calling thread, so workers can do this side by side.
Owned<PangoLayout, g_object_unref> layOutText(const SourceSpec& source) {
    const Owned<PangoContext, g_object_unref> context(
        pango_font_map_create_context(pango_cairo_font_map_get_default()));
    // Hinting and rounding would fit the letters to the pixels of the size that they are laid out at.
    const Owned<cairo_font_options_t, cairo_font_options_destroy> options(cairo_font_options_create());
    cairo_font_options_set_hint_style(options.get(), CAIRO_HINT_STYLE_NONE);
    cairo_font_options_set_hint_metrics(options.get(), CAIRO_HINT_METRICS_OFF);
    cairo_font_options_set_antialias(options.get(), CAIRO_ANTIALIAS_GRAY);
    pango_cairo_context_set_font_options(context.get(), options.get());
    pango_context_set_round_glyph_positions(context.get(), FALSE);

    const std::string fontName = drawableText(source.font);
    const Owned<PangoFontDescription, pango_font_description_free> font(
        pango_font_description_from_string(fontName.empty() ? "Inter Bold" : fontName.c_str()));
    pango_font_description_set_absolute_size(font.get(), kEm * PANGO_SCALE);

    Owned<PangoLayout, g_object_unref> layout(pango_layout_new(context.get()));
    pango_layout_set_font_description(layout.get(), font.get());
    pango_layout_set_alignment(layout.get(), PANGO_ALIGN_CENTER);
    pango_layout_set_width(layout.get(), pango_units_from_double(kLongestLineEms * kEm));
    pango_layout_set_wrap(layout.get(), PANGO_WRAP_WORD_CHAR);
    pango_layout_set_text(layout.get(), drawableText(source.name).c_str(), -1);
    return layout;
}

/// A mask is cut close to the ink, so that it fills its window. A picture is as high as its lines, so that the
/// letters of one name are as large as those of the next.
TextBounds boundsOf(PangoLayout& layout, bool isMask) {
    PangoRectangle ink{};
    PangoRectangle lines{};
    pango_layout_get_pixel_extents(&layout, &ink, &lines);
    if (ink.width <= 0 || ink.height <= 0) return {};
    const int top = isMask ? ink.y : std::min(ink.y, lines.y);
    const int bottom = isMask ? ink.y + ink.height : std::max(ink.y + ink.height, lines.y + lines.height);
    const double margin = kEm * (isMask ? 0.01 : 0.05);
    return {.left = ink.x - margin,
            .top = top - margin,
            .width = ink.width + 2 * margin,
            .height = bottom - top + 2 * margin};
}

/// Cairo has each pixel as one premultiplied word, with alpha in its high byte.
Image straightImageOf(cairo_surface_t& surface, Size size) {
    cairo_surface_flush(&surface);
    Image image{.size = size, .pixels = std::vector<std::uint8_t>(size.area() * 4)};
    const unsigned char* words = cairo_image_surface_get_data(&surface);
    for (std::size_t at = 0; at < image.pixels.size(); at += 4) {
        std::uint32_t word = 0;
        std::memcpy(&word, words + at, 4);
        image.pixels[at] = static_cast<std::uint8_t>(word >> 16U);
        image.pixels[at + 1] = static_cast<std::uint8_t>(word >> 8U);
        image.pixels[at + 2] = static_cast<std::uint8_t>(word);
        image.pixels[at + 3] = static_cast<std::uint8_t>(word >> 24U);
    }
    unpremultiply(image);
    return image;
}

}  // namespace

Picture TextProvider::decode(const SourceSpec& source, std::size_t maxPixels) const {
    const auto layout = layOutText(source);
    const TextBounds bounds = boundsOf(*layout, source.isMask);
    if (bounds.width == 0) return preparePicture({.size = {1, 1}, .pixels = {0, 0, 0, 0}});

    const double pixels = std::min(static_cast<double>(maxPixels), kMostTextPixels);
    const double scale = std::min(std::sqrt(pixels / (bounds.width * bounds.height)),
                                  kLongestTextSide / std::max(bounds.width, bounds.height));
    const Size size{std::max(static_cast<int>(bounds.width * scale), 1),
                    std::max(static_cast<int>(bounds.height * scale), 1)};
    const Owned<cairo_surface_t, cairo_surface_destroy> surface(
        cairo_image_surface_create(CAIRO_FORMAT_ARGB32, size.width, size.height));
    const Owned<cairo_t, cairo_destroy> painter(cairo_create(surface.get()));
    cairo_scale(painter.get(), size.width / bounds.width, size.height / bounds.height);
    cairo_translate(painter.get(), -bounds.left, -bounds.top);
    cairo_set_source_rgb(painter.get(), 1, 1, 1);
    pango_cairo_show_layout(painter.get(), layout.get());
    if (const cairo_status_t status = cairo_status(painter.get()); status != CAIRO_STATUS_SUCCESS)
        throw Failure(std::string("the text cannot be drawn: ") + cairo_status_to_string(status));

    Picture picture = preparePicture(straightImageOf(*surface, size));
    picture.aspect = bounds.width / bounds.height;
    picture.isDrawing = true;
    picture.reduced = pixels < kMostTextPixels;
    if (pango_layout_get_unknown_glyphs_count(layout.get()) > 0)
        picture.flaws.emplace_back("no installed font has all of its letters; the Noto fonts have most scripts");
    return picture;
}

}  // namespace pvj
