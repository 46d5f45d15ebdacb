#pragma once

#include <imgui.h>

#include <map>
#include <string>

namespace pvj {

/// Lets the panel show names in scripts that its own font lacks: Japanese, Arabic, Hebrew, emoji and so on.
///
/// ImGui draws one glyph for each character, from left to right, which is wrong for many scripts. So Pango draws each
/// stretch of such text whole, with the system's fonts, into a spare part of ImGui's font texture. That picture becomes
/// the glyph of a private-use character, which takes the stretch's place in the text. Main thread only.
class OtherScripts {
public:
    /// Sets room aside in the current ImGui context's font, which must not have been built yet.
    explicit OtherScripts(float scale);

    /// Before each frame. It starts afresh when the room has run out.
    void beginFrame();
    /// The text for ImGui to draw. It holds for this frame.
    std::string drawable(const std::string& text);
    /// For a text that is being edited, and so must keep its characters: gives each of them a glyph of its own.
    void addLetters(const std::string& text);

private:
    bool hasLetter(char32_t letter) const;
    std::string standInFor(const std::string& stretch);
    bool addGlyph(const std::string& stretch, ImWchar code);

    int roomIndex_ = 0;
    int ownGlyphCount_ = 0;
    std::map<std::string, ImWchar> standIns_;
    int nextX_ = 0, nextY_ = 0;  ///< Within the room, in pixels.
    bool isFull_ = false;
};

}  // namespace pvj
