#include "picture/media_names.hpp"
#include "show/edits/addresses.hpp"
#include "show/edits/each_edit.hpp"

namespace pvj::edits {
namespace {

/// Calls `visit` for the set's values, those of its looks and those of its scenes. It may change them.
template <typename Visit>
void forEachListOfValues(SetWithValues& set, const Visit& visit) {
    const auto visitShared = [&visit](Shared<std::vector<Setting>>& shared) {
        std::vector<Setting> values = *shared;
        visit(values);
        if (values != *shared) shared = std::move(values);
    };
    visit(set.settings);
    for (Look& look : set.looks) visitShared(look.values);
    for (SceneDescription& scene : set.scenes) visitShared(scene.values);
}

/// The name of the playlist that the setting gives to a layer. Null for any other setting.
const std::string* playlistChosenBy(const Setting& setting) {
    const Address address = Address::parse(setting.address);
    const bool choosesOne = address.section != Section::Global && sameName(address.leaf, LayerKey("playlist").name());
    return choosesOne ? std::get_if<std::string>(&setting.value) : nullptr;
}

/// Writes down the one act of a set that has none written, and puts the layers that follow it on `act`. Of several
/// playlists of the same files, the act gets the one that is shown most.
void writeFirstAct(SetWithValues& set) {
    if (!set.acts.empty() || set.playlists.empty()) return;
    if (indexNamedInAnyCase(set.playlists, kPlaylistOfAct))
        throw Refusal("a playlist is called 'act', so no layer could follow another act; rename it in the set's file");

    std::set<std::string> overlays;
    for (const LayerDescription& layer : set.own.layers) {
        if (valueIn(set.settings, Address::ofLayer(layer.name, "overlay").text()) == Value(1.0))
            overlays.insert(layer.name);
    }
    std::vector<int> uses(set.playlists.size());
    forEachListOfValues(set, [&](std::vector<Setting>& values) {
        for (Setting& setting : values) {
            const std::string* name = playlistChosenBy(setting);
            const std::optional<std::size_t> index =
                name != nullptr ? indexNamedInAnyCase(set.playlists, *name) : std::nullopt;
            if (!index || !standsForAct(set, set.playlists[*index]) ||
                overlays.contains(Address::parse(setting.address).owner))
                continue;
            ++uses[*index];
            setting.value = std::string(kPlaylistOfAct);
        }
    });
    const auto mostShown = static_cast<std::size_t>(std::ranges::max_element(uses) - uses.begin());
    set.acts.push_back({.name = set.playlists.front().name, .playlist = set.playlists[mostShown].name});
}

bool isPlaylistInUse(SetWithValues& set, const std::string& playlist) {
    bool isShown = false;
    forEachListOfValues(set, [&](const std::vector<Setting>& values) {
        for (const Setting& setting : values) {
            const std::string* name = playlistChosenBy(setting);
            isShown = isShown || (name != nullptr && sameName(*name, playlist));
        }
    });
    return isShown || std::ranges::count(set.acts, playlist, &ActDescription::playlist) > 0;
}

/// Scenes name an act or a title in an address, or as the value of `chooser`.
void renameInScenes(SetWithValues& set, Section section, GlobalKey chooser, const std::string& from,
                    const std::string& to) {
    forEachListOfValues(set, [&](std::vector<Setting>& values) {
        for (Setting& setting : values) {
            setting.address = withOwnerRenamed(setting.address, section, nameInAddress(from), nameInAddress(to));
            const auto* name = std::get_if<std::string>(&setting.value);
            if (name != nullptr && sameName(setting.address, chooser.name()) &&
                sameName(nameInAddress(*name), nameInAddress(from)))
                setting.value = to;
        }
    });
}

void checkTitle(const TitleDescription& title) {
    if (trim(title.text).empty() == title.image.empty()) throw Refusal("a title has either words or a picture");
    for (const std::string& text : {title.text, title.font}) {
        if (const ParsedValue parsed = parseValue({.kind = Kind::Text}, {}, text); !parsed.value)
            throw Refusal(parsed.problem);
    }
    if (title.hold && title.hold->amount < kShortestHold) throw Refusal("that hold is too short");
}

}  // namespace

// The new playlist moves on as the first act's does, so that the set's looks behave the same in it.
void apply(SetWithValues& set, const AddAct& addition) {
    writeFirstAct(set);
    requireRoom(set.acts.size() + 1, kMaxActs, "acts");
    requireRoom(set.playlists.size() + 1, kMaxPlaylists, "playlists");
    requireRoom(addition.files.size(), kMaxPlaylistFiles, "files in a playlist");
    const std::string name = freshTypedName(set.acts, actNameFor(addition.item));

    std::vector<PlaylistDescription> taken = set.playlists;
    taken.push_back({.name = std::string(kPlaylistOfAct)});
    PlaylistDescription playlist{.name = freshName(taken, name), .items = {addition.item}, .subfolders = true};
    if (const PlaylistDescription* first = playlistOfAct(set, "")) {
        playlist.order = first->order;
        playlist.hold = first->hold;
        playlist.fade = first->fade;
        playlist.transition = first->transition;
    }
    playlist.sources = playlistSources(addition.files, playlist.order);
    set.acts.push_back({.name = name, .playlist = playlist.name});
    set.playlists.push_back(std::move(playlist));
}

void apply(SetWithValues& set, const SetAct& change) {
    const std::size_t index = requireNamed(actsOf(set), "act", change.name);
    // The panel knows the one act of a set without any by its first playlist.
    const bool keepsPlaylist = change.act.playlist == actsOf(set)[index].playlist;
    writeFirstAct(set);
    ActDescription act = change.act;
    if (keepsPlaylist) act.playlist = set.acts[index].playlist;
    requireTypedName(set.acts, index, act.name);
    requireNamed(set.playlists, "playlist", act.playlist);
    if (!act.title.empty()) requireNamed(set.titles, "title", act.title);
    act.energy = {saturate(std::min(act.energy.low, act.energy.high)),
                  saturate(std::max(act.energy.low, act.energy.high))};
    renameInScenes(set, Section::Act, "/act/start", change.name, act.name);
    set.acts[index] = std::move(act);
}

void apply(SetWithValues& set, const MoveAct& move) {
    const std::size_t index = requireNamed(actsOf(set), "act", move.name);
    if (!set.acts.empty()) moveWithin(set.acts, index, move.places);
}

void apply(SetWithValues& set, const RemoveAct& removal) {
    const std::size_t index = requireNamed(actsOf(set), "act", removal.name);
    if (set.acts.size() <= 1) throw Refusal("a set keeps its last act");
    const std::string playlist = set.acts[index].playlist;
    set.acts.erase(set.acts.begin() + static_cast<std::ptrdiff_t>(index));
    forgetAddresses(set, Address::prefixOf(Section::Act, nameInAddress(removal.name)));
    if (isPlaylistInUse(set, playlist)) return;
    std::erase_if(set.playlists, [&playlist](const PlaylistDescription& each) { return each.name == playlist; });
    forgetAddresses(set, ShaderPlace::ofTransition(playlist).prefix);
}

void apply(SetWithValues& set, const AddTitle& addition) {
    checkTitle(addition.title);
    requireRoom(set.titles.size() + 1, kMaxTitles, "titles");
    TitleDescription title = addition.title;
    if (title.name.empty()) title.name = title.image.empty() ? title.text : Path(title.image).stem().string();
    title.name = freshTypedName(set.titles, title.name);
    set.titles.push_back(std::move(title));
}

void apply(SetWithValues& set, const SetTitle& change) {
    const std::size_t index = requireNamed(set.titles, "title", change.name);
    checkTitle(change.title);
    requireTypedName(set.titles, index, change.title.name);
    set.titles[index] = change.title;
    for (ActDescription& act : set.acts) {
        if (act.title == change.name) act.title = change.title.name;
    }
    renameInScenes(set, Section::Title, "/title/show", change.name, change.title.name);
}

void apply(SetWithValues& set, const MoveTitle& move) {
    moveWithin(set.titles, requireNamed(set.titles, "title", move.name), move.places);
}

void apply(SetWithValues& set, const RemoveTitle& removal) {
    set.titles.erase(set.titles.begin() + static_cast<std::ptrdiff_t>(requireNamed(set.titles, "title", removal.name)));
    for (ActDescription& act : set.acts) {
        if (act.title == removal.name) act.title.clear();
    }
    forgetAddresses(set, Address::prefixOf(Section::Title, nameInAddress(removal.name)));
}

}  // namespace pvj::edits
