#include "panel/edit/modulator_list.hpp"

#include "base/text.hpp"
#include "show/set/words.hpp"

namespace pvj {
namespace {

using ui::em;

void drawModulator(const PanelFrame& frame, std::size_t index) {
    const ModulatorDescription& modulator = frame.show.look->parts.modulators[index];
    const auto id = [&](ModulatorKey key) { return frame.show.schema().modulatorParameter(index, key); };
    const auto shape = static_cast<ModulatorShape>(frame.show.store.number(Target{id("shape")}));
    ImGui::PushID(static_cast<int>(index));
    std::vector<std::string> targets;
    std::ranges::transform(modulator.targets, std::back_inserter(targets),
                           [&frame](const std::string& target) { return wordsFor(target, *frame.show.set); });
    ui::heading(modulator.name);
    ui::wrapped("Moves " + join(targets, ", "));
    frame.widgets.button(id("on"), "on", ui::kGood, {em(4), 0});
    ImGui::SameLine();
    if (ui::button("Remove")) frame.edit(RemoveModulator{modulator.name});
    for (ParamId row = id("shape"); row <= id("fire"); ++row) {
        const bool isForEnvelopes = row >= id("trigger");
        if (isForEnvelopes && shape != ModulatorShape::Envelope) continue;
        if (row == id("phase") && bandOf(shape)) continue;
        frame.widgets.row(row);
    }
    ImGui::PopID();
}

}  // namespace

void drawModulatorList(const PanelFrame& frame) {
    const std::size_t count = frame.show.look->parts.modulators.size();
    if (count == 0) {
        ui::wrapped(
            "Nothing moves by itself yet. Right-click any slider to attach an LFO, a pulse on the beat, or an audio "
            "band.");
        return;
    }
    if (!ImGui::BeginTable("modulators", ui::columnsThatFit(em(15)), ImGuiTableFlags_PadOuterX)) return;
    for (std::size_t index = 0; index < count; ++index) {
        ImGui::TableNextColumn();
        drawModulator(frame, index);
    }
    ImGui::EndTable();
}

}  // namespace pvj
