#include "panel/widgets/style.hpp"

#include <fmt/core.h>

#include <cmath>

#include <imgui_internal.h>

#include <algorithm>
#include <array>

#include "base/files.hpp"
#include "panel/widgets/widget_names.hpp"
#include "panel/window/imgui_versions.hpp"
#include "panel/window/other_scripts.hpp"

namespace pvj::ui {
namespace {

Helpers& helpers() {
    return *static_cast<Helpers*>(ImGui::GetIO().UserData);
}

/// For words on a background of that colour.
ImU32 inkOn(ImU32 color) {
    return color == kAccent || color == kGood || color == kLive ? IM_COL32_BLACK : IM_COL32_WHITE;
}

float smallFontSize() {
    return std::round(em(0.88F));
}

/// As much of the start as fits, three dots, and the last letters.
std::string withoutMiddle(const std::string& text, float width) {
    constexpr int kLastLetters = 3;
    std::size_t tailStart = text.size();
    for (int letters = 0; letters < kLastLetters && tailStart > 0;) {
        const bool continuesLetter = (static_cast<unsigned char>(text[--tailStart]) & 0xC0U) == 0x80U;
        if (!continuesLetter) ++letters;
    }
    const std::string tail = "\u2026" + text.substr(tailStart);
    const char* headEnd = text.c_str();
    ImGui::GetFont()->CalcTextSizeA(smallFontSize(), std::max(width - smallWidth(tail), 1.0F), 0, text.c_str(),
                                    text.c_str() + tailStart, &headEnd);
    return std::string(text.c_str(), headEnd) + tail;
}

}  // namespace

void applyStyle(float scale) {
    static constexpr std::array<ImWchar, 9> kLetters{0x20, 0x24f, 0x370, 0x4ff, 0x2010, 0x2027, 0x2190, 0x2193, 0};
    // The download brings the font along.
    // ImGui would abort on a missing file. Its own small font is then better than no show.
    const Path brought = dataFolder() / "fonts/Inter-Medium.otf";
    const Path font = isThere(brought) ? brought : Path(PORTALVJ_FONT);
    if (isThere(font))
        ImGui::GetIO().Fonts->AddFontFromFileTTF(font.c_str(), std::round(17 * scale), nullptr, kLetters.data());

    ImGuiStyle& style = ImGui::GetStyle();
    style.WindowPadding = {10, 10};
    style.FramePadding = {8, 4};
    style.ItemSpacing = {8, 5};
    style.WindowBorderSize = 0;
    style.ScrollbarSize = 12;
    style.FrameRounding = style.GrabRounding = style.TabRounding = 4;
    style.ChildRounding = style.PopupRounding = 6;
    style.ScaleAllSizes(scale);
    const auto paint = [&style](std::initializer_list<ImGuiCol> parts, ImU32 color) {
        for (const ImGuiCol part : parts) style.Colors[part] = ImGui::ColorConvertU32ToFloat4(color);
    };
    paint({ImGuiCol_Text}, IM_COL32(226, 229, 236, 255));
    paint({ImGuiCol_TextDisabled}, kQuiet);
    paint({ImGuiCol_WindowBg}, IM_COL32(14, 15, 20, 255));
    paint({ImGuiCol_PopupBg, ImGuiCol_TitleBg, ImGuiCol_TableHeaderBg}, IM_COL32(26, 28, 37, 255));
    paint({ImGuiCol_ScrollbarBg, ImGuiCol_Tab}, 0);
    paint({ImGuiCol_FrameBg, ImGuiCol_Separator}, IM_COL32(33, 36, 47, 255));
    // A menu needs an edge to stand out from the pads behind it.
    paint({ImGuiCol_Border}, IM_COL32(74, 80, 100, 255));
    paint({ImGuiCol_Button, ImGuiCol_FrameBgHovered, ImGuiCol_FrameBgActive, ImGuiCol_ScrollbarGrab},
          IM_COL32(45, 49, 64, 255));
    paint({ImGuiCol_Header, ImGuiCol_SliderGrab, ImGuiCol_TabActive, ImGuiCol_TitleBgActive},
          IM_COL32(40, 66, 104, 255));
    paint({ImGuiCol_ButtonHovered, ImGuiCol_HeaderHovered, ImGuiCol_TabHovered}, IM_COL32(56, 78, 114, 255));
    paint({ImGuiCol_ButtonActive, ImGuiCol_HeaderActive, ImGuiCol_SliderGrabActive}, IM_COL32(62, 112, 180, 255));
    paint({ImGuiCol_TableRowBgAlt}, IM_COL32(255, 255, 255, 6));
    paint({ImGuiCol_CheckMark, ImGuiCol_PlotHistogram}, kAccent);
    paint({ImGuiCol_DragDropTarget}, kLive);
    paint({ImGuiCol_ModalWindowDimBg}, IM_COL32(0, 0, 0, 150));
}

int columnsThatFit(float width) {
    constexpr float kMaxTableColumns = 64;
    return static_cast<int>(std::clamp(ImGui::GetContentRegionAvail().x / width, 1.0F, kMaxTableColumns));
}

ImVec2 fitted(float aspect, ImVec2 room) {
    return {std::min(room.x, room.y * aspect), std::min(room.y, room.x / aspect)};
}

void alignRight(std::initializer_list<const char*> labels, float more) {
    const ImGuiStyle& style = ImGui::GetStyle();
    float width = labels.size() == 0 ? more : more - style.ItemSpacing.x;
    for (const char* label : labels)
        width += ImGui::CalcTextSize(label).x + 2 * style.FramePadding.x + style.ItemSpacing.x;
    ImGui::SetCursorPosX(ImGui::GetCursorPosX() + std::max(ImGui::GetContentRegionAvail().x - width, 0.0F));
}

std::string drawable(const std::string& words) {
    std::string result = helpers().scripts.drawable(words);
    // ImGui draws nothing for a carriage return.
    for (std::size_t at = result.find('#'); at != std::string::npos; at = result.find('#', at + 1))
        result.insert(at + 1, "\r");
    return result;
}

void prepareTyped(const std::string& words) {
    helpers().scripts.addLetters(words);
}

void name(const std::string& words) {
    helpers().names.add(words);
}

void namePlace(const std::string& words, const ScreenBox& box) {
    helpers().names.add(words, box.low, box.high);
}

bool button(const char* label, ImVec2 size) {
    const bool isPressed = ImGui::Button(label, size);
    name(std::string(label, ImGui::FindRenderedTextEnd(label)));
    return isPressed;
}

bool menuItem(const std::string& label, bool isEnabled, const char* note) {
    const bool isChosen = ImGui::MenuItem(drawable(label).c_str(), note, false, isEnabled);
    name(label);
    return isChosen;
}

std::optional<std::size_t> dragToReorder(const std::string& kind, std::size_t index) {
    if (ImGui::BeginDragDropSource()) {
        ImGui::SetDragDropPayload(kind.c_str(), &index, sizeof index);
        text("Drop it on its new place");
        ImGui::EndDragDropSource();
    }
    if (!ImGui::BeginDragDropTarget()) return std::nullopt;
    const ImGuiPayload* dropped = ImGui::AcceptDragDropPayload(kind.c_str());
    const auto from =
        dropped != nullptr ? std::optional(*static_cast<const std::size_t*>(dropped->Data)) : std::nullopt;
    ImGui::EndDragDropTarget();
    return from;
}

bool wasDragged() {
    return ImGui::GetIO().MouseDragMaxDistanceSqr[0] > em(1) * em(1);
}

void clippedText(const std::string& words, ImVec2 corner, float width, ImU32 color) {
    const ImVec4 clip{corner.x, corner.y - em(1), corner.x + width, corner.y + em(2)};
    ImGui::GetWindowDrawList()->AddText(nullptr, 0, corner, color != 0 ? color : ImGui::GetColorU32(ImGuiCol_Text),
                                        drawable(words).c_str(), nullptr, 0, &clip);
}

void centredText(const std::string& words, ImVec2 corner, ImVec2 end, ImU32 color) {
    const ImVec2 size = ImGui::CalcTextSize(drawable(words).c_str());
    const float left = std::max((corner.x + end.x - size.x) / 2, corner.x);
    clippedText(words, {left, (corner.y + end.y - size.y) / 2}, end.x - left, color);
}

float badge(const std::string& word, ImVec2 corner, ImU32 color) {
    if (word.empty()) return 0;
    const float width = ImGui::CalcTextSize(word.c_str()).x + em(0.6F);
    ImGui::GetWindowDrawList()->AddRectFilled(corner, {corner.x + width, corner.y + em(1.15F)}, color);
    clippedText(word, {corner.x + em(0.3F), corner.y + em(0.05F)}, width, inkOn(color));
    return width;
}

float smallWidth(const std::string& text) {
    return ImGui::GetFont()->CalcTextSizeA(smallFontSize(), FLT_MAX, 0, text.c_str()).x;
}

void smallText(const std::string& words, ImVec2 corner, float width, ImU32 color) {
    std::string text = drawable(words);
    std::ranges::replace(text, '\n', ' ');
    if (smallWidth(text) > width) text = withoutMiddle(text, width);
    ImGui::GetWindowDrawList()->AddText(nullptr, smallFontSize(), corner,
                                        color != 0 ? color : ImGui::GetColorU32(ImGuiCol_Text), text.c_str());
}

float smallBadge(const std::string& word, ImVec2 corner, ImU32 color) {
    if (word.empty()) return 0;
    const float width = std::round(smallWidth(word) + em(0.5F));
    ImGui::GetWindowDrawList()->AddRectFilled(corner, {corner.x + width, corner.y + em(1)}, color);
    smallText(word, {corner.x + em(0.25F), corner.y + em(0.06F)}, width, inkOn(color));
    return width;
}

void frameInside(ImVec2 corner, ImVec2 end, ImU32 color) {
    const float thickness = std::round(em(0.12F));
    const float inset = thickness / 2 - 0.5F;
    ImGui::GetWindowDrawList()->AddRect({corner.x + inset, corner.y + inset}, {end.x - inset, end.y - inset}, color, 0,
                                        0, thickness);
}

void dot(ImVec2 centre) {
    ImGui::GetWindowDrawList()->AddCircleFilled(centre, em(0.3F), IM_COL32_BLACK);
    ImGui::GetWindowDrawList()->AddCircleFilled(centre, em(0.2F), IM_COL32_WHITE);
}

std::optional<std::size_t> combo(const char* id, const std::string& current, const std::vector<std::string>& options,
                                 const std::string& caption) {
    std::optional<std::size_t> picked;
    if (!ImGui::BeginCombo((std::string("##") + id).c_str(), drawable(caption + current).c_str(),
                           ImGuiComboFlags_HeightLarge)) {
        name(id);
        return picked;
    }
    for (std::size_t index = 0; index < options.size(); ++index) {
        ImGui::PushID(static_cast<int>(index));
        if (ImGui::Selectable(drawable(options[index]).c_str(), options[index] == current)) picked = index;
        name("option " + options[index]);
        ImGui::PopID();
    }
    ImGui::EndCombo();
    return picked;
}

void text(const std::string& words, ImU32 color) {
    if (color != 0) ImGui::PushStyleColor(ImGuiCol_Text, color);
    ImGui::TextUnformatted(drawable(words).c_str());
    if (color != 0) ImGui::PopStyleColor();
}

void wrapped(const std::string& words, ImU32 color) {
    ImGui::PushTextWrapPos();
    text(words, color);
    ImGui::PopTextWrapPos();
}

void heading(const std::string& words) {
    ImGui::Dummy({0, em(0.15F)});
    text(words, kAccent);
}

bool fold(const std::string& title, const std::string& summary, bool startsOpen) {
    ImGui::PushStyleColor(ImGuiCol_Header, IM_COL32(26, 28, 37, 255));
    const bool isOpen =
        ImGui::CollapsingHeader(drawable(title).c_str(), startsOpen ? ImGuiTreeNodeFlags_DefaultOpen : 0);
    ImGui::PopStyleColor();
    name("group " + title);
    const ImVec2 corner = ImGui::GetItemRectMin();
    const float left = corner.x + std::max(em(8), ImGui::CalcTextSize(title.c_str()).x + em(3));
    if (!isOpen)
        clippedText(summary, {left, corner.y + ImGui::GetStyle().FramePadding.y},
                    ImGui::GetItemRectMax().x - left - em(0.5F), kQuiet);
    return isOpen;
}

void sameLineIfFits(const std::string& label) {
    const ImGuiStyle& style = ImGui::GetStyle();
    const float width = ImGui::CalcTextSize(drawable(label).c_str()).x + 2 * style.FramePadding.x + style.ItemSpacing.x;
    if (ImGui::GetItemRectMax().x + width <= ImGui::GetCursorScreenPos().x + ImGui::GetContentRegionAvail().x)
        ImGui::SameLine();
}

ImU32 packed(const Color& color) {
    return ImGui::ColorConvertFloat4ToU32(
        {static_cast<float>(color.r), static_cast<float>(color.g), static_cast<float>(color.b), 1});
}

void partTitle(const char* words) {
    ImGui::AlignTextToFramePadding();
    text(words, kAccent);
    ImGui::SameLine(0, em(0.6F));
}

void rowTitle(const char* words, float height) {
    const ImVec2 corner = ImGui::GetCursorScreenPos();
    const float width = em(3);
    clippedText(words, {corner.x, corner.y + std::round((height - em(1)) / 2)}, width, kAccent);
    ImGui::Dummy({width, height});
    ImGui::SameLine();
}

void help(const std::string& words) {
    if (!ImGui::IsItemHovered() || ImGui::IsAnyMouseDown() ||
        (ImGui::GetItemID() != 0 && GImGui->HoveredIdTimer < 0.5F))
        return;
    ImGui::BeginTooltip();
    ImGui::PushTextWrapPos(em(24));
    text(words);
    ImGui::PopTextWrapPos();
    ImGui::EndTooltip();
}

bool lamp(const char* label, bool lit, ImU32 color, ImVec2 size) {
    if (lit) {
        for (const ImGuiCol part : {ImGuiCol_Button, ImGuiCol_ButtonHovered}) ImGui::PushStyleColor(part, color);
        ImGui::PushStyleColor(ImGuiCol_Text, inkOn(color));
    }
    const bool pressed = button(label, size);
    if (lit) ImGui::PopStyleColor(3);
    return pressed;
}

void meter(const std::string& label, double level, ImU32 color, float width) {
    ImGui::PushStyleColor(ImGuiCol_PlotHistogram, (color & ~IM_COL32_A_MASK) | IM_COL32(0, 0, 0, 150));
    ImGui::ProgressBar(static_cast<float>(level), {width, 0}, "");
    ImGui::PopStyleColor();
    const ImVec2 corner = ImGui::GetItemRectMin();
    ImGui::GetWindowDrawList()->AddText({corner.x + em(0.5F), corner.y + ImGui::GetStyle().FramePadding.y},
                                        ImGui::GetColorU32(ImGuiCol_Text), label.c_str());
}

std::string clockText(double seconds) {
    const std::int64_t whole = std::llround(seconds);
    if (whole < 3600) return fmt::format("{}:{:02}", whole / 60, whole % 60);
    return fmt::format("{}:{:02}:{:02}", whole / 3600, whole / 60 % 60, whole % 60);
}

bool beginDialog(const char* title, ImVec2 size) {
    const ImVec2 screen = ImGui::GetIO().DisplaySize;
    ImGui::SetNextWindowPos({screen.x / 2, screen.y / 2}, ImGuiCond_Always, {0.5F, 0.5F});
    ImGui::SetNextWindowSize({std::min(size.x, screen.x), std::min(size.y, screen.y)});
    return ImGui::BeginPopupModal(title, nullptr, ImGuiWindowFlags_NoResize | ImGuiWindowFlags_NoMove);
}

void picture(unsigned texture, double aspect, ImVec2 corner, ImVec2 size, Rows rows) {
    const ImVec2 end{corner.x + size.x, corner.y + size.y};
    ImGui::GetWindowDrawList()->AddRectFilled(corner, end, ImGui::GetColorU32(IM_COL32(5, 5, 8, 255)), em(0.2F));
    if (texture == 0) return;
    const float wider = static_cast<float>(aspect) * size.y / size.x;
    const ImVec2 half{0.5F / std::max(wider, 1.0F), (rows == Rows::TopFirst ? 0.5F : -0.5F) * std::min(wider, 1.0F)};
    ImGui::GetWindowDrawList()->AddImage(textureId(texture), corner, end, {0.5F - half.x, 0.5F - half.y},
                                         {0.5F + half.x, 0.5F + half.y}, ImGui::GetColorU32(IM_COL32_WHITE));
}

}  // namespace pvj::ui
