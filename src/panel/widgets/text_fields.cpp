#include "panel/widgets/text_fields.hpp"

#include <fmt/core.h>

#include <array>

#include "base/text.hpp"
#include "show/edits.hpp"

namespace pvj {
bool TextFields::plain(const std::string& name, std::string& text, float width, const char* hint) {
    std::array<char, kMaxTextBytes + 1> letters{};
    text.copy(letters.data(), kMaxTextBytes);
    ui::prepareTyped(text);
    ImGui::SetNextItemWidth(width);
    const bool isEntered =
        ImGui::InputTextWithHint(("##" + name).c_str(), hint, letters.data(), letters.size(),
                                 ImGuiInputTextFlags_EnterReturnsTrue | ImGuiInputTextFlags_AutoSelectAll);
    ui::name(name);
    text = letters.data();
    return isEntered;
}

std::optional<std::string> TextFields::text(const std::string& name, const std::string& current, float width,
                                            const char* hint, ImGuiInputTextFlags flags) {
    const std::string label = "##" + name;
    const ImGuiID id = ImGui::GetID(label.c_str());
    // A field that has been out of view, as in a menu that was closed, has lost its draft.
    if (ImGui::GetFrameCount() > editedInFrame_ + 1) editing_ = 0;
    std::array<char, kMaxTextBytes + 1> letters{};
    (editing_ == id ? draft_ : current).copy(letters.data(), kMaxTextBytes);
    ui::prepareTyped(letters.data());
    ImGui::SetNextItemWidth(width);
    if (ImGui::InputTextWithHint(label.c_str(), hint, letters.data(), letters.size(),
                                 flags | ImGuiInputTextFlags_AutoSelectAll)) {
        editing_ = id;
        draft_ = letters.data();
    }
    ui::name(name);
    if (editing_ != id) return std::nullopt;
    editedInFrame_ = ImGui::GetFrameCount();
    if (ImGui::IsItemActive()) return std::nullopt;
    editing_ = 0;
    return draft_ != current ? std::optional(draft_) : std::nullopt;
}

std::optional<double> TextFields::number(const std::string& name, double current, float width) {
    std::optional<std::string> typed =
        text(name, fmt::format("{:.{}g}", current, std::abs(current) < 1e4 ? 4 : 6), width);
    if (!typed) return std::nullopt;
    std::ranges::replace(*typed, ',', '.');
    return parseNumber(trim(*typed));
}

std::optional<std::string> TextFields::rename(const std::string& name, const std::vector<std::string>& names,
                                              const std::string& current, float width) {
    const std::optional<std::string> typed = text(name, current, width);
    const bool isTyping = editing_ == ImGui::GetID(("##" + name).c_str());
    const std::string problem =
        typed || isTyping ? renamingProblem(names, nameInAddress(current), std::string(trim(draft_))) : "";
    if (isTyping && !problem.empty() && !draft_.empty()) ui::wrapped(problem, ui::kLive);
    return typed && problem.empty() ? std::optional(std::string(trim(*typed))) : std::nullopt;
}

}  // namespace pvj
