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
    const std::vector<std::string>& choices = store_.choices(spec);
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

void PageBuilder::addScenes(Frame area, std::size_t columns, std::size_t rows) {
    const Schema& schema = store_.schema();
    const std::vector<std::string>& names = schema.names(Section::Scene);
    for (std::size_t scene = 0; scene < std::min(names.size(), columns * rows); ++scene) {
        const Frame frame = cell(area, columns, rows, scene);
        add(Target{schema.sceneParameter(scene, "active")}, "", {frame.x, frame.y, frame.width, 14}, hue(0.35));
        add(Target{schema.sceneParameter(scene, "recall")}, names[scene],
            {frame.x, frame.y + 16, frame.width, frame.height - 16}, hue(0.8));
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
