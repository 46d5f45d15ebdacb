#include "panel/devices/binding_list.hpp"

#include <fmt/core.h>

#include "base/text.hpp"
#include "show/set/words.hpp"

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

BindingHome homeOf(const ListedBinding& listed) {
    return listed.mapping == kMappingOfSet ? BindingHome::Set : BindingHome::Machine;
}

bool isOwn(const ListedBinding& listed) {
    return listed.mapping.empty() || listed.mapping == kMappingOfSet;
}

/// From the set to the machine, or the other way.
void moveToOtherHome(const PanelFrame& frame, std::span<const ListedBinding> listed) {
    std::vector<Binding> bindings;
    std::ranges::transform(listed, std::back_inserter(bindings), &ListedBinding::binding);
    const BindingHome other = homeOf(listed.front()) == BindingHome::Set ? BindingHome::Machine : BindingHome::Set;
    frame.engine.post(request::EditBindings{.removed = bindings, .added = bindings, .home = other});
}

void drawOwnBindingButtons(const PanelFrame& frame, const std::string& name, const ListedBinding& listed) {
    const bool isOfSet = homeOf(listed) == BindingHome::Set;
    if (ImGui::Button(isOfSet ? "\u2193" : "\u2191", {em(1.6F), 0})) moveToOtherHome(frame, {&listed, 1});
    ui::name("move " + name);
    ui::help(isOfSet ? "Keep it with this computer, for every set" : "Keep it with this set");
    ImGui::SameLine(0, em(0.2F));
    if (ImGui::Button("×", {-1, 0})) frame.engine.post(request::EditBindings{.removed = {listed.binding}});
    ui::name("remove " + name);
}

void drawBindingRow(const PanelFrame& frame, const ListedBinding& listed, const Schema& schemaOfSet) {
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
    const std::string words = printable(wordsFor(binding.to, binding.value, *frame.show.set));
    const bool isInSet = schemaOfSet.explain(binding.to).lacking.empty();
    ui::text(words, isInSet ? 0 : ui::kQuiet);
    ui::help(words + (isInSet ? "" : ", which this set does not have") + "\n" + binding.to);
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
    if (isOwn(listed)) drawOwnBindingButtons(frame, name, listed);
    if (binding != listed.binding)
        frame.engine.post(
            request::EditBindings{.removed = {listed.binding}, .added = {binding}, .home = homeOf(listed)});
}

void drawBindingTable(const PanelFrame& frame, std::span<const ListedBinding> bindings) {
    if (!ImGui::BeginTable("bindings", 6, ImGuiTableFlags_RowBg | ImGuiTableFlags_PadOuterX)) return;
    const std::array<std::pair<const char*, float>, 6> columns{
        {{"Control", 7.5F}, {"Plays", 0}, {"From, to", 10.8F}, {"Mode", 5.4F}, {"Curve", 6.4F}, {"", 3.4F}}};
    for (const auto& [title, width] : columns)
        ImGui::TableSetupColumn(
            title, width > 0 ? ImGuiTableColumnFlags_WidthFixed : ImGuiTableColumnFlags_WidthStretch, em(width));
    ImGui::TableHeadersRow();
    const std::shared_ptr<const Schema> schemaOfSet = schemaOf(*frame.show.set);
    ImGuiListClipper clipper;
    for (clipper.Begin(static_cast<int>(bindings.size())); clipper.Step();) {
        for (int index = clipper.DisplayStart; index < clipper.DisplayEnd; ++index) {
            ImGui::PushID(index);
            drawBindingRow(frame, bindings[static_cast<std::size_t>(index)], *schemaOfSet);
            ImGui::PopID();
        }
    }
    ImGui::EndTable();
}

}  // namespace

void drawBindingList(const PanelFrame& frame) {
    ui::partTitle("Bindings");
    ui::wrapped(
        "\"Map\", at the top, binds one control after another. A right-click on any control learns it for this "
        "computer.");
    const std::vector<ListedBinding>& all = frame.show.bindings->listed;
    for (auto first = all.begin(); first != all.end();) {
        const auto end =
            std::find_if(first, all.end(), [&](const ListedBinding& other) { return other.mapping != first->mapping; });
        const bool isLearned = first->mapping.empty();
        const std::string title = isLearned                         ? "This computer"
                                  : first->mapping == kMappingOfSet ? "This set"
                                                                    : printable(first->mapping);
        ImGui::PushID(title.c_str());
        const bool isOpen = ui::fold(
            title, fmt::format("{} {}", end - first, end - first == 1 ? "binding" : "bindings"), isOwn(*first));
        if (isOpen && isLearned && ui::button("Move them all to this set")) moveToOtherHome(frame, {first, end});
        if (isOpen && isLearned) ui::help("They are then saved and packed with the set, and play in no other");
        if (isOpen) drawBindingTable(frame, {first, end});
        ImGui::PopID();
        first = end;
    }
}

}  // namespace pvj
