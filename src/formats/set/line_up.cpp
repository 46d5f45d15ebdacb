#include "formats/set/line_up.hpp"

#include <fmt/format.h>

#include "formats/set/addresses.hpp"
#include "formats/set/layers.hpp"
#include "formats/set/palette_entries.hpp"
#include "formats/set/scenes.hpp"
#include "show/autopilot/choices.hpp"
#include "show/set/acts.hpp"

namespace pvj {
namespace {

using Node = yaml::Node;

std::string readWords(Reader& reader, const Node* node, const std::string& key) {
    return std::get<std::string>(reader.value(node, {.name = key, .kind = Kind::Text}, {}).value_or(""));
}

void readTitle(Reader& reader, const Node& node, const SetOptions& options, TitleDescription& title) {
    // Words alone are short for {text: WORDS}.
    const bool isShort = node.type == Node::Type::Scalar;
    if (!isShort) reader.expectMap(&node, "a title", {"text", "image", "style", "hold", "font", "color"});
    title.text = readWords(reader, isShort ? &node : node.find("text"), "text");
    if (const auto image = readPictureFile(reader, node, "image", "the title shows nothing", options))
        title.image = image->name;
    if (trim(title.text).empty() == title.image.empty()) reader.error(node, "a title needs either `text` or `image`");
    title.style = static_cast<TitleStyle>(reader.choice(node.find("style"), kTitleStyleNames).value_or(0));
    title.hold = reader.duration(node.find("hold"));
    if (title.hold && title.hold->amount < kShortestHold)
        reader.error(*node.find("hold"), "this hold is too short; leave `hold` out for a title that stays");
    title.font = readWords(reader, node.find("font"), "font");
    if (const auto color = readValueFor(reader, node.find("color"), {.name = "color", .kind = Kind::Color}, nullptr))
        title.color = std::get<Color>(*color);
}

/// The name as the set spells it. `kind` is a word such as "playlist".
template <typename Named>
std::string readNameAmong(Reader& reader, const Node* node, const std::vector<Named>& things, std::string_view kind) {
    const std::optional<std::string> written = reader.text(node);
    if (!written) return "";
    if (const std::optional<std::size_t> index = indexAddressedAs(things, *written)) return things[*index].name;
    reader.error(*node, fmt::format("the set has no {} '{}'{}", kind, *written, suggestion(*written, namesOf(things))));
    return "";
}

void readAct(Reader& reader, const Node& node, const Set& set, ActDescription& act) {
    // A name alone is short for {playlist: NAME}.
    const bool isShort = node.type == Node::Type::Scalar;
    if (!isShort) reader.expectMap(&node, "an act", {"playlist", "title", "scenes", "energy", "palette"});
    const Node* playlist = isShort ? &node : node.find("playlist");
    if (playlist == nullptr) reader.error(node, "an act needs `playlist`, the name of one of the set's playlists");
    act.playlist = readNameAmong(reader, playlist, set.playlists, "playlist");
    act.title = readNameAmong(reader, node.find("title"), set.titles, "title");
    act.palette = readPaletteName(reader, node.find("palette"), set);
    for (const Node& scene : Reader::items(reader.limited(node, "scenes", kMaxScenes))) {
        if (const std::optional<std::string> name = reader.reference(&scene)) act.scenes.push_back(*name);
    }
    act.energy = reader.range(node.find("energy"), {0, 1}).value_or(act.energy);
    if (act.energy.low > act.energy.high) reader.error(*node.find("energy"), "the lower energy stands first");
}

}  // namespace

std::vector<TitleDescription> readTitles(Reader& reader, const Node* map, const SetOptions& options) {
    std::vector<TitleDescription> titles;
    if (!reader.expectNamed(map, "`titles`")) return titles;
    for (std::size_t at = 0; at < map->items.size(); ++at) {
        TitleDescription title{.name = readTypedName(reader, map->keys[at], titles)};
        readTitle(reader, map->items[at], options, title);
        titles.push_back(std::move(title));
    }
    return titles;
}

std::vector<ActDescription> readActs(Reader& reader, const Node* map, const Set& set) {
    std::vector<ActDescription> acts;
    if (!reader.expectNamed(map, "`acts`")) return acts;
    for (std::size_t at = 0; at < map->items.size(); ++at) {
        ActDescription act{.name = readTypedName(reader, map->keys[at], acts)};
        readAct(reader, map->items[at], set, act);
        acts.push_back(std::move(act));
    }
    return acts;
}

void checkActs(Reader& reader, const Node* map, const SetWithValues& set) {
    const auto namesAct = [](const Setting& setting) { return setting.value == Value(std::string(kPlaylistOfAct)); };
    const auto hasLayerOnAct = [&namesAct](const SceneDescription& scene) {
        return std::ranges::any_of(*scene.values, namesAct);
    };
    if (set.acts.size() > 1 && std::ranges::none_of(set.settings, namesAct) &&
        std::ranges::none_of(set.scenes, hasLayerOnAct))
        reader.warn(map->keys.front(), "no layer follows the acts; give a layer or a look `act` as its playlist");

    for (std::size_t at = 0; at < set.acts.size(); ++at) {
        const Node& node = map->items[at];
        for (const Node& scene : Reader::items(node.find("scenes"))) {
            if (indexAddressedAs(set.scenes, scene.text)) continue;
            reader.warn(scene, fmt::format("the set has no scene '{}'{}", scene.text,
                                           suggestion(scene.text, namesOf(set.scenes))));
        }
        const auto isAllowed = [&](const SceneDescription& scene) {
            return autopilot::energyIn(set.acts[at], scene, set.scenes).has_value();
        };
        if (node.find("energy") != nullptr && !set.scenes.empty() && std::ranges::none_of(set.scenes, isAllowed))
            reader.warn(*node.find("energy"),
                        "none of the act's scenes has such an energy, so the autopilot has nothing to play");
    }
}

Node titlesNode(const std::vector<TitleDescription>& titles, const Path& folder) {
    Node all = Node::map();
    for (const TitleDescription& title : titles) {
        Node node = Node::map(true);
        if (title.image.empty()) {
            node.add("text", textNode(title.text));
        } else {
            node.add("image", pathAsWritten(title.image, folder));
        }
        if (title.style != TitleStyle::Plain) node.add("style", nameOf(title.style, kTitleStyleNames));
        if (title.hold) node.add("hold", toText(*title.hold));
        if (!title.font.empty()) node.add("font", textNode(title.font));
        if (title.color) node.add("color", toHex(*title.color));
        all.add(title.name, std::move(node));
    }
    return all;
}

Node actsNode(const std::vector<ActDescription>& acts) {
    Node all = Node::map();
    for (const ActDescription& act : acts) {
        Node node = Node::map(true);
        node.add("playlist", act.playlist);
        if (!act.title.empty()) node.add("title", textNode(act.title));
        if (!act.palette.empty()) node.add("palette", textNode(act.palette));
        Node scenes = Node::list(true);
        for (const std::string& scene : act.scenes) scenes.items.push_back(Node::plain(scene));
        if (!act.scenes.empty()) node.add("scenes", std::move(scenes));
        Node energy = Node::list(true);
        for (const double end : {act.energy.low, act.energy.high}) energy.items.push_back(Node::plain(toText({}, end)));
        if (act.energy != ActDescription{}.energy) node.add("energy", std::move(energy));
        all.add(act.name, std::move(node));
    }
    return all;
}

}  // namespace pvj
