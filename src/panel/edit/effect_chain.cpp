#include "panel/edit/effect_chain.hpp"

namespace pvj {
namespace {

using ui::em;

/// Its error if it has one, and its parameters.
void drawShader(const PanelFrame& frame, const ShaderUse& use, const ShaderPlace& place) {
    const auto problem = frame.show.shaderProblems.find(use.file);
    if (problem != frame.show.shaderProblems.end()) {
        // The folder would fill the column, and the heading's help has it.
        std::string words = problem->second;
        const std::string folder = Path(use.file).parent_path().string() + "/";
        ui::wrapped(words.starts_with(folder) ? words.erase(0, folder.size()) : words, ui::kAlarm);
    }
    frame.widgets.shaderRows(frame.show.schema().parametersUnder(place.prefix));
    for (const auto& [input, file] : use.images) ui::text(input + ": " + Path(file).filename().string(), ui::kQuiet);
}

void drawEffect(const PanelFrame& frame, const std::vector<ShaderUse>& chain, std::size_t index,
                const std::string& layer) {
    const ShaderUse& effect = chain[index];
    ImGui::PushID(static_cast<int>(index));
    ImGui::Separator();
    const float right = ImGui::GetCursorPosX() + ImGui::GetContentRegionAvail().x;
    ImGui::AlignTextToFramePadding();
    ui::text(effect.name, ui::kLive);
    ui::help(effect.file);

    const float arrow = em(1.8F);
    const float remove = em(4.6F);
    ImGui::SameLine();
    ImGui::SetCursorPosX(right - 2 * (arrow + ImGui::GetStyle().ItemSpacing.x) - remove);
    for (const int places : {-1, 1}) {
        ImGui::BeginDisabled(places < 0 ? index == 0 : index + 1 == chain.size());
        if (ui::button(places < 0 ? "\u2191" : "\u2193", {arrow, 0}))
            frame.edit(MoveEffect{.layer = layer, .name = effect.name, .places = places});
        ui::name((places < 0 ? "raise " : "lower ") + effect.name);
        ImGui::EndDisabled();
        ImGui::SameLine();
    }
    if (ui::button("Remove", {remove, 0})) frame.edit(RemoveEffect{.layer = layer, .name = effect.name});
    ui::name("remove " + effect.name);
    drawShader(frame, effect, ShaderPlace::ofEffect(layer, effect.name));
    ImGui::PopID();
}

/// An empty layer is the master.
void drawAddButton(const PanelFrame& frame, const std::vector<ShaderUse>& chain, const std::string& layer) {
    ImGui::BeginDisabled(chain.size() >= kMaxEffects);
    if (ui::button("Add an effect")) {
        frame.gallery.show(ShaderKind::Effect, [&engine = frame.engine, layer](const std::string& file) {
            engine.post(request::Edit{AddEffect{.layer = layer, .file = file}});
        });
    }
    ui::name(layer.empty() ? "add a master effect" : "add a layer effect");
    ImGui::EndDisabled();
}

}  // namespace

// An effect that has just been added is scrolled into view.
void drawEffectChain(const PanelFrame& frame, const std::vector<ShaderUse>& chain, const std::string& layer) {
    if (!ui::fold("Effects", chain.empty() ? "none yet" : join(namesOf(chain), ", "), layer.empty())) return;
    drawAddButton(frame, chain, layer);
    int& known = *ImGui::GetStateStorage()->GetIntRef(
        ImGui::GetID(("effects of " + layer + frame.show.look->parts.name).c_str()), static_cast<int>(chain.size()));
    const bool hasNewEffect = std::exchange(known, static_cast<int>(chain.size())) < static_cast<int>(chain.size());
    for (std::size_t index = 0; index < chain.size(); ++index) {
        if (hasNewEffect && index + 1 == chain.size()) ImGui::SetScrollHereY(0.5F);
        drawEffect(frame, chain, index, layer);
    }
}

void drawOtherShader(const PanelFrame& frame, const std::string& role, const ShaderUse& use, const ShaderPlace& place) {
    if (use.file.empty()) return;
    ImGui::Separator();
    ui::text(role + ": " + Path(use.file).stem().string(), ui::kLive);
    ui::help(use.file);
    drawShader(frame, use, place);
}

}  // namespace pvj
