#include "panel/widgets/mapping_mode.hpp"

#include <imgui_internal.h>
#include <cstring>
#include "panel/widgets/parameter_menu.hpp"
#include "panel/window/imgui_versions.hpp"
#include "show/set/words.hpp"

namespace pvj {
namespace {

using ui::em;

/// As it is printed on the key.
std::string keyCaption(std::string name) {
    const std::map<std::string, std::string> signs{{"left_bracket", "["}, {"right_bracket", "]"}, {"semicolon", ";"},
                                                   {"slash", "/"},        {"backslash", "\\"},    {"comma", ","},
                                                   {"period", "."}};
    if (const auto sign = signs.find(name); sign != signs.end()) return sign->second;
    if (name.starts_with("numpad")) return "Num " + name.substr(std::strlen("numpad"));
    std::ranges::replace(name, '_', ' ');
    if (!name.empty()) name[0] = static_cast<char>(std::toupper(static_cast<unsigned char>(name[0])));
    return name;
}

/// Short enough for a small button. Of several controls, MIDI is named before OSC and keys.
std::string tagOf(const std::vector<BoundControl>& controls) {
    const auto kindOf = [](const BoundControl& control) { return control.binding.source.kind; };
    ControlSource source = std::ranges::min(controls, {}, kindOf).binding.source;
    source.channel = 0;
    return (source.kind == ControlKind::Key ? keyCaption(source.name) : sourceText(source)) +
           (controls.size() > 1 ? " +" : "");
}

}  // namespace

void MappingMode::toggle() {
    isOn_ = !isOn_;
    chosen_.reset();
    engine_.post(request::Learn{});
}

void MappingMode::learnChosen() {
    if (chosen_) engine_.post(request::Learn{.address = chosen_->address, .value = chosen_->value, .home = home_});
}

void MappingMode::takeClick() {
    ImGuiIO& io = ImGui::GetIO();
    const std::vector<Offer> offers = std::exchange(offers_, {});
    const bool isPress = io.MouseDown[0] && !wasButtonDown_;
    const auto clicked =
        std::ranges::find_if(offers, [&io](const Offer& offer) { return offer.box.contains(io.MousePos); });
    if (isOn_ && isPress && clicked != offers.end() && GImGui->OpenPopupStack.empty()) {
        io.MouseDown[0] = false;
        chosen_ = *clicked;
        learnChosen();
    }
    wasButtonDown_ = io.MouseDown[0];
}

void MappingMode::offer(const ShowView& show, ParamId id) {
    const ParamSpec& spec = *show.store[id].spec;
    if (!isOn_ || spec.readOnly() || spec.kind == Kind::Text) return;
    std::vector<BoundControl> controls;
    const auto [first, last] = show.bindings->byParameter.equal_range(id);
    for (auto bound = first; bound != last; ++bound) controls.push_back(bound->second);
    offer(show.store.address({id}), std::nullopt, std::move(controls));
}

void MappingMode::offer(const std::string& address, const std::optional<Value>& value,
                        std::vector<BoundControl> controls) {
    if (!isOn_ || !ImGui::IsItemVisible() || !GImGui->BeginPopupStack.empty()) return;
    ImRect seen(ImGui::GetItemRectMin(), ImGui::GetItemRectMax());
    seen.ClipWithFull(ImGui::GetCurrentWindow()->ClipRect);
    const Offer& made = offers_.emplace_back(
        Offer{.address = address, .value = value, .controls = std::move(controls), .box = {seen.Min, seen.Max}});
    if (isChosen(made)) chosen_ = made;

    const ImVec2 low = ImGui::GetItemRectMin();
    const ImVec2 high = ImGui::GetItemRectMax();
    ImDrawList& draw = *ImGui::GetWindowDrawList();
    draw.AddRectFilled(low, high, (ui::kMapped & ~IM_COL32_A_MASK) | IM_COL32(0, 0, 0, made.controls.empty() ? 35 : 90),
                       em(0.2F));
    if (!made.controls.empty() && high.x - low.x > em(2)) {
        const std::string tag = ui::drawable(printable(tagOf(made.controls)));
        const float size = std::round(em(0.7F));
        const float width =
            std::min(ImGui::GetFont()->CalcTextSizeA(size, FLT_MAX, 0, tag.c_str()).x + em(0.3F), high.x - low.x);
        const ImVec4 box{high.x - width, low.y, high.x, low.y + size};
        draw.AddRectFilled({box.x, box.y}, {box.z, box.w}, ui::kMapped);
        draw.AddText(nullptr, size, {box.x + em(0.15F), box.y}, IM_COL32_WHITE, tag.c_str(), nullptr, 0, &box);
    }
    if (isChosen(made)) ui::frameInside(low, high, ui::kLive);
}

void MappingMode::drawChosen(const ShowView& show) {
    if (!chosen_) return ui::text("Click a control. Then move a knob, or press a pad or a key.", ui::kLive);
    std::vector<Binding> removable;
    std::vector<std::string> names;
    for (const BoundControl& control : chosen_->controls) {
        if (control.canBeRemoved) removable.push_back(control.binding);
        names.push_back(printable(sourceText(control.binding.source)));
    }
    if (!removable.empty()) {
        if (ui::button("Unmap")) {
            engine_.post(request::Learn{});
            engine_.post(request::EditBindings{.removed = removable});
        }
        ImGui::SameLine();
    }
    const std::string words = printable(wordsFor(chosen_->address, chosen_->value, *show.set));
    if (!show.learningFor.empty()) return ui::text("Move a knob, or press a pad or a key, for " + words, ui::kLive);
    if (!show.displaced.bindings.empty()) return drawDisplaced(show, engine_);
    ui::text(
        words + (names.empty() ? " has no control." : " is on " + join(names, " and ") + ".") + " Click the next one.",
        ui::kGood);
}

void MappingMode::drawLine(const ShowView& show) {
    const bool isEscaped =
        ui::isKeyPressed(ImGuiKey_Escape) && show.learningFor.empty() && GImGui->OpenPopupStack.empty();
    if (ui::lamp("Done", true, ui::kMapped) || isEscaped) toggle();
    ImGui::SameLine(0, em(1));
    ui::text("Keep with", ui::kQuiet);
    for (const auto& [home, label] :
         {std::pair(BindingHome::Set, "This set"), std::pair(BindingHome::Machine, "This computer")}) {
        ImGui::SameLine();
        if (ui::lamp(label, home_ == home, ui::kAccent)) {
            home_ = home;
            if (!show.learningFor.empty()) learnChosen();
        }
        ui::help(home == BindingHome::Set ? "What you map now is saved and packed with the set"
                                          : "What you map now plays in every set, and stays on this computer");
    }
    ImGui::SameLine(0, em(1));
    drawChosen(show);
}

}  // namespace pvj
