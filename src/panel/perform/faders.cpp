#include "panel/perform/faders.hpp"

#include "panel/files/media_uses.hpp"

namespace pvj {
namespace {

using ui::em;

void drawLayerFader(const PanelFrame& frame, std::size_t layer) {
    const Schema& schema = frame.show.schema();
    const float switchWidth = em(3);
    ImGui::PushID(static_cast<int>(layer));
    frame.widgets.slider(schema.layerParameter(layer, "opacity"),
                         ImGui::GetContentRegionAvail().x - switchWidth - ImGui::GetStyle().ItemSpacing.x,
                         ui::drawable(shownName(frame.show.look->parts.layers[layer])) + "  ");
    takeDropForLayer(frame, frame.show.look->parts.layers[layer]);
    ImGui::SameLine();
    frame.widgets.button(schema.layerParameter(layer, "visible"), "show", ui::kCalmGood, {switchWidth, 0});
    ImGui::PopID();
}

void drawVaryButton(const PanelFrame& frame) {
    const Look* look = frame.show.look->look();
    const bool varies = !frame.show.set->own.vary->empty() || (look != nullptr && !look->vary->empty());
    const auto variation = std::llround(frame.show.store.number("/master/variation"));
    const std::string words = !varies          ? "has no variations"
                              : variation == 0 ? "as written"
                                               : "variation " + std::to_string(variation);
    ui::alignRight({words.c_str(), "Vary the look"});
    ui::text(words, ui::kQuiet);
    ImGui::SameLine();
    ImGui::BeginDisabled(!varies);
    frame.widgets.button(GlobalKey("/master/vary").index, "Vary the look");
    ImGui::EndDisabled();
}

}  // namespace

float leastHeightOfMacros() {
    return 3 * ImGui::GetFrameHeightWithSpacing();
}

void drawMacroFaders(const PanelFrame& frame) {
    ui::partTitle("Macros");
    drawVaryButton(frame);
    std::vector<std::size_t> used;
    for (std::size_t index = 0; index < kMacroCount; ++index) {
        if (!frame.show.look->parts.macros[index].targets.empty()) used.push_back(index);
    }
    if (used.empty()) return ui::wrapped("One knob can move many things. Right-click any slider to add it to a macro.");

    const ImGuiStyle& style = ImGui::GetStyle();
    const ImVec2 room{ImGui::GetContentRegionAvail().x + style.ItemSpacing.x,
                      ImGui::GetContentRegionAvail().y + style.ItemSpacing.y};
    constexpr std::size_t kMostColumns = 4;
    std::size_t columns = 1;
    const auto rows = [&] { return std::ceil(static_cast<float>(used.size()) / static_cast<float>(columns)); };
    while (columns < kMostColumns && rows() * ImGui::GetFrameHeightWithSpacing() > room.y) columns *= 2;
    const float width = std::floor(room.x / static_cast<float>(columns)) - style.ItemSpacing.x;
    const float height = std::clamp(room.y / rows() - style.ItemSpacing.y, ImGui::GetFrameHeight(), em(3));

    ImGui::PushStyleVar(ImGuiStyleVar_FramePadding, {style.FramePadding.x, std::floor((height - em(1)) / 2)});
    for (std::size_t place = 0; place < used.size(); ++place) {
        if (place % columns != 0) ImGui::SameLine();
        const std::string title = macroTitle(frame.show.look->parts.macros[used[place]], used[place]);
        frame.widgets.slider(kFirstMacro + used[place], width, ui::drawable(title) + "  ", width > em(7));
    }
    ImGui::PopStyleVar();
}

void drawLayerFaders(const PanelFrame& frame) {
    ui::partTitle("Layers");
    ui::alignRight({"Add a layer"});
    drawAddLayerButton(frame);
    ImGui::BeginChild("faders");
    const std::vector<std::string>& layers = frame.show.selection.layers();
    ImGuiListClipper clipper;
    for (clipper.Begin(static_cast<int>(layers.size())); clipper.Step();) {
        for (int slot = clipper.DisplayStart; slot < clipper.DisplayEnd; ++slot) {
            const std::string& name = layers[static_cast<std::size_t>(slot)];
            drawLayerFader(frame, indexNamed(frame.show.look->parts.layers, name).value());
        }
    }
    ImGui::EndChild();
}

}  // namespace pvj
