#include "media/text_provider.hpp"

#include <pango/pangocairo.h>
#include <functional>

#include "base/owned.hpp"
#include "media/cairo_image.hpp"
#include "media/fonts.hpp"

namespace pvj {
namespace {

/// The text is laid out at this size in pixels, and scaled as it is drawn.
constexpr double kEm = 200;
constexpr double kLongestLineEms = 30;
constexpr double kMostTextPixels = 4e6;
constexpr double kLongestTextSide = 8000;
/// How far the dark ground reaches from the letters.
constexpr double kGroundEms = 0.5;
constexpr double kHollowLineEms = 0.045;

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

/// Narrows the layout as far as that adds no line, so that no word stands alone under a long line.
void evenOutLines(PangoLayout& layout) {
    const int lines = pango_layout_get_line_count(&layout);
    const int step = pango_units_from_double(kEm / 2);
    int width = pango_layout_get_width(&layout);
    for (; lines > 1 && width > step; width -= step) {
        pango_layout_set_width(&layout, width - step);
        if (pango_layout_get_line_count(&layout) > lines) break;
    }
    pango_layout_set_width(&layout, width);
}

/// Pango's default font map belongs to the calling thread, so workers can do this side by side.
Owned<PangoLayout, g_object_unref> layOutText(const SourceSpec& source, const FontChoice& choice) {
    const Owned<PangoContext, g_object_unref> context(
        pango_font_map_create_context(pango_cairo_font_map_get_default()));
    // Hinting and rounding would fit the letters to the pixels of the size that they are laid out at.
    const Owned<cairo_font_options_t, cairo_font_options_destroy> options(cairo_font_options_create());
    cairo_font_options_set_hint_style(options.get(), CAIRO_HINT_STYLE_NONE);
    cairo_font_options_set_hint_metrics(options.get(), CAIRO_HINT_METRICS_OFF);
    cairo_font_options_set_antialias(options.get(), CAIRO_ANTIALIAS_GRAY);
    pango_cairo_context_set_font_options(context.get(), options.get());
    pango_context_set_round_glyph_positions(context.get(), FALSE);

    const Owned<PangoFontDescription, pango_font_description_free> font(
        pango_font_description_from_string(choice.description.c_str()));
    pango_font_description_set_absolute_size(font.get(), kEm * PANGO_SCALE);

    Owned<PangoLayout, g_object_unref> layout(pango_layout_new(context.get()));
    pango_layout_set_font_description(layout.get(), font.get());
    pango_layout_set_alignment(layout.get(), PANGO_ALIGN_CENTER);
    pango_layout_set_width(layout.get(),
                           pango_units_from_double((source.lineEms > 0 ? source.lineEms : kLongestLineEms) * kEm));
    // A title's name is never broken in the middle. It gets smaller letters instead.
    pango_layout_set_wrap(layout.get(), source.lineEms > 0 ? PANGO_WRAP_WORD : PANGO_WRAP_WORD_CHAR);
    pango_layout_set_text(layout.get(), drawableText(source.name).c_str(), -1);
    if (source.lineEms > 0) evenOutLines(*layout);
    return layout;
}

/// A mask is cut close to the ink, so that it fills its window. A picture is as high as its lines, so that the
/// letters of one name are as large as those of the next.
TextBounds boundsOf(PangoLayout& layout, const SourceSpec& source) {
    const bool isMask = source.isMask;
    PangoRectangle ink{};
    PangoRectangle lines{};
    pango_layout_get_pixel_extents(&layout, &ink, &lines);
    if (ink.width <= 0 || ink.height <= 0) return {};
    const int top = isMask ? ink.y : std::min(ink.y, lines.y);
    const int bottom = isMask ? ink.y + ink.height : std::max(ink.y + ink.height, lines.y + lines.height);
    const double margin = kEm * (isMask ? 0.01 : source.lettering == Lettering::Plain ? 0.05 : kGroundEms);
    return {.left = ink.x - margin,
            .top = top - margin,
            .width = ink.width + 2 * margin,
            .height = bottom - top + 2 * margin};
}

/// An emoji has no outline. It is drawn at the layout's size, and that image is scaled.
void paintColorGlyph(cairo_t& painter, PangoFont& font, PangoGlyphString& glyph, Point origin) {
    PangoRectangle ink{};
    pango_glyph_string_extents(&glyph, &font, &ink, nullptr);
    pango_extents_to_pixels(&ink, nullptr);
    const Owned<cairo_surface_t, cairo_surface_destroy> image(
        cairo_image_surface_create(CAIRO_FORMAT_ARGB32, ink.width, ink.height));
    const Owned<cairo_t, cairo_destroy> glyphPainter(cairo_create(image.get()));
    cairo_set_source_rgb(glyphPainter.get(), 1, 1, 1);
    cairo_move_to(glyphPainter.get(), -ink.x, -ink.y);
    pango_cairo_show_glyph_string(glyphPainter.get(), &font, &glyph);
    cairo_set_source_surface(&painter, image.get(), origin.x + ink.x, origin.y + ink.y);
    cairo_paint(&painter);
}

/// The glyph starts on a whole pixel, so that a letter looks the same wherever it stands.
void addGlyphOutline(cairo_t& painter, PangoFont& font, PangoGlyphString& glyph, Point origin) {
    cairo_user_to_device(&painter, &origin.x, &origin.y);
    origin = {std::round(origin.x), std::round(origin.y)};
    cairo_device_to_user(&painter, &origin.x, &origin.y);
    cairo_move_to(&painter, origin.x, origin.y);
    pango_cairo_glyph_string_path(&painter, &font, &glyph);
}

/// Draws the painter's path, which holds the outlines of some letters.
using LetterPainter = std::function<void(cairo_t&)>;

void paintRun(cairo_t& painter, const PangoGlyphItem& run, Point origin, const LetterPainter& paint) {
    PangoFont* font = run.item->analysis.font;
    for (int index = 0; index < run.glyphs->num_glyphs && font != nullptr; ++index) {
        PangoGlyphString glyph = *run.glyphs;
        glyph.glyphs += index;
        glyph.num_glyphs = 1;
        if (glyph.glyphs->attr.is_color != 0) {
            paintColorGlyph(painter, *font, glyph, origin);
        } else {
            addGlyphOutline(painter, *font, glyph, origin);
        }
        origin.x += pango_units_to_double(glyph.glyphs->geometry.width);
    }
    // One fill for all leaves no seam between letters that touch.
    paint(painter);
}

// The letters are filled as outlines. If Cairo were asked to show them, it would keep an image of each letter at each
// size. Its cache counts letters and not bytes, and each text has a size of its own, so that would take a gigabyte.
void paintLetters(cairo_t& painter, PangoLayout& layout, const LetterPainter& paint) {
    const Owned<PangoLayoutIter, pango_layout_iter_free> place(pango_layout_get_iter(&layout));
    do {
        const PangoGlyphItem* run = pango_layout_iter_get_run_readonly(place.get());
        if (run == nullptr) continue;  // The end of a line.
        PangoRectangle extents{};
        pango_layout_iter_get_run_extents(place.get(), nullptr, &extents);
        const Point origin{pango_units_to_double(extents.x),
                           pango_units_to_double(pango_layout_iter_get_run_baseline(place.get()))};
        paintRun(painter, *run, origin, paint);
    } while (pango_layout_iter_next_run(place.get()) != FALSE);
}

void fillWhite(cairo_t& painter) {
    cairo_set_source_rgb(&painter, 1, 1, 1);
    cairo_fill(&painter);
}

/// Only the outer half of the line stays. Where a letter's strokes overlap, their lines would otherwise show inside it.
void strokeHollow(cairo_t& painter) {
    cairo_set_line_join(&painter, CAIRO_LINE_JOIN_ROUND);
    cairo_set_line_width(&painter, 2 * kHollowLineEms * kEm);
    cairo_set_source_rgb(&painter, 1, 1, 1);
    cairo_stroke_preserve(&painter);
    cairo_set_operator(&painter, CAIRO_OPERATOR_SOURCE);
    cairo_set_source_rgba(&painter, 0, 0, 0, 0.7);
    cairo_fill(&painter);
    cairo_set_operator(&painter, CAIRO_OPERATOR_OVER);
}

// The ground is many faint strokes round the letters, each narrower than the last. It has no fine detail, so it is
// drawn small and then enlarged.
void paintGround(cairo_t& painter, PangoLayout& layout, const TextBounds& bounds) {
    constexpr int kStrokes = 20;
    const double scale = std::min(40 / kEm, 2000 / std::max(bounds.width, bounds.height));
    const Owned<cairo_surface_t, cairo_surface_destroy> ground(
        cairo_image_surface_create(CAIRO_FORMAT_A8, static_cast<int>(std::ceil(bounds.width * scale)),
                                   static_cast<int>(std::ceil(bounds.height * scale))));
    const Owned<cairo_t, cairo_destroy> small(cairo_create(ground.get()));
    cairo_scale(small.get(), scale, scale);
    cairo_translate(small.get(), -bounds.left, -bounds.top);
    cairo_set_line_join(small.get(), CAIRO_LINE_JOIN_ROUND);
    paintLetters(*small, layout, [](cairo_t& stroker) {
        for (int stroke = 1; stroke <= kStrokes; ++stroke) {
            const double share = static_cast<double>(stroke) / kStrokes;
            cairo_set_source_rgba(&stroker, 0, 0, 0, 0.006 + 0.11 * std::pow(1 - share, 1.5));
            cairo_set_line_width(&stroker, 1.9 * kGroundEms * kEm * share);
            cairo_stroke_preserve(&stroker);
        }
        cairo_fill(&stroker);
    });

    cairo_save(&painter);
    cairo_translate(&painter, bounds.left, bounds.top);
    cairo_scale(&painter, 1 / scale, 1 / scale);
    cairo_set_source_rgb(&painter, 0, 0, 0);
    cairo_mask_surface(&painter, ground.get(), 0, 0);
    cairo_restore(&painter);
}

Picture whiteBlock() {
    constexpr Size kSize{8, 8};
    return preparePicture({.size = kSize, .pixels = std::vector<std::uint8_t>(4 * kSize.area(), 255)});
}

}  // namespace

Picture TextProvider::decode(const SourceSpec& source, std::size_t maxPixels) const {
    if (source.lettering == Lettering::Block) return whiteBlock();
    const FontChoice font = chooseFont(drawableText(source.font));
    const auto layout = layOutText(source, font);
    const TextBounds bounds = boundsOf(*layout, source);
    if (bounds.width == 0) return preparePicture({.size = {1, 1}, .pixels = {0, 0, 0, 0}});

    const double pixels = std::min(static_cast<double>(maxPixels), kMostTextPixels);
    const double scale = std::min(std::sqrt(pixels / (bounds.width * bounds.height)),
                                  kLongestTextSide / std::max(bounds.width, bounds.height));
    const Size size{std::max(static_cast<int>(bounds.width * scale), 1),
                    std::max(static_cast<int>(bounds.height * scale), 1)};
    Picture picture = preparePicture(drawnWithCairo(size, [&](cairo_t& painter) {
        cairo_scale(&painter, size.width / bounds.width, size.height / bounds.height);
        cairo_translate(&painter, -bounds.left, -bounds.top);
        if (source.lettering != Lettering::Plain) paintGround(painter, *layout, bounds);
        paintLetters(painter, *layout, source.lettering == Lettering::Hollow ? strokeHollow : fillWhite);
    }));
    picture.aspect = bounds.width / bounds.height;
    picture.isDrawing = true;
    picture.reduced = pixels < kMostTextPixels;
    if (!font.flaw.empty()) picture.flaws.push_back(font.flaw);
    if (pango_layout_get_unknown_glyphs_count(layout.get()) > 0)
        picture.flaws.push_back(source.name +
                                ": no installed font has all of its letters; the Noto fonts have most scripts");
    return picture;
}

}  // namespace pvj
