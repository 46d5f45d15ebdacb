#include "panel/tabs/tabs.hpp"

namespace pvj {

void drawLayerTab(const PanelFrame& frame) {
    if (!frame.selected()) return ui::wrapped(kNoLayerText);
    const Schema& schema = frame.show.schema();
    const Schema::IdRange ids = schema.layerParameters(*frame.selected());
    // The controls for clips are on the Pictures tab.
    const std::string_view clipGroup = kLayerTable[LayerKey("clip_rate").index].group;
    std::vector<std::string> groups;
    for (ParamId id = ids.first; id < ids.end; ++id) {
        const std::string& group = schema.spec(id).group;
        if (group != clipGroup && std::ranges::count(groups, group) == 0) groups.push_back(group);
    }
    frame.widgets.groups(groups, ids);
}

}  // namespace pvj
