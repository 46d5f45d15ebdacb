#include "panel/parameter_widgets.hpp"

#include <fmt/core.h>

#include "base/text.hpp"
#include "show/edits.hpp"

namespace pvj {
namespace {

using ui::em;
constexpr double kDragGlide = 0.05;

}  // namespace

std::string sourceText(const ControlSource& source) {
    if (source.kind == ControlKind::Osc)
        return source.match.empty() ? source.name : source.name + " " + argumentsText(source.match);
    if (source.kind == ControlKind::Key) return "key " + source.name;
    const std::string control =
        source.kind == ControlKind::PitchBend
            ? "pitch bend"
            : fmt::format("{} {}", kControlKeys[static_cast<std::size_t>(source.kind)], source.number);
    return source.channel == 0 ? control : fmt::format("{} ch {}", control, source.channel);
}

void ParameterWidgets::beginFrame() {
    bound_.clear();
    const Patchbay& patchbay = desk_.controller().patchbay();
    const ParameterStore& store = desk_.show().store();
    std::set<const Binding*> listed;
    const auto add = [&](const Binding& binding, const Mapping& mapping, int pickup) {
        const std::optional<Target> target = store.resolve(binding.to);
        if (target && listed.insert(&binding).second)
            bound_.emplace(target->id, Bound{&binding, mapping.learned, pickup});
    };
    for (const Patchbay::Patch& patch : patchbay.patches()) {
        if (patchbay.isActive(patch, store))
            add(*patch.binding, patchbay.mappings()[patch.rank], patch.response.pickupDirection(*patch.binding, store));
    }
    // What was learned can be removed while its device is unplugged.
    for (const Binding& binding : patchbay.mappings().back().bindings) add(binding, patchbay.mappings().back(), 0);
}

void ParameterWidgets::group(std::string_view group, ParamId first, ParamId last) {
    const ParameterStore& store = desk_.show().store();
    ui::heading(std::string(group));
    for (ParamId id = first; id < last; ++id) {
        const Spec& spec = *store[id].spec;
        const bool isForHands = spec.role == Role::Transient || spec.name == "select" ||
                                (spec.role == Role::Action && spec.kind != Kind::Trigger);
        if (spec.group == group && !spec.readOnly() && !isForHands) row(id);
    }
}

void ParameterWidgets::row(ParamId id) {
    const ParameterStore& store = desk_.show().store();
    const Spec& spec = *store[id].spec;
    if (!ImGui::IsRectVisible({1, ImGui::GetFrameHeight()})) {
        ImGui::Dummy({1, ImGui::GetFrameHeight()});
        return;
    }
    const float left = ImGui::GetCursorPosX();
    ImGui::AlignTextToFramePadding();
    ui::text(spec.kind == Kind::Trigger ? "" : captionOf(spec));
    ImGui::SameLine();
    ImGui::SetCursorPosX(left + em(5.6F));
    const float width = ImGui::GetContentRegionAvail().x;
    const bool isOn = store.number(Target{id}) != 0;
    switch (spec.kind) {
        case Kind::Switch: button(id, isOn ? "on###switch" : "off###switch", ui::kAccent, {em(4), 0}); break;
        case Kind::Trigger: button(id, captionOf(spec).c_str(), ui::kAccent, {width, 0}); break;
        case Kind::Choice: choice(id, width); break;
        case Kind::Color: color(id); break;
        default: slider(id, width);
    }
}

void ParameterWidgets::slider(ParamId id, float width, const std::string& caption) {
    const Parameter& parameter = desk_.show().store()[id];
    const Spec& spec = *parameter.spec;
    const double value = std::get<double>(parameter.value);
    ImGui::PushID(static_cast<int>(id));
    ImGui::InvisibleButton("slider", {std::max(width, 1.0F), ImGui::GetFrameHeight()});
    const ImVec2 low = ImGui::GetItemRectMin();
    const ImVec2 high = ImGui::GetItemRectMax();
    const auto xOf = [&](double number) {
        return low.x + width * static_cast<float>(positionOf(number, parameter.knob, spec.taper));
    };
    if (ImGui::IsItemActivated()) desk_.checkpoint();
    if (ImGui::IsItemActive()) {
        // Shift drags finely from where the value is, and a plain drag follows the pointer.
        const ImGuiIO& io = ImGui::GetIO();
        const float x = io.KeyShift ? xOf(value) + io.MouseDelta.x / 10 : io.MousePos.x;
        if (!io.KeyCtrl && (io.MouseDelta.x != 0 || (ImGui::IsItemActivated() && !io.KeyShift)))
            send(id, valueAt((x - low.x) / width, parameter.knob, spec.taper), kDragGlide);
        if (io.KeyCtrl && ImGui::IsItemActivated()) reset(id);
    }

    ImDrawList& draw = *ImGui::GetWindowDrawList();
    const float rounding = ImGui::GetStyle().FrameRounding;
    const float zero = xOf(0);
    draw.AddRectFilled(
        low, high, ImGui::GetColorU32(ImGui::IsItemHovered() ? ImGuiCol_FrameBgHovered : ImGuiCol_FrameBg), rounding);
    draw.AddRectFilled({std::min(zero, xOf(value)), low.y},
                       {std::max({zero, xOf(value), std::min(zero, xOf(value)) + 2}), high.y},
                       ImGui::GetColorU32(ImGuiCol_Header), rounding);
    if (desk_.show().modulators().modulates(id)) {
        const float x = xOf(desk_.show().effective(id));
        draw.AddRectFilled({std::min(x, xOf(value)) - 1, high.y - em(0.2F)}, {std::max(x, xOf(value)) + 1, high.y},
                           ui::kLive);
    }
    const int decimals = spec.kind == Kind::Integer ? 0 : parameter.knob.high - parameter.knob.low > 20 ? 1 : 2;
    const std::string label = fmt::format("{}{:.{}f}{}", caption, value, decimals, spec.unit);
    draw.AddText({low.x + em(0.5F), low.y + ImGui::GetStyle().FramePadding.y}, ImGui::GetColorU32(ImGuiCol_Text),
                 label.c_str());

    const auto [first, last] = bound_.equal_range(id);
    const auto shown = std::max_element(first, last, [](const auto& a, const auto& b) {
        return a.second.binding->source.kind > b.second.binding->source.kind;
    });
    if (shown != last && shown->second.binding->source.kind != ControlKind::Key) {
        const int pickup = shown->second.pickup;
        const std::string tag = (pickup > 0   ? "raise \u2191 "
                                 : pickup < 0 ? "lower \u2193 "
                                              : "") +
                                sourceText(shown->second.binding->source);
        const float x = high.x - ImGui::CalcTextSize(tag.c_str()).x - em(0.4F);
        if (x > low.x + ImGui::CalcTextSize(label.c_str()).x + em(0.8F))
            draw.AddText({x, low.y + ImGui::GetStyle().FramePadding.y}, pickup != 0 ? ui::kLive : ui::kQuiet,
                         tag.c_str());
    }
    decorate(id);
    ImGui::PopID();
}

void ParameterWidgets::choice(ParamId id, float width) {
    const ParameterStore& store = desk_.show().store();
    const std::string current = std::get<std::string>(store.portable({id}));
    ImGui::PushID(static_cast<int>(id));
    ImGui::SetNextItemWidth(width);
    if (ImGui::BeginCombo("##choice", current.empty() ? "its own picture" : current.c_str(),
                          ImGuiComboFlags_HeightLarge)) {
        for (const std::string& name : store.choices(*store[id].spec)) {
            if (!ImGui::Selectable(name.c_str(), name == current)) continue;
            desk_.checkpoint();
            send(id, name);
        }
        ImGui::EndCombo();
    } else {
        decorate(id);
    }
    ImGui::PopID();
}

void ParameterWidgets::button(ParamId id, const char* label, ImU32 color, ImVec2 size, bool lit) {
    const Parameter& parameter = desk_.show().store()[id];
    const bool isOn = parameter.value != Value(0.0);
    ImGui::PushID(static_cast<int>(id));
    ui::lamp(label, isOn || lit, color, size);
    // On the press, not the release: a tap or a blackout must not wait for the finger to lift.
    if (ImGui::IsItemActivated()) {
        if (parameter.spec->role == Role::Look || parameter.spec->name == "recall") desk_.checkpoint();
        send(id, isOn ? 0.0 : 1.0);
    }
    decorate(id);
    ImGui::PopID();
}

void ParameterWidgets::color(ParamId id) {
    const Color now = std::get<Color>(desk_.show().store()[id].value);
    std::array channels{static_cast<float>(now.r), static_cast<float>(now.g), static_cast<float>(now.b)};
    ImGui::PushID(static_cast<int>(id));
    if (ImGui::ColorButton("##color", {channels[0], channels[1], channels[2], 1},
                           ImGuiColorEditFlags_NoTooltip | ImGuiColorEditFlags_NoDragDrop, {em(4), 0})) {
        desk_.checkpoint();
        ImGui::OpenPopup("picker");
    }
    ImGui::GetWindowDrawList()->AddRect(ImGui::GetItemRectMin(), ImGui::GetItemRectMax(), ui::kQuiet,
                                        ImGui::GetStyle().FrameRounding);
    decorate(id);
    ImGui::SameLine();
    ui::text(toHex(now), ui::kQuiet);
    if (ImGui::BeginPopup("picker")) {
        ImGui::SetNextItemWidth(em(14));
        if (ImGui::ColorPicker3("##picker", channels.data(),
                                ImGuiColorEditFlags_NoSidePreview | ImGuiColorEditFlags_DisplayHex)) {
            send(id, Color{channels[0], channels[1], channels[2], now.a}, kDragGlide);
        }
        ImGui::EndPopup();
    }
    ImGui::PopID();
}

void ParameterWidgets::decorate(ParamId id) {
    const Parameter& parameter = desk_.show().store()[id];
    const std::string& learning = desk_.controller().learningFor();
    if (!learning.empty() && desk_.show().store().resolve(learning).value_or(Target{id + 1}).id == id) {
        ImGui::GetWindowDrawList()->AddRect(ImGui::GetItemRectMin(), ImGui::GetItemRectMax(), ui::kLive,
                                            ImGui::GetStyle().FrameRounding, 0, 2);
    }
    if (ImGui::IsItemHovered()) {
        std::string words = fmt::format("{}\n{}", parameter.spec->help, parameter.address);
        const auto [first, last] = bound_.equal_range(id);
        for (auto bound = first; bound != last; ++bound)
            words += "\nBound to " + sourceText(bound->second.binding->source);
        ui::help(words + "\nRight-click to type, reset, learn or modulate.");
    }
    if (ImGui::BeginPopupContextItem("menu")) {
        menu(id);
        ImGui::EndPopup();
    }
}

void ParameterWidgets::reset(ParamId id) {
    const Spec& spec = *desk_.show().store()[id].spec;
    send(id, spec.name == "aspect" ? Value("auto") : defaultValue(spec), 0.2);
}

void ParameterWidgets::typedEntry(ParamId id) {
    const Spec& spec = *desk_.show().store()[id].spec;
    if (ImGui::IsWindowAppearing()) {
        typed_ = {};
        toText(spec, desk_.show().store().portable({id})).copy(typed_.data(), typed_.size() - 1);
        ImGui::SetKeyboardFocusHere();
    }
    ImGui::SetNextItemWidth(em(14));
    const bool entered = ImGui::InputText("##typed", typed_.data(), typed_.size(),
                                          ImGuiInputTextFlags_EnterReturnsTrue | ImGuiInputTextFlags_AutoSelectAll);
    const ParsedValue parsed = parseValue(spec, {}, typed_.data());
    if (!parsed.value && typed_[0] != 0) ui::wrapped(parsed.problem, ui::kLive);
    if (!entered || !parsed.value) return;
    desk_.checkpoint();
    send(id, *parsed.value, 0.2);
    ImGui::CloseCurrentPopup();
}

void ParameterWidgets::modulatorMenu(ParamId id) {
    const Parameter& parameter = desk_.show().store()[id];
    const auto offer = [&](const char* label, const std::string& shape) {
        if (!ImGui::MenuItem(label)) return;
        const double depth = (parameter.knob.high - parameter.knob.low) / 10 *
                             (parameter.value == Value(parameter.spec->limits.high) ? -1 : 1);
        desk_.edit([address = parameter.address, shape, depth](ShowDescription& show) {
            addModulator(show, address, shape, depth);
        });
    };
    ImGui::Separator();
    offer("Attach an LFO", "sine");
    offer("Pulse on the beat", "envelope");
    if (ImGui::BeginMenu("Follow the audio")) {
        for (const char* band : {"level", "bass", "mid", "high"}) offer(band, band);
        ImGui::EndMenu();
    }
}

void ParameterWidgets::menu(ParamId id) {
    const Parameter& parameter = desk_.show().store()[id];
    const Spec& spec = *parameter.spec;
    ui::text(parameter.address, ui::kQuiet);
    if (spec.continuous() || spec.kind == Kind::Integer) typedEntry(id);
    if (spec.kind != Kind::Trigger && ImGui::MenuItem("Reset", spec.kind == Kind::Number ? "Ctrl+click" : nullptr)) {
        desk_.checkpoint();
        reset(id);
    }
    ImGui::Separator();
    if (ImGui::MenuItem("Learn a MIDI, OSC or key control")) desk_.learn(parameter.address);
    if (desk_.show().store().layerOf(id) && ImGui::MenuItem("Learn it for whichever layer is selected"))
        desk_.learn("/selected/" + std::string(spec.name));
    const auto [first, last] = bound_.equal_range(id);
    for (auto bound = first; bound != last; ++bound) {
        const Bound& entry = bound->second;
        const std::string label = (entry.removable ? "Remove " : "") + sourceText(entry.binding->source);
        if (ImGui::MenuItem(label.c_str(), entry.removable ? nullptr : "from a file", false, entry.removable))
            desk_.unbind(*entry.binding);
    }
    if (canBeModulated(spec)) modulatorMenu(id);
}

}  // namespace pvj
