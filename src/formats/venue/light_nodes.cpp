#include "formats/venue/light_nodes.hpp"

#include <fmt/core.h>

#include "formats/venue/shape_nodes.hpp"
#include "venue/light_addresses.hpp"
#include "venue/outputs.hpp"

namespace pvj {
namespace {

constexpr Range kDmxAddresses{1, kDmxChannels};

/// Fills in `protocol`, `universe` and `address`, which a light and the desk both have.
template <typename Patched>
void readPatch(Reader& reader, const yaml::Node& node, Patched& patched) {
    const yaml::Node* protocol = node.find("protocol");
    if (protocol == nullptr) reader.error(node, "this needs a `protocol`: artnet or sacn");
    if (protocol != nullptr && sameName(protocol->text, "art-net")) {
        patched.protocol = DmxProtocol::ArtNet;
    } else if (const std::optional<int> index = reader.choice(protocol, kDmxProtocolNames)) {
        patched.protocol = static_cast<DmxProtocol>(*index);
    }
    const Range universes = universesOf(patched.protocol);
    patched.universe = reader.integer(node.find("universe"), universes).value_or(static_cast<int>(universes.low));
    patched.address = reader.integer(node.find("address"), kDmxAddresses).value_or(1);
}

template <typename Patched>
void addPatch(yaml::Node& map, const Patched& patched) {
    map.add("protocol", nameOf(patched.protocol, kDmxProtocolNames));
    map.add("universe", std::to_string(patched.universe));
    map.add("address", std::to_string(patched.address));
}

void readLightChannels(Reader& reader, const yaml::Node* node, StageLight& light) {
    if (node == nullptr) return;
    std::vector<std::string> words;
    for (const yaml::Node& item : Reader::items(node)) words.push_back(reader.text(&item).value_or("r"));
    try {
        light.channels = parseLightChannels(join(words, " "));
    } catch (const Failure& failure) {
        reader.error(*node, failure.what());
    }
}

void readLightPlace(Reader& reader, const yaml::Node& node, StageLight& light) {
    const yaml::Node* line = node.find("line");
    const int pixels = reader.integer(node.find("pixels"), {1, StageLight::kMostPixels}).value_or(1);
    if (line == nullptr) {
        if (pixels > 1)
            reader.error(*node.find("pixels"), "a strip of several pixels needs a `line` for them to lie on");
        light.place = readCrop(reader, node.find("area"), "an area", Slice::kLeastSide);
    } else if (node.find("area") != nullptr) {
        reader.error(*line, "a light has either a `line` or an `area`");
    } else if (line->items.size() != 2 || line->items.front().items.empty()) {
        reader.error(*line, "a line is its two ends, as in [[0, 0.9], [1, 0.9]]");
    } else {
        light.place = LightLine{.from = readPoint(reader, &line->items.front(), {0, 1}).value_or(Point{}),
                                .to = readPoint(reader, &line->items.back(), {0, 1}).value_or(Point{}),
                                .pixels = pixels};
    }
}

StageLight readStageLight(Reader& reader, const yaml::Node& node) {
    StageLight light{.name = reader.label(node.find("name")).value_or(""),
                     .gamma = reader.number(node.find("gamma"), StageLight::kGammas).value_or(1),
                     .level = reader.number(node.find("level"), {0, 1}).value_or(1),
                     .sends = reader.flag(node.find("send")).value_or(true)};
    readPatch(reader, node, light);
    readLightChannels(reader, node.find("channels"), light);
    readLightPlace(reader, node, light);
    if (const std::optional<std::string> to = reader.text(node.find("to"))) {
        light.to = parseHost(*to);
        if (!light.to) reader.error(*node.find("to"), fmt::format("'{}' is not an address such as 10.0.0.5", *to));
    }
    return light;
}

yaml::Node stageLightNode(const StageLight& light) {
    yaml::Node map = yaml::Node::map(true);
    map.add("name", light.name);
    addPatch(map, light);
    if (light.to) map.add("to", hostText(*light.to));
    map.add("channels", toText(light.channels));
    if (const LightLine* line = light.line()) {
        map.add("pixels", std::to_string(line->pixels));
        map.add("line", pointsNode(std::array{line->from, line->to}));
    }
    if (const Crop* area = std::get_if<Crop>(&light.place)) map.add("area", boxNode(*area));
    if (light.gamma != 1) map.add("gamma", roundedNode(light.gamma));
    if (light.level != 1) map.add("level", roundedNode(light.level));
    if (!light.sends) map.add("send", "false");
    return map;
}

}  // namespace

std::vector<StageLight> readLights(Reader& reader, const yaml::Node& list) {
    const std::span<const yaml::Node> items = Reader::items(&list);
    if (items.size() > StageLight::kMost) {
        reader.error(items[StageLight::kMost],
                     fmt::format("there are more than the limit of {} lights", StageLight::kMost));
        return {};
    }
    const std::vector<std::string> known =
        split("name protocol to universe address channels pixels line area gamma level send", ' ');
    const std::size_t errorsBefore = reader.diagnostics().errorCount();
    std::vector<StageLight> lights;
    for (const yaml::Node& item : items) {
        if (!reader.expectMap(&item, "a light", known)) continue;
        StageLight light = readStageLight(reader, item);
        if (!light.name.empty() && indexNamedInAnyCase(lights, light.name))
            reader.error(item, fmt::format("there is a light called '{}' already", light.name));
        lights.push_back(std::move(light));
    }
    if (reader.diagnostics().errorCount() > errorsBefore || lights.size() != items.size()) return {};
    for (StageLight& light : lights) {
        if (light.name.empty()) light.name = freeNumberAmong(lights, "light ");
    }
    if (const std::optional<LightProblem> problem = findLightProblem(lights))
        reader.error(items[problem->light], problem->cause);
    return lights;
}

std::optional<DeskSettings> readDesk(Reader& reader, const yaml::Node& node) {
    if (sameName(node.text, "off") || !reader.expectMap(&node, "`desk`", {"protocol", "universe", "address"}))
        return std::nullopt;
    DeskSettings desk;
    readPatch(reader, node, desk);
    return desk;
}

yaml::Node lightsNode(const std::vector<StageLight>& lights) {
    yaml::Node list = yaml::Node::list(lights.empty());
    for (const StageLight& light : lights) list.items.push_back(stageLightNode(light));
    return list;
}

yaml::Node deskNode(const std::optional<DeskSettings>& desk) {
    if (!desk) return yaml::Node::plain("off");
    yaml::Node map = yaml::Node::map(true);
    addPatch(map, *desk);
    return map;
}

}  // namespace pvj
