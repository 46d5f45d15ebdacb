#include "export/touchosc_page.hpp"

namespace pvj::tosc {
namespace {

Type controlTypeFor(const ParamSpec& spec) {
    if (spec.readOnly()) return Type::Lamp;
    switch (spec.kind) {
        case Kind::Trigger: return Type::Push;
        case Kind::Switch: return Type::Toggle;
        case Kind::Choice: return Type::Radio;
        default: return Type::Fader;
    }
}

/// In a set with ready-made looks a layer's control goes to its slot, so that it plays whichever look is on.
std::string addressOf(Target target, const ParameterStore& store) {
    const Schema::Owner owner = store.schema().ownerOf(target.id);
    const std::vector<std::size_t>& layers = store.slots()->layers;
    const auto slot = std::ranges::find(layers, owner.index);
    if (owner.section != Section::Layer || !store.slots()->changeWithLook || slot == layers.end())
        return store.address(target);
    Address address = Address::parse(store.address(target));
    address.section = Section::Slot;
    address.owner = std::to_string(slot - layers.begin() + 1);
    return address.text();
}

}  // namespace

std::string titleOfLayer(std::size_t layer, const ParameterStore& store) {
    const std::vector<std::size_t>& layers = store.slots()->layers;
    const auto slot = std::ranges::find(layers, layer);
    if (!store.slots()->changeWithLook || slot == layers.end()) return store.schema().names(Section::Layer)[layer];
    return "layer " + std::to_string(slot - layers.begin() + 1);
}

Color hue(double turn) {
    return toColor({turn, 0.7, 0.95}, 1);
}

Frame cell(Frame area, std::size_t columns, std::size_t rows, std::size_t index) {
    const int width = area.width / static_cast<int>(columns);
    const int height = area.height / static_cast<int>(rows);
    return {area.x + static_cast<int>(index % columns) * width + kGap / 2,
            area.y + static_cast<int>(index / columns) * height + kGap / 2, width - kGap, height - kGap};
}

Wire PageBuilder::wire(Target target) const {
    const Range knob = store_.knob(target);
    const bool isChoice = store_.spec(target).kind == Kind::Choice;
    return {addressOf(target, store_), knob,
            isChoice ? std::max(store_.number(target), 0.0) : positionOf(store_.number(target), knob, Taper::Linear)};
}

void PageBuilder::add(Target target, std::string caption, Frame frame, Color color) {
    const ParamSpec& spec = store_.spec(target);
    if (spec.kind == Kind::Color) return addColor(target.id, caption, frame, color);
    const Type type = controlTypeFor(spec);
    page.children.push_back({type, caption, frame, color, {wire(target)}});
    // A control reaches the real playlists, and not the word for the act's.
    std::vector<std::string> choices = store_.choices(spec);
    if (spec.has(Trait::NamesPlaylist)) choices.resize(store_.schema().playlistCount());
    for (std::size_t index = 0; index < choices.size(); ++index)
        label(choices[index], cell(frame, choices.size(), 1, index));
    if (choices.empty()) label(std::move(caption), frame);
}

void PageBuilder::addColor(ParamId id, const std::string& caption, Frame frame, Color color) {
    const std::string firstWord = caption.substr(0, std::min<std::size_t>(caption.find(' '), 4));
    const Frame area{frame.x - kGap / 2, frame.y - kGap / 2, frame.width + kGap, frame.height + kGap};
    add({id, Component::Hue}, firstWord + " hue", cell(area, 3, 1, 0), color);
    add({id, Component::Saturation}, "sat.", cell(area, 3, 1, 1), color);
    add({id, Component::Brightness}, "bright.", cell(area, 3, 1, 2), color);
}

void PageBuilder::addSync(Frame frame) {
    page.children.push_back({Type::Push, "sync", frame, {0.6, 0.6, 0.6}, {{"/sync"}}});
    label("sync", frame);
}

void PageBuilder::addPads(Section section, const std::string& leaf, Frame area, std::size_t columns, std::size_t rows,
                          Color color) {
    const std::vector<std::string>& names = store_.schema().names(section);
    for (std::size_t index = 0; index < std::min(names.size(), columns * rows); ++index) {
        const Frame frame = cell(area, columns, rows, index);
        const std::string prefix = Address::prefixOf(section, names[index]);
        add(prefix + "active", "", {frame.x, frame.y, frame.width, 14}, hue(0.35));
        add(prefix + leaf, names[index], {frame.x, frame.y + 16, frame.width, frame.height - 16}, color);
    }
}

void PageBuilder::addScenes(Frame area, std::size_t columns, std::size_t rows) {
    addPads(Section::Scene, "recall", area, columns, rows, hue(0.8));
}

void PageBuilder::addActs(Frame area, std::size_t columns, std::size_t rows) {
    addPads(Section::Act, "start", area, columns, rows, hue(0.6));
}

void PageBuilder::addTitles(Frame area, std::size_t columns, std::size_t rows) {
    addPads(Section::Title, "show", area, columns, rows, hue(0.9));
}

// A button sends 0 when it is let go, which launches nothing.
void PageBuilder::addClips(GlobalKey address, Frame area, std::size_t columns, std::size_t rows) {
    const bool isFull = address.index == GlobalKey("/clip/full").index;
    for (std::size_t index = 0; index < columns * rows; ++index) {
        const std::string caption = (isFull ? "full " : "clip ") + std::to_string(index + 1);
        const Wire sendsNumber{.address = std::string(address.name()), .range = {0, static_cast<double>(index + 1)}};
        page.children.push_back(
            {Type::Push, caption, cell(area, columns, rows, index), hue(isFull ? 0.08 : 0.45), {sendsNumber}});
        label(caption, cell(area, columns, rows, index));
    }
}

void PageBuilder::addRack(Frame area, std::size_t columns, std::size_t rows) {
    for (std::size_t index = 0; index < columns * rows; ++index) {
        const std::string prefix = std::string(kRackPrefix) + std::to_string(index + 1) + "/";
        const std::optional<Target> hold = store_.resolve(prefix + "hold");
        if (!hold) return;
        const Frame place = cell(area, columns, rows, index);
        const Frame column{place.x - kGap / 2, place.y, place.width + kGap, place.height};
        const std::string& name = store_.spec(*hold).group;
        page.children.push_back({Type::Push, name, cell(column, 1, 3, 0), kAlarm, {wire(*hold)}});
        label(name, cell(column, 1, 3, 0));
        add(prefix + "latch", "latch", cell(column, 1, 3, 1), kAlarm);
        add(prefix + "hold_mix", "amount", cell(column, 1, 3, 2), kAlarm);
    }
}

void PageBuilder::addMacros(const std::vector<std::string>& names, Frame area, std::size_t columns) {
    for (std::size_t index = 0; index < kMacroCount; ++index) {
        const bool hasName = index < names.size() && !names[index].empty();
        add(Target{kFirstMacro + index}, hasName ? names[index] : "macro " + std::to_string(index + 1),
            cell(area, columns, kMacroCount / columns, index), hue(0.62));
    }
}

}  // namespace pvj::tosc
