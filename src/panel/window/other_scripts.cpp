#include "panel/window/other_scripts.hpp"

#include <pango/pangocairo.h>

#include <array>
#include <memory>
#include <vector>

#include "base/owned.hpp"
#include "base/text.hpp"
#include "gl/objects.hpp"
#include "panel/window/imgui_versions.hpp"
#include "picture/picture.hpp"

namespace pvj {
namespace {

constexpr int kRoomWidth = 2040;
constexpr ImWchar kFirstStandIn = 0xe000, kLastStandIn = 0xf8ff;
/// In characters. A longer stretch is cut into several, so that each fits the room and a line can wrap.
constexpr int kLongestStretch = 32;

std::string utf8Of(char32_t letter) {
    std::array<char, 8> bytes{};
    g_unichar_to_utf8(letter, bytes.data());
    return bytes.data();
}

/// White text on clear, with straight alpha, and with its baseline `ascent` pixels below the top.
Image drawWithPango(const std::string& text, double fontSize, int height, double ascent) {
    const Owned<PangoContext, g_object_unref> context(
        pango_font_map_create_context(pango_cairo_font_map_get_default()));
    const Owned<PangoLayout, g_object_unref> layout(pango_layout_new(context.get()));
    const Owned<PangoFontDescription, pango_font_description_free> font(pango_font_description_from_string("Sans"));
    pango_font_description_set_absolute_size(font.get(), fontSize * PANGO_SCALE);
    pango_layout_set_font_description(layout.get(), font.get());
    pango_layout_set_text(layout.get(), text.c_str(), -1);
    int width = 0;
    pango_layout_get_pixel_size(layout.get(), &width, nullptr);

    Image image{.size = {std::clamp(width, 1, kRoomWidth - 1), height}, .pixels = {}};
    image.pixels.resize(image.size.area() * 4);
    const Owned<cairo_surface_t, cairo_surface_destroy> surface(cairo_image_surface_create_for_data(
        image.pixels.data(), CAIRO_FORMAT_ARGB32, image.size.width, height, image.size.width * 4));
    const Owned<cairo_t, cairo_destroy> pen(cairo_create(surface.get()));
    cairo_set_source_rgb(pen.get(), 1, 1, 1);
    cairo_move_to(pen.get(), 0, ascent - pango_units_to_double(pango_layout_get_baseline(layout.get())));
    pango_cairo_show_layout(pen.get(), layout.get());
    cairo_surface_flush(surface.get());
    unpremultiply(image);
    return image;
}

}  // namespace

OtherScripts::OtherScripts(float scale) {
    ImFontAtlas& atlas = *ImGui::GetIO().Fonts;
    atlas.TexDesiredWidth = 2048;
    roomIndex_ = atlas.AddCustomRectRegular(kRoomWidth, static_cast<int>(400 * scale));
}

void OtherScripts::beginFrame() {
    ImFont& font = *ImGui::GetIO().Fonts->Fonts[0];
    if (ownGlyphCount_ == 0) ownGlyphCount_ = font.Glyphs.Size;
    if (!isFull_) return;
    font.Glyphs.resize(ownGlyphCount_);
    font.BuildLookupTable();
    standIns_.clear();
    nextX_ = nextY_ = 0;
    isFull_ = false;
}

bool OtherScripts::hasLetter(char32_t letter) const {
    if (letter < 0x80) return true;
    if (letter > IM_UNICODE_CODEPOINT_MAX) return false;
    const ImFont& font = *ImGui::GetIO().Fonts->Fonts[0];
    const ImFontGlyph* glyph = font.FindGlyphNoFallback(static_cast<ImWchar>(letter));
    return glyph != nullptr && glyph - font.Glyphs.Data < ownGlyphCount_;
}

bool OtherScripts::addGlyph(const std::string& stretch, ImWchar code) {
    ImFontAtlas& atlas = *ImGui::GetIO().Fonts;
    ImFont& font = *atlas.Fonts[0];
    const ImFontAtlasCustomRect& room = *atlas.GetCustomRectByIndex(roomIndex_);
    // Other scripts reach higher and lower than Latin, so the glyph is taller than the line.
    const int margin = static_cast<int>(font.FontSize / 4);
    const int height = static_cast<int>(font.FontSize) + 2 * margin;
    const Image image = drawWithPango(stretch, font.FontSize * 0.85, height, std::round(font.Ascent) + margin);
    if (nextX_ + image.size.width >= room.Width) {
        nextX_ = 0;
        nextY_ += height + 1;
    }
    isFull_ = isFull_ || nextY_ + height > room.Height;
    if (isFull_) return false;

    const int left = room.X + nextX_;
    const int top = room.Y + nextY_;
    nextX_ += image.size.width + 1;
    glBindTexture(GL_TEXTURE_2D, ui::glTextureOf(atlas.TexID));
    glTexSubImage2D(GL_TEXTURE_2D, 0, left, top, image.size.width, height, GL_BGRA, GL_UNSIGNED_BYTE,
                    image.pixels.data());
    const auto width = static_cast<float>(image.size.width);
    const auto u = [&atlas](int x) { return static_cast<float>(x) * atlas.TexUvScale.x; };
    const auto v = [&atlas](int y) { return static_cast<float>(y) * atlas.TexUvScale.y; };
    font.AddGlyph(nullptr, code, 0, static_cast<float>(-margin), width, static_cast<float>(height - margin), u(left),
                  v(top), u(left + image.size.width), v(top + height), width);
    font.BuildLookupTable();
    return true;
}

std::string OtherScripts::standInFor(const std::string& stretch) {
    if (stretch.empty()) return "";
    if (!standIns_.contains(stretch)) {
        const auto code = static_cast<ImWchar>(kFirstStandIn + standIns_.size());
        isFull_ = isFull_ || code > kLastStandIn;
        if (isFull_ || !addGlyph(stretch, code)) return "\u2026";
        standIns_[stretch] = code;
    }
    return utf8Of(standIns_[stretch]);
}

std::string OtherScripts::drawable(const std::string& text) {
    if (std::ranges::all_of(text, [](unsigned char byte) { return byte < 0x80; })) return text;
    // A letter and its accent become one character, which the panel's own font is likely to have.
    const Owned<char, g_free> valid(g_utf8_make_valid(text.c_str(), -1));
    const Owned<char, g_free> composed(g_utf8_normalize(valid.get(), -1, G_NORMALIZE_NFC));
    std::string result;
    std::string stretch;
    for (const char* at = composed.get(); *at != 0; at = g_utf8_next_char(at)) {
        const char32_t letter = g_utf8_get_char(at);
        // What joins two words of such a script stays in the stretch, or right-to-left words would swap places.
        const bool joinsWords = (letter == ' ' || letter == '_' || letter == '-') && !stretch.empty() &&
                                !hasLetter(g_utf8_get_char(g_utf8_next_char(at)));
        const bool isOther = joinsWords || !hasLetter(letter);
        if (!isOther || g_utf8_strlen(stretch.c_str(), -1) >= kLongestStretch)
            result += standInFor(std::exchange(stretch, ""));
        (isOther ? stretch : result) += utf8Of(letter);
    }
    return result + standInFor(stretch);
}

void OtherScripts::addLetters(const std::string& text) {
    const Owned<char, g_free> valid(g_utf8_make_valid(text.c_str(), -1));
    const ImFont& font = *ImGui::GetIO().Fonts->Fonts[0];
    for (const char* at = valid.get(); *at != 0 && !isFull_; at = g_utf8_next_char(at)) {
        const char32_t letter = g_utf8_get_char(at);
        const auto code = static_cast<ImWchar>(letter);
        const bool fits = letter >= 0x80 && letter < kFirstStandIn;
        if (fits && font.FindGlyphNoFallback(code) == nullptr) addGlyph(utf8Of(letter), code);
    }
}

}  // namespace pvj
