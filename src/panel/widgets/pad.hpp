#pragma once

#include "gl/fence.hpp"
#include "panel/widgets/style.hpp"

namespace pvj {

/// One cell of the Perform page for one frame: a picture over a name, which plays something when it is pressed.
///
/// Draw the picture and the caption first. Of two buttons in one place ImGui gives the mouse to the earlier, so the
/// small buttons come before `button`.
class Pad {
public:
    /// The name of the popup that the pad opens.
    static constexpr const char* kMenu = "menu";

    Pad(ImVec2 corner, ImVec2 size) : corner_(corner), end_{corner.x + size.x, corner.y + size.y} {}

    ImVec2 corner() const { return corner_; }
    ImVec2 end() const { return end_; }
    ImVec2 pictureSize() const { return {end_.x - corner_.x, pictureEnd().y - corner_.y}; }
    ImVec2 pictureEnd() const { return {end_.x, end_.y - captionHeight() - upperLineHeight()}; }
    static float captionHeight() { return std::round(ui::em(1.1F)); }

    /// A picture that the engine has drawn, or a dark box while it is null or unfinished.
    void drawPicture(const gl::FencedTexture* picture) const;
    /// The same, but not cropped to the pad's shape.
    void drawWholePicture(const gl::FencedTexture* picture) const;
    /// Before the caption: gives it a second line, if the words need one and can be parted.
    void makeRoomFor(const std::string& words);
    /// On a dark shade of `color`, if there is one.
    void drawCaption(const std::string& words, const std::optional<Color>& color = std::nullopt) const;
    /// A word or a number at the foot of the picture.
    void drawFootnote(const std::string& word) const;
    /// Shows that a pad or key of a controller plays it.
    void drawControlDot() const;

    /// The three dots at the end of the caption, which open the menu.
    void menuButton(const std::string& name) const;
    /// The sign for full screen at the top right. Returns whether it has just been pressed.
    bool fullScreenButton(const std::string& name) const;
    /// The whole pad. A right-click opens the menu. Returns whether a click has just ended on it.
    bool button(const std::string& name) const;

    /// Adds a tag at the top left. The first one also gives the pad a frame of its colour.
    void mark(const std::string& word, ImU32 color);
    /// Adds a tag that gives no frame.
    void note(const std::string& word);

private:
    float captionWidth() const;
    float upperLineHeight() const { return upperLineLength_ > 0 ? std::round(ui::em(0.85F)) : 0; }

    ImVec2 corner_, end_;
    std::size_t upperLineLength_ = 0;  ///< In bytes. 0 for a caption of one line.
    float tagsWidth_ = 0;
};

/// A small button at that place, which draws nothing but its ground while it is hovered. True on the press.
bool buttonOnPad(const std::string& name, ImVec2 corner, ImVec2 end);
/// Three dots at that place, which open the popup `Pad::kMenu`.
void menuButtonOnPad(const std::string& name, ImVec2 corner, ImVec2 end);

}  // namespace pvj
