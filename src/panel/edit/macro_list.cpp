#include "panel/edit/macro_list.hpp"

#include <fmt/core.h>
#include "show/set/words.hpp"

namespace pvj {
namespace {

using ui::em;

/// Returns whether it has changed the target.
bool drawMacroRange(const PanelFrame& frame, MacroTarget& target) {
    const ParamSpec* spec = frame.show.schema().explain(target.address).spec;
    bool hasChanged = false;
    const auto drawValue = [&](double& value, const std::string& position) {
        const std::optional<double> typed = frame.fields.number(target.address + " at " + position, value, em(3));
        ui::help("Its value with the macro at " + position);
        if (typed && spec != nullptr) value = spec->limits.clamp(*typed);
        hasChanged = hasChanged || typed.has_value();
        ImGui::SameLine();
    };
    drawValue(target.range.low, "0");
    if (target.middle) drawValue(*target.middle, "0.5");
    drawValue(target.range.high, "1");
    return hasChanged;
}

void drawMacro(const PanelFrame& frame, std::size_t index) {
    MacroDescription macro = frame.show.look->parts.macros[index];
    ImGui::PushID(static_cast<int>(index));
    const std::string hint = fmt::format("Macro {}", index + 1);
    const std::optional<std::string> name = frame.fields.text("name of " + hint, macro.name, em(8), hint.c_str());
    bool hasChanged = name.has_value();
    macro.name = name.value_or(macro.name);
    ImGui::SameLine();
    frame.widgets.slider(kFirstMacro + index, ImGui::GetContentRegionAvail().x);
    std::optional<std::size_t> removed;
    for (std::size_t row = 0; row < macro.targets.size(); ++row) {
        ImGui::PushID(static_cast<int>(row));
        ParameterWidgets::caption(wordsFor(macro.targets[row].address, *frame.show.set),
                                  ImGui::GetContentRegionAvail().x - em(macro.targets[row].middle ? 12.5F : 9));
        hasChanged = drawMacroRange(frame, macro.targets[row]) || hasChanged;
        if (ImGui::Button("×", {-1, 0})) removed = row;
        ui::name("remove " + macro.targets[row].address);
        ImGui::PopID();
    }
    if (removed) macro.targets.erase(macro.targets.begin() + static_cast<std::ptrdiff_t>(*removed));
    if (hasChanged || removed) frame.edit(SetMacro{.index = index, .macro = macro});
    ImGui::Dummy({0, em(0.4F)});
    ImGui::PopID();
}

}  // namespace

void drawMacroList(const PanelFrame& frame) {
    ui::wrapped(
        "A macro moves each of its targets through the values beside it. Right-click any slider to add it to one.");
    ImGui::Spacing();
    if (!ImGui::BeginTable("macros", ui::columnsThatFit(em(24)), ImGuiTableFlags_PadOuterX)) return;
    for (std::size_t index = 0; index < kMacroCount; ++index) {
        ImGui::TableNextColumn();
        drawMacro(frame, index);
    }
    ImGui::EndTable();
}

}  // namespace pvj
