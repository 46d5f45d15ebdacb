#pragma once

#include <imgui.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <optional>
#include <string>
#include <vector>
#include "base/color.hpp"

namespace pvj {
class OtherScripts;
class WidgetNames;
}  // namespace pvj

namespace pvj {

struct ScreenBox {
    ImVec2 low, high;

    bool contains(ImVec2 point) const {
        return point.x >= low.x && point.x < high.x && point.y >= low.y && point.y < high.y;
    }
};

}  // namespace pvj

namespace pvj::ui {

/// What the functions here need besides ImGui's context, which holds it as its user data.
struct Helpers {
    OtherScripts& scripts;
    WidgetNames& names;
};

inline constexpr ImU32 kAccent = IM_COL32(96, 170, 255, 255);
inline constexpr ImU32 kLive = IM_COL32(255, 190, 80, 255);
inline constexpr ImU32 kAlarm = IM_COL32(225, 60, 55, 255);
inline constexpr ImU32 kGood = IM_COL32(90, 200, 130, 255);
/// For a switch that is on nearly always, and so must not shine in a dark booth.
inline constexpr ImU32 kCalmGood = IM_COL32(38, 92, 62, 255);
inline constexpr ImU32 kQuiet = IM_COL32(140, 146, 160, 255);

/// What is bound to a control, while controls are being mapped.
inline constexpr ImU32 kMapped = IM_COL32(130, 80, 220, 255);

/// Loads the font and sets colours and spacing, for the current ImGui context.
void applyStyle(float scale);

/// Every length in the panel is a multiple of the font's height, which is how it scales.
inline float em(float count) {
    return count * ImGui::GetFontSize();
}

/// How many columns of at least this width the rest of the line has room for. At least one.
int columnsThatFit(float width);

/// The largest size of that aspect that fits the room.
ImVec2 fitted(float aspect, ImVec2 room);
/// Moves to where buttons with these labels end `more` pixels short of the line's right end, if there is room.
void alignRight(std::initializer_list<const char*> labels, float more = 0);

/// A user's text, with stand-ins for what the panel's font lacks, and with no "##" that would end a label. Any name or
/// path that goes to ImGui directly needs this; the functions below call it themselves.
std::string drawable(const std::string& words);
/// The same, for the contents of a text field.
void prepareTyped(const std::string& words);

// ImGui would read a % or a ## in a user's text as markup, so text goes through these.
void text(const std::string& words, ImU32 color = 0);
void wrapped(const std::string& words, ImU32 color = kQuiet);
void heading(const std::string& words);
/// A heading that folds away what follows it. `summary` stands beside it while it is closed. Returns whether it is
/// open.
bool fold(const std::string& title, const std::string& summary = "", bool startsOpen = false);
/// Stays on the line if a button with that label still fits there.
void sameLineIfFits(const std::string& label);
ImU32 packed(const Color& color);
/// A heading that starts a line of buttons.
void partTitle(const char* words);
/// A heading to the left of a row of pads that are so high.
void rowTitle(const char* words, float height);
/// Shows help for the last item after a moment's hover.
void help(const std::string& words);
/// Gives the last item the name by which a test finds it. The widgets here take their labels as names.
void name(const std::string& words);
/// The same for a place that is no item.
void namePlace(const std::string& words, const ScreenBox& box);
bool button(const char* label, ImVec2 size = {});
bool menuItem(const std::string& label, bool isEnabled = true, const char* note = nullptr);
/// Lets the last item be dragged onto another of its kind. Returns the index of one that was dropped on it.
std::optional<std::size_t> dragToReorder(const std::string& kind, std::size_t index);
/// Whether the click that has just ended moved too far to be one.
bool wasDragged();

// These draw at a place on the screen, and take no room in the layout.
/// `color` 0 is that of any text.
void clippedText(const std::string& words, ImVec2 corner, float width, ImU32 color = 0);
void centredText(const std::string& words, ImVec2 corner, ImVec2 end, ImU32 color);
/// A word on a coloured tag, unless it is empty. Returns its width.
float badge(const std::string& word, ImVec2 corner, ImU32 color);
/// In the smaller letters of the pads. What is too long loses its middle, since files often differ only at their ends.
void smallText(const std::string& words, ImVec2 corner, float width, ImU32 color = 0);
float smallWidth(const std::string& text);
float smallBadge(const std::string& word, ImVec2 corner, ImU32 color);
/// A frame that stays within the box, so that the edge of a window does not cut it off.
void frameInside(ImVec2 corner, ImVec2 end, ImU32 color);
/// Marks what a pad or key has been learned for.
void dot(ImVec2 centre);

/// A drop-down list. `id` is not shown, and `caption` stands before the current option. Returns the index that was
/// picked.
std::optional<std::size_t> combo(const char* id, const std::string& current, const std::vector<std::string>& options,
                                 const std::string& caption = "");
/// A button that is filled with `color` while `lit`.
bool lamp(const char* label, bool lit, ImU32 color, ImVec2 size = {});
void meter(const std::string& label, double level, ImU32 color, float width = -1);
/// Whole seconds as "3:07" or "1:03:07".
std::string clockText(double seconds);
/// Starts a dialog in the middle of the panel, if it is open. ImGui::EndPopup ends it.
bool beginDialog(const char* title, ImVec2 size);
enum class Rows { TopFirst, BottomFirst };
/// A texture cropped to cover the box, or a dark box while there is none.
void picture(unsigned texture, double aspect, ImVec2 corner, ImVec2 size, Rows rows = Rows::TopFirst);

}  // namespace pvj::ui
