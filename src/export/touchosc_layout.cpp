#include "export/touchosc_layout.hpp"

#include "base/text.hpp"
#include "export/touchosc_page.hpp"
#include "params/modulator_table.hpp"

namespace pvj {
namespace {

using tosc::cell;
using tosc::Control;
using tosc::Frame;
using tosc::hue;
using tosc::kAlarm;
using tosc::kDark;
using tosc::PageBuilder;
using tosc::Type;

constexpr Frame kPage{0, tosc::kTabHeight, 1024, 768 - tosc::kTabHeight};
constexpr std::size_t kMaxStrips = 12;

/// Every parameter from `first` to `last` that a finger can set, a colour a group.
void addGrid(PageBuilder& page, const ParameterStore& store, ParamId first, ParamId last, Frame area,
             std::size_t columns) {
    std::vector<ParamId> ids;
    for (ParamId id = first; id < last; ++id) {
        const ParamSpec& spec = *store[id].spec;
        const bool hasFewChoices = spec.kind != Kind::Choice || store[id].knob.high < 6;
        const bool hasChoice = store[id].knob.high > store[id].knob.low && hasFewChoices && spec.kind != Kind::Text;
        if (hasChoice && !spec.readOnly() && (spec.role != Role::Transient || spec.has(Trait::OnTablet)))
            ids.push_back(id);
    }
    const std::size_t rows = (ids.size() + columns - 1) / columns;
    double turn = 0.4;
    for (std::size_t index = 0; index < ids.size(); ++index) {
        const ParamSpec& spec = *store[ids[index]].spec;
        if (index == 0 || spec.group != store[ids[index - 1]].spec->group) turn += 0.17;
        const std::string caption = (spec.has(Trait::OfShader) ? spec.group + " " : "") + captionOf(spec);
        page.add(Target{ids[index]}, caption, cell(area, columns, rows, index % rows * columns + index / rows),
                 hue(turn));
    }
}

void addGlobals(PageBuilder& page, const ParameterStore& store, std::string_view group, Frame area,
                std::size_t columns) {
    const std::vector<ParamSpec>& globals = ParamTable::globals().specs();
    const auto inGroup = [group](const ParamSpec& spec) { return spec.group == group; };
    const auto first = std::ranges::find_if(globals, inGroup);
    const auto last = std::find_if_not(first, globals.end(), inGroup);
    addGrid(page, store, static_cast<ParamId>(first - globals.begin()), static_cast<ParamId>(last - globals.begin()),
            area, columns);
}

Control masterPage(const ParameterStore& store) {
    PageBuilder page("master", kPage, store);
    const std::size_t strips = std::min(store.slots()->layers.size(), kMaxStrips);
    for (std::size_t slot = 0; slot < strips; ++slot) {
        const auto strip = [&](LayerKey key, const std::string& caption, int y, int height) {
            page.add(Target{store.schema().layerParameter(store.slots()->layers[slot], key)}, caption,
                     cell({6, y, 780, height}, std::max<std::size_t>(strips, 6), 1, slot), hue(0.55));
        };
        strip("opacity", tosc::titleOfLayer(store.slots()->layers[slot], store), 6, 380);
        strip("visible", "show", 386, 64);
        strip("next", "next", 450, 64);
    }
    page.add("/master/level", "level", cell({790, 6, 110, 508}, 1, 1, 0), hue(0.12));
    const Frame buttons{900, 6, 118, 508};
    page.add("/master/blackout", "blackout", cell(buttons, 1, 5, 0), kAlarm);
    page.add("/master/freeze", "freeze", cell(buttons, 1, 5, 1), hue(0.5));
    page.addSync(cell(buttons, 1, 5, 2));
    page.add("/tempo/pulse", "beat", cell(buttons, 1, 5, 3), hue(0.15));
    page.add("/tempo/tap", "tap", cell(buttons, 1, 5, 4), hue(0.15));

    page.addScenes({6, 516, 894, 198}, 8, store.schema().names(Section::Scene).size() > 16 ? 3 : 2);
    page.add("/tempo/downbeat", "the one", cell({900, 516, 118, 198}, 1, 2, 0), hue(0.15));
    page.add("/autopilot/on", "autopilot", cell({900, 516, 118, 198}, 1, 2, 1), hue(0.8));
    return page.page;
}

/// Adds a page for the parameters of shaders, if there are any.
void addShaderPage(Control& pager, const ParameterStore& store, const std::string& owner, Schema::IdRange ids) {
    if (ids.first == ids.end) return;
    PageBuilder page(owner + " fx", kPage, store);
    addGrid(page, store, ids.first, ids.end, {6, 6, kPage.width - 12, kPage.height - 12}, 4);
    pager.children.push_back(page.page);
}

Control cameraPage(const ParameterStore& store) {
    PageBuilder page("camera", kPage, store);
    const Frame pad{9, 9, 500, 500};
    page.page.children.push_back(
        {Type::Pad,
         "camera",
         pad,
         hue(0.55),
         {page.wire({GlobalKey("/camera/x").index}), page.wire({GlobalKey("/camera/y").index})}});
    page.label("camera", {pad.x, pad.y, pad.width, 30});
    addGlobals(page, store, "Camera", {516, 6, 502, 338}, 2);
    addGlobals(page, store, "Atmosphere", {516, 344, 502, 170}, 2);
    addGlobals(page, store, "Master", {6, 516, 1012, 198}, 3);
    return page.page;
}

Control mixPage(const ParameterStore& store, const std::vector<std::string>& macroNames) {
    PageBuilder page("mix", kPage, store);
    page.addMacros(macroNames, {6, 6, 1012, 360}, kMacroCount);
    const Frame switches{6, 372, 1012, 80};
    page.add("/cue/on", "cue", cell(switches, 6, 1, 0), hue(0.35));
    page.add("/cue/controls", "edit the cue", cell(switches, 6, 1, 1), hue(0.35));
    page.add("/mix/beats", "beats", cell(switches, 3, 1, 1), hue(0.15));
    page.add("/mix/quantize", "quantize", cell(switches, 3, 1, 2), hue(0.15));
    page.add("/mix/transition", "transition", cell({6, 452, 1012, 80}, 1, 1, 0), hue(0.8));
    page.add("/mix/fader", "mix", cell({6, 538, 812, 176}, 1, 1, 0), hue(0.35));
    page.add("/mix/go", "go", cell({818, 538, 200, 176}, 1, 1, 0), hue(0.35));
    return page.page;
}

Control nightPage(const ParameterStore& store) {
    PageBuilder page("night", kPage, store);
    page.addActs({6, 6, 894, 90}, 7, 1);
    page.add("/master/blackout", "blackout", cell({900, 6, 118, 90}, 1, 1, 0), kAlarm);
    page.addClips("/clip/launch", {6, 100, 894, 160}, 8, 2);
    page.add("/clip/stop", "stop", cell({900, 100, 118, 230}, 1, 1, 0), hue(0.08));
    page.addClips("/clip/full", {6, 260, 894, 70}, 8, 1);
    page.addTitles({6, 334, 894, 160}, 7, 2);
    page.add("/title/hide", "no title", cell({900, 334, 118, 160}, 1, 2, 0), hue(0.9));
    page.add("/logo/on", "logo", cell({900, 334, 118, 160}, 1, 2, 1), hue(0.9));
    page.addRack({6, 498, 1012, 216}, 8, 1);
    return page.page;
}

}  // namespace

Control touchOscLayout(const ParameterStore& store, const std::vector<std::string>& macroNames) {
    const Frame whole{0, 0, kPage.width, kPage.y + kPage.height};
    Control pager{Type::Pager, "pages", whole, kDark, {}, {masterPage(store), cameraPage(store)}};
    addShaderPage(pager, store, "master", store.schema().globalShaderParameters());
    for (std::size_t layer = 0; layer < store.layerCount(); ++layer) {
        const Schema::IdRange ids = store.schema().layerParameters(layer);
        PageBuilder page(tosc::titleOfLayer(layer, store), kPage, store);
        const ParamId firstOfShaders = ids.first + kLayerTable.size();
        addGrid(page, store, ids.first, firstOfShaders, {6, 6, kPage.width - 12, kPage.height - 12}, 4);
        pager.children.push_back(page.page);
        addShaderPage(pager, store, tosc::titleOfLayer(layer, store), {firstOfShaders, ids.end});
    }
    // These come last, so that the other pages have the numbers that people know.
    pager.children.push_back(mixPage(store, macroNames));
    pager.children.push_back(nightPage(store));
    return {Type::Root, "portalvj", whole, kDark, {}, {pager}};
}

}  // namespace pvj
