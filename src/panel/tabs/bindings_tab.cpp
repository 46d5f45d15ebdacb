#include <fmt/core.h>

#include "base/text.hpp"
#include "panel/tabs/tabs.hpp"

namespace pvj {
namespace {

using ui::em;

struct NamedCurve {
    const char* name;
    std::optional<double> power;
};
constexpr std::array<NamedCurve, 4> kCurves{
    {{"usual", std::nullopt}, {"straight", 1}, {"slow start", 2}, {"fast start", 0.5}}};

std::string controlText(const Binding& binding) {
    std::string text = sourceText(binding.source);
    if (binding.whenShift == true) text += ", shift";
    if (binding.whenBank) text += fmt::format(", bank {}", *binding.whenBank);
    return text;
}

/// `name` tells this row's widgets from the others'.
void drawBindingRange(const PanelFrame& frame, const std::string& name, const ParamSpec& spec, Binding& binding) {
    std::string_view address = binding.to;
    takeCuePrefix(address);
    const std::optional<Target> target = frame.show.store.resolve(address);
    Range range = target ? frame.show.store.knob(*target) : spec.knob;
    range = binding.range.value_or(range);
    const Range limits = spec.kind == Kind::Choice && target ? frame.show.store.knob(*target) : spec.limits;

    if (const auto low = frame.fields.number("low of " + name, range.low, em(3.6F)))
        binding.range = {limits.clamp(*low), range.high};
    ImGui::SameLine();
    if (const auto high = frame.fields.number("high of " + name, range.high, em(3.6F)))
        binding.range = {range.low, limits.clamp(*high)};
    ImGui::SameLine();
    if (ui::lamp("flip", range.low > range.high, ui::kAccent)) binding.range = {range.high, range.low};
    ui::name("flip " + name);
    ui::help("Turns the control's direction round");
}

void drawBindingCurve(const std::string& name, Binding& binding) {
    std::vector<std::string> names;
    std::string current = fmt::format("power {:g}", binding.curve.value_or(1));
    for (const NamedCurve& curve : kCurves) {
        names.emplace_back(curve.name);
        if (curve.power == binding.curve) current = curve.name;
    }
    ImGui::SetNextItemWidth(-1);
    if (const auto picked = ui::combo(("curve of " + name).c_str(), current, names))
        binding.curve = kCurves[*picked].power;
}

void drawBindingRow(const PanelFrame& frame, const ListedBinding& listed) {
    Binding binding = listed.binding;
    const std::string name = sourceText(binding.source) + " " + binding.to;
    const ParamSpec* spec = frame.show.schema().explain(binding.to).spec;
    const bool hasRange = spec != nullptr && spec->role != Role::Action && spec->kind != Kind::Color &&
                          spec->kind != Kind::Text && !binding.value;
    ImGui::TableNextRow(0, ImGui::GetFrameHeight());
    ImGui::TableNextColumn();
    ImGui::AlignTextToFramePadding();
    ui::text(printable(controlText(binding)));
    ui::help(printable(controlText(binding) +
                       (binding.source.device.part.empty() ? "" : " of " + binding.source.device.part)));
    ImGui::TableNextColumn();
    ui::text(binding.to + (binding.value ? " = " + toText({}, *binding.value) : ""));
    ImGui::TableNextColumn();
    if (hasRange) drawBindingRange(frame, name, *spec, binding);
    ImGui::TableNextColumn();
    if (spec != nullptr && spec->role != Role::Action && binding.encoder == Encoder::None && !binding.step) {
        ImGui::SetNextItemWidth(-1);
        const auto mode =
            ui::combo(("mode of " + name).c_str(), nameOf(binding.mode, kModeNames), split(kModeNames, ' '));
        if (mode) binding.mode = static_cast<Mode>(*mode);
    }
    ImGui::TableNextColumn();
    if (hasRange && spec->kind == Kind::Number && binding.mode == Mode::Follow && !binding.step)
        drawBindingCurve(name, binding);
    ImGui::TableNextColumn();
    if (listed.mapping.empty()) {
        if (ImGui::Button("×", {-1, 0})) frame.engine.post(request::EditBindings{.removed = {listed.binding}});
        ui::name("remove " + name);
    }
    if (binding != listed.binding)
        frame.engine.post(request::EditBindings{.removed = {listed.binding}, .added = {binding}});
}

void drawBindingTable(const PanelFrame& frame, std::span<const ListedBinding> bindings) {
    if (!ImGui::BeginTable("bindings", 6, ImGuiTableFlags_RowBg | ImGuiTableFlags_PadOuterX)) return;
    const std::array<std::pair<const char*, float>, 6> columns{
        {{"Control", 9.5F}, {"Moves", 0}, {"From, to", 10.8F}, {"Mode", 5.4F}, {"Curve", 6.4F}, {"", 1.6F}}};
    for (const auto& [title, width] : columns)
        ImGui::TableSetupColumn(
            title, width > 0 ? ImGuiTableColumnFlags_WidthFixed : ImGuiTableColumnFlags_WidthStretch, em(width));
    ImGui::TableHeadersRow();
    ImGuiListClipper clipper;
    for (clipper.Begin(static_cast<int>(bindings.size())); clipper.Step();) {
        for (int index = clipper.DisplayStart; index < clipper.DisplayEnd; ++index) {
            ImGui::PushID(index);
            drawBindingRow(frame, bindings[static_cast<std::size_t>(index)]);
            ImGui::PopID();
        }
    }
    ImGui::EndTable();
}

}  // namespace

void drawBindingsTab(const PanelFrame& frame) {
    ui::wrapped(
        "Right-click any slider, button, scene or picture to learn a control for it. To give a knob a second target, "
        "learn it again and choose \"Keep both\". A binding from a file becomes a learned one when it is changed "
        "here.");
    const std::vector<ListedBinding>& all = frame.show.bindings->listed;
    for (auto first = all.begin(); first != all.end();) {
        const auto end =
            std::find_if(first, all.end(), [&](const ListedBinding& other) { return other.mapping != first->mapping; });
        const bool isLearned = first->mapping.empty();
        const std::string title = isLearned ? "Learned" : printable(first->mapping);
        ImGui::PushID(title.c_str());
        const std::string label = ui::drawable(fmt::format("{} ({})", title, end - first)) + "###group";
        const bool isOpen = ImGui::CollapsingHeader(label.c_str(), isLearned ? ImGuiTreeNodeFlags_DefaultOpen : 0);
        ui::name("bindings of " + title);
        if (isOpen) drawBindingTable(frame, {first, end});
        ImGui::PopID();
        first = end;
    }
}

}  // namespace pvj
