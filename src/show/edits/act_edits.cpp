#include "picture/media_names.hpp"
#include "show/edits/addresses.hpp"
#include "show/edits/each_edit.hpp"
#include "show/palette/palettes.hpp"

namespace pvj::edits {
namespace {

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

// Of several playlists of the same files, the act gets the one that is shown most.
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
    set.acts.push_back({.name = shownName(set.playlists.front()), .playlist = set.playlists[mostShown].name});
}

// The new playlist moves on as the first act's does, so that the set's looks behave the same in it.
void apply(SetWithValues& set, const AddAct& addition) {
    writeFirstAct(set);
    requireRoom(addition.media.files.size(), kMaxPlaylistFiles, "files in a playlist");
    const bool isNewSet = set.acts.size() == 1 && set.acts.front().name == kActOfNewSet;
    if (const PlaylistDescription* only = isNewSet ? playlistOfAct(set, "") : nullptr;
        only != nullptr && only->items.empty()) {
        set.acts.front().name = typedNameFrom(addition.name);
        apply(set, AddToPlaylist{.playlist = only->name, .media = addition.media});
        return;
    }

    requireRoom(set.acts.size() + 1, kMaxActs, "acts");
    const std::string name = freshTypedName(set.acts, addition.name);
    PlaylistDescription playlist{.items = addition.media.items, .subfolders = true};
    if (const PlaylistDescription* first = playlistOfAct(set, "")) {
        playlist.order = first->order;
        playlist.hold = first->hold;
        playlist.fade = first->fade;
        playlist.transition = first->transition;
    }
    playlist.sources = playlistSources(addition.media.files, playlist);
    set.acts.push_back({.name = name, .playlist = addPlaylist(set, std::move(playlist), name).name});
}

void apply(SetWithValues& set, const CopyAct& copy) {
    const std::size_t index = requireNamed(actsOf(set), "act", copy.name);
    writeFirstAct(set);
    requireRoom(set.acts.size() + 1, kMaxActs, "acts");
    ActDescription act = set.acts[index];
    act.name = freshTypedName(set.acts, act.name);
    act.playlist = copyPlaylist(set, act.playlist, act.name);
    set.acts.insert(set.acts.begin() + static_cast<std::ptrdiff_t>(index) + 1, std::move(act));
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
    if (!act.palette.empty()) requireNamed(palettesOf(set), "palette", act.palette);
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
