#include "export/touchosc_layout.hpp"

#include "base/text.hpp"
#include "params/modulator_table.hpp"

namespace pvj {
namespace {

using tosc::Control;
using tosc::Frame;
using tosc::Type;

constexpr Frame kPage{0, tosc::kTabHeight, 1024, 768 - tosc::kTabHeight};
constexpr int kGap = 6;
constexpr Color kDark{0.04, 0.04, 0.06};
constexpr Color kAlarm{1, 0.25, 0.2};
constexpr std::size_t kMaxStrips = 12;

Color hue(double turn) {
    return toColor({turn, 0.7, 0.95}, 1);
}

/// Cell `index` of a grid, row by row, with a gap around it.
Frame cell(Frame area, std::size_t columns, std::size_t rows, std::size_t index) {
    const int width = area.width / static_cast<int>(columns);
    const int height = area.height / static_cast<int>(rows);
    return {area.x + static_cast<int>(index % columns) * width + kGap / 2,
            area.y + static_cast<int>(index / columns) * height + kGap / 2, width - kGap, height - kGap};
}

Type controlTypeFor(const ParamSpec& spec) {
    if (spec.readOnly()) return Type::Lamp;
    switch (spec.kind) {
        case Kind::Trigger: return Type::Push;
        case Kind::Switch: return Type::Toggle;
        case Kind::Choice: return Type::Radio;
        default: return Type::Fader;
    }
}

class Page {
public:
    Page(const std::string& title, const ParameterStore& store)
        : page{Type::Page, title, kPage, kDark}, store_(store) {}

    void label(std::string text, Frame frame) { page.children.push_back({Type::Label, std::move(text), frame}); }

    tosc::Wire wire(Target target) const {
        const Range knob = store_.knob(target);
        const bool isChoice = store_.spec(target).kind == Kind::Choice;
        return {
            store_.address(target), knob,
            isChoice ? std::max(store_.number(target), 0.0) : positionOf(store_.number(target), knob, Taper::Linear)};
    }

    /// The control that suits the parameter, with its caption on it.
    void add(Target target, std::string caption, Frame frame, Color color) {
        const ParamSpec& spec = store_.spec(target);
        if (spec.kind == Kind::Color) return addColor(target.id, caption, frame, color);
        const Type type = controlTypeFor(spec);
        page.children.push_back({type, caption, frame, color, {wire(target)}});
        const std::vector<std::string>& choices = store_.choices(spec);
        for (std::size_t index = 0; index < choices.size(); ++index)
            label(choices[index], cell(frame, choices.size(), 1, index));
        if (choices.empty()) label(std::move(caption), frame);
    }

    void add(const std::string& address, const std::string& caption, Frame frame, Color color) {
        add(store_.resolve(address).value(), caption, frame, color);
    }

    Control page;

private:
    /// Three faders side by side. The first has the start of the caption too.
    void addColor(ParamId id, const std::string& caption, Frame frame, Color color) {
        const std::string firstWord = caption.substr(0, std::min<std::size_t>(caption.find(' '), 4));
        const Frame area{frame.x - kGap / 2, frame.y - kGap / 2, frame.width + kGap, frame.height + kGap};
        add({id, Component::Hue}, firstWord + " hue", cell(area, 3, 1, 0), color);
        add({id, Component::Saturation}, "sat.", cell(area, 3, 1, 1), color);
        add({id, Component::Brightness}, "bright.", cell(area, 3, 1, 2), color);
    }

    const ParameterStore& store_;
};

/// Every parameter from `first` to `last` that a finger can set, a colour a group.
void addGrid(Page& page, const ParameterStore& store, ParamId first, ParamId last, Frame area, std::size_t columns) {
    std::vector<ParamId> ids;
    for (ParamId id = first; id < last; ++id) {
        const ParamSpec& spec = *store[id].spec;
        const bool hasChoice =
            store[id].knob.high > store[id].knob.low && store.choices(spec).size() <= 6 && spec.kind != Kind::Text;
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

void addGlobals(Page& page, const ParameterStore& store, std::string_view group, Frame area, std::size_t columns) {
    const std::vector<ParamSpec>& globals = ParamTable::globals().specs();
    const auto inGroup = [group](const ParamSpec& spec) { return spec.group == group; };
    const auto first = std::ranges::find_if(globals, inGroup);
    const auto last = std::find_if_not(first, globals.end(), inGroup);
    addGrid(page, store, static_cast<ParamId>(first - globals.begin()), static_cast<ParamId>(last - globals.begin()),
            area, columns);
}

Control masterPage(const ParameterStore& store) {
    Page page("master", store);
    const std::size_t strips = std::min(store.layerCount(), kMaxStrips);
    for (std::size_t layer = 0; layer < strips; ++layer) {
        const auto strip = [&](LayerKey key, const std::string& caption, int y, int height) {
            page.add(Target{store.schema().layerParameter(layer, key)}, caption,
                     cell({6, y, 780, height}, std::max<std::size_t>(strips, 6), 1, layer), hue(0.55));
        };
        strip("opacity", store.schema().names(Section::Layer)[layer], 6, 380);
        strip("visible", "show", 386, 64);
        strip("next", "next", 450, 64);
    }
    page.add("/master/level", "level", cell({790, 6, 110, 508}, 1, 1, 0), hue(0.12));
    const Frame buttons{900, 6, 118, 508};
    page.add("/master/blackout", "blackout", cell(buttons, 1, 5, 0), kAlarm);
    page.add("/master/freeze", "freeze", cell(buttons, 1, 5, 1), hue(0.5));
    // The first message makes the tablet known, and this one asks for everything again.
    page.page.children.push_back({Type::Push, "sync", cell(buttons, 1, 5, 2), {0.6, 0.6, 0.6}, {{"/sync"}}});
    page.label("sync", cell(buttons, 1, 5, 2));
    page.add("/tempo/pulse", "beat", cell(buttons, 1, 5, 3), hue(0.15));
    page.add("/tempo/tap", "tap", cell(buttons, 1, 5, 4), hue(0.15));

    const Frame scenes{6, 516, 894, 198};
    const Schema& schema = store.schema();
    const std::vector<std::string>& names = schema.names(Section::Scene);
    for (std::size_t scene = 0; scene < std::min<std::size_t>(names.size(), 16); ++scene) {
        const Frame frame = cell(scenes, 8, 2, scene);
        page.add(Target{schema.sceneParameter(scene, "active")}, "", {frame.x, frame.y, frame.width, 14}, hue(0.35));
        page.add(Target{schema.sceneParameter(scene, "recall")}, names[scene],
                 {frame.x, frame.y + 16, frame.width, frame.height - 16}, hue(0.8));
    }
    page.add("/tempo/downbeat", "the one", cell({900, 516, 118, 198}, 1, 2, 0), hue(0.15));
    page.add("/autopilot/on", "autopilot", cell({900, 516, 118, 198}, 1, 2, 1), hue(0.8));
    return page.page;
}

/// Adds a page for the parameters of shaders, if there are any.
void addShaderPage(Control& pager, const ParameterStore& store, const std::string& owner, Schema::IdRange ids) {
    if (ids.first == ids.end) return;
    Page page(owner + " fx", store);
    addGrid(page, store, ids.first, ids.end, {6, 6, kPage.width - 12, kPage.height - 12}, 4);
    pager.children.push_back(page.page);
}

Control cameraPage(const ParameterStore& store) {
    Page page("camera", store);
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

}  // namespace

Control touchOscLayout(const ParameterStore& store) {
    const Frame whole{0, 0, kPage.width, kPage.y + kPage.height};
    Control pager{Type::Pager, "pages", whole, kDark, {}, {masterPage(store), cameraPage(store)}};
    addShaderPage(pager, store, "master", store.schema().globalShaderParameters());
    for (std::size_t layer = 0; layer < store.layerCount(); ++layer) {
        const Schema::IdRange ids = store.schema().layerParameters(layer);
        Page page(store.schema().names(Section::Layer)[layer], store);
        const ParamId firstOfShaders = ids.first + kLayerTable.size();
        addGrid(page, store, ids.first, firstOfShaders, {6, 6, kPage.width - 12, kPage.height - 12}, 4);
        pager.children.push_back(page.page);
        addShaderPage(pager, store, store.schema().names(Section::Layer)[layer], {firstOfShaders, ids.end});
    }
    return {Type::Root, "portalvj", whole, kDark, {}, {pager}};
}

}  // namespace pvj
