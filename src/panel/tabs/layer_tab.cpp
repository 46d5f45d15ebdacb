#include "panel/tabs/tabs.hpp"

namespace pvj {
namespace {

void drawMaskFile(const PanelFrame& frame) {
    const LayerDescription& layer = frame.show.look->parts.layers[*frame.selected()];
    const float width = ParameterWidgets::caption("mask file");
    const std::string name = layer.mask ? Path(layer.mask->name).filename().string() : "choose a logo";
    ui::prepareTyped(name);
    if (ImGui::Button((name + "###mask").c_str(), {width, 0}))
        frame.browser.showForLayer(FileBrowser::Purpose::ChooseMask, layer.name, frame.show);
    ui::name("mask file");
    ui::help("A PNG or SVG whose outline becomes the window");
}

}  // namespace

void drawLayerTab(const PanelFrame& frame) {
    if (!frame.selected()) return ui::wrapped(kNoLayerText);
    const Schema& schema = frame.show.schema();
    if (frame.show.side == Side::Cue && frame.show.overlays.contains(schema.names(Section::Layer)[*frame.selected()]))
        return ui::wrapped(
            "This is an overlay, which stays on the wall whatever the mix does. Choose LIVE to edit it.");
    // Those of its shaders are on the Effects tab.
    const ParamId first = schema.layerParameters(*frame.selected()).first;
    const Schema::IdRange ids{.first = first, .end = first + kLayerTable.size()};
    // The controls for clips are on the Pictures tab.
    const std::string_view clipGroup = kLayerTable[LayerKey("clip_rate").index].group;
    // What is played most comes first, so that it is in view without scrolling.
    std::vector<std::string> groups{"Window", "Light", "Picture", "Place", "Mix", "Fog", "Text"};
    for (ParamId id = ids.first; id < ids.end; ++id) {
        const std::string& group = schema.spec(id).group;
        if (group != clipGroup && std::ranges::count(groups, group) == 0) groups.push_back(group);
    }
    const ParamId maskText = schema.layerParameter(*frame.selected(), "mask_text");
    frame.widgets.groups(groups, ids, [&](ParamId id) {
        if (id == maskText) drawMaskFile(frame);
    });
}

}  // namespace pvj
