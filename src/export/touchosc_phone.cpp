#include "export/touchosc_layout.hpp"
#include "export/touchosc_page.hpp"

namespace pvj {
namespace {

using tosc::cell;
using tosc::hue;

/// A control of this layout is at least 44 points each way, which a thumb can hit.
constexpr tosc::Frame kPhonePage{0, tosc::kTabHeight, 390, 780 - tosc::kTabHeight};
/// What a page has under the row that all pages share.
constexpr tosc::Frame kPhoneBody{3, 84, 384, 645};

/// Blackout is on every page.
tosc::PageBuilder phonePage(const std::string& title, const ParameterStore& store) {
    tosc::PageBuilder page(title, kPhonePage, store);
    const tosc::Frame row{3, 3, 384, 78};
    page.add("/master/blackout", "blackout", cell(row, 4, 1, 0), tosc::kAlarm);
    page.add("/master/freeze", "freeze", cell(row, 4, 1, 1), hue(0.5));
    page.addSync(cell(row, 4, 1, 2));
    page.add("/tempo/tap", "tap", cell(row, 4, 1, 3), hue(0.15));
    return page;
}

tosc::Control phoneMixPage(const ParameterStore& store) {
    tosc::PageBuilder page = phonePage("mix", store);
    const auto row = [](std::size_t index, std::size_t columns, std::size_t column) {
        return cell(kPhoneBody, columns, 6, index * columns + column);
    };
    page.add("/master/level", "level", row(0, 1, 0), hue(0.12));
    page.add("/tempo/pulse", "beat", row(1, 2, 0), hue(0.15));
    page.add("/tempo/downbeat", "the one", row(1, 2, 1), hue(0.15));
    page.add("/scene/back", "scene back", row(2, 2, 0), hue(0.8));
    page.add("/scene/forward", "scene forward", row(2, 2, 1), hue(0.8));
    page.add("/cue/on", "cue", row(3, 2, 0), hue(0.35));
    page.add("/autopilot/on", "autopilot", row(3, 2, 1), hue(0.8));
    page.add("/mix/fader", "mix", row(4, 1, 0), hue(0.35));
    page.add("/mix/go", "go", row(5, 1, 0), hue(0.35));
    return page.page;
}

tosc::Control phoneNightPage(const ParameterStore& store) {
    tosc::PageBuilder page = phonePage("night", store);
    page.addActs({3, 84, 384, 144}, 3, 2);
    page.addClips("/clip/launch", {3, 228, 384, 112}, 4, 2);
    const tosc::Frame row{3, 340, 384, 65};
    page.add("/clip/stop", "stop", cell(row, 4, 1, 0), hue(0.08));
    page.add("/title/next", "next title", cell(row, 4, 1, 1), hue(0.9));
    page.add("/title/hide", "no title", cell(row, 4, 1, 2), hue(0.9));
    page.add("/logo/on", "logo", cell(row, 4, 1, 3), hue(0.9));
    page.addRack({3, 405, 384, 324}, 4, 2);
    return page.page;
}

tosc::Control phoneLayersPage(const ParameterStore& store) {
    constexpr std::size_t kRows = 8;
    tosc::PageBuilder page = phonePage("layers", store);
    const Schema& schema = store.schema();
    for (std::size_t slot = 0; slot < std::min(store.slots()->layers.size(), kRows); ++slot) {
        const std::size_t layer = store.slots()->layers[slot];
        page.add(Target{schema.layerParameter(layer, "opacity")}, tosc::titleOfLayer(layer, store),
                 cell(kPhoneBody, 2, kRows, 2 * slot), hue(0.55));
        page.add(Target{schema.layerParameter(layer, "visible")}, "show", cell(kPhoneBody, 4, kRows, 4 * slot + 2),
                 hue(0.55));
        page.add(Target{schema.layerParameter(layer, "next")}, "next", cell(kPhoneBody, 4, kRows, 4 * slot + 3),
                 hue(0.55));
    }
    return page.page;
}

}  // namespace

tosc::Control touchOscPhoneLayout(const ParameterStore& store, const std::vector<std::string>& macroNames) {
    tosc::PageBuilder scenes = phonePage("scenes", store);
    scenes.addScenes(kPhoneBody, 3, 7);
    tosc::PageBuilder macros = phonePage("macros", store);
    macros.addMacros(macroNames, kPhoneBody, 1);
    const tosc::Frame whole{0, 0, kPhonePage.width, kPhonePage.y + kPhonePage.height};
    const tosc::Control pager{
        tosc::Type::Pager,
        "pages",
        whole,
        tosc::kDark,
        {},
        {phoneMixPage(store), scenes.page, macros.page, phoneLayersPage(store), phoneNightPage(store)}};
    return {tosc::Type::Root, "portalvj", whole, tosc::kDark, {}, {pager}};
}

}  // namespace pvj
