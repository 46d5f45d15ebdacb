#include "session/set_and_file.hpp"

#include <random>

#include "session/look_keeper.hpp"
#include "session/shader_declarations.hpp"
#include "show/deck/whole_scenes.hpp"
#include "show/edits/kept_changes.hpp"
#include "show/set/adoption.hpp"

namespace pvj {
namespace {

void takeIdentities(Set& set, const Set& known) {
    std::vector<LayerDescription> taken = allParts(known).layers;
    forEachLook(set, [&taken](Look& look) {
        for (LayerDescription& layer : look.layers) {
            const std::optional<std::size_t> same = indexNamed(taken, layer.name);
            layer.identity = same ? taken[*same].identity : freshIdentity(layer.name, taken);
            if (!same) taken.push_back(layer);
        }
    });
}

/// Gives `set` what `known` has read from the same folders and shaders.
void takeReadings(SetWithValues& set, const Set& known) {
    for (PlaylistDescription& playlist : set.playlists) {
        const auto isSame = [&playlist](const PlaylistDescription& other) { return playlist.listsSameFiles(other); };
        const auto same = std::ranges::find_if(known.playlists, isSame);
        if (same != known.playlists.end()) playlist.sources = same->sources;
    }
    keepDeclarations(known, set);
}

/// The values that a file gives while that look is on, which need not be the one that it opens with.
SetWithValues describedInLook(SetWithValues set, const std::string& look) {
    set.pictures.clear();
    if (set.lookNamed(look) != nullptr && set.playingLook() != look) {
        set.settings.push_back({std::string(kGlobalTable[kLookName].name), look});
        std::ranges::move(startOfLook(runningPartsOf(set), {}), std::back_inserter(set.settings));
    }
    return Show(set).describe();
}

/// Words or a playlist that were chosen live would go on hiding what the file now asks for.
void showWhatFileAsksFor(SetWithValues& merged, const SetWithValues& before, const SetWithValues& after) {
    const std::vector<LayerDescription> earlier = allParts(before).layers;
    for (const LayerDescription& layer : allParts(after).layers) {
        const std::optional<std::size_t> index = indexNamed(earlier, layer.name);
        if (!index) continue;
        const std::string playlist = Address::ofLayer(layer.name, "playlist").text();
        const bool isRedirected = earlier[*index].image != layer.image ||
                                  valueIn(before.settings, playlist) != valueIn(after.settings, playlist);
        if (isRedirected) takeChoiceOfPictures(merged, layer.name, after);
        if (earlier[*index].mask != layer.mask)
            takeValue(merged, Address::ofLayer(layer.name, "mask_text").text(), after);
    }
}

bool isGlobalOfLook(const Setting& setting) {
    const ParamSpec* spec = Schema::withoutSet().explain(setting.address).spec;
    return Address::parse(setting.address).section == Section::Global && spec != nullptr && !spec->has(Trait::OfShow);
}

/// A file holds one picture. This adds the other deck's as a scene, unless it looks like the first or like a scene.
void addAsScene(SetWithValues& set, const RunningParts& saved, const RunningParts& other) {
    std::vector<SceneDescription> both;
    storeWholeScene(saved, 0, both);
    const auto isLikeOther = [&other](const SceneDescription& scene) {
        return scene.isWhole && looksLike(other, scene);
    };
    if (isLikeOther(both[0]) || std::ranges::any_of(set.scenes, isLikeOther) || set.scenes.size() >= kMaxScenes) return;
    storeWholeScene(other, 1, both);
    both[1].name = freshName(set.scenes, "cue");
    set.scenes.push_back(both[1]);
}

/// A place in a playlist means another picture once the folder or the shuffle has changed, so the file is named too.
void addPictures(SetWithValues& set, const Show& show, Side side) {
    for (const LayerDescription& layer : show.deck(side).look().whole().parts.layers) {
        const RunningParts& parts = show.partsWithLayer(side, layer.name);
        const std::size_t index = parts.layerNamed(layer.name).value();
        const std::optional<std::string> file = parts.pictureNameOf(index);
        if (!file) continue;
        const std::int64_t count = std::ssize(*parts.playlistOf(index).sources);
        const std::int64_t position = parts.layers()[index].track().state().position;
        const std::int64_t place = wrapIndex(position, count);
        const bool isShuffled = parts.playlistOf(index).order == PlayOrder::Shuffle;
        set.pictures[layer.name] = {
            .file = *file, .item = place + 1, .round = isShuffled ? (position - place) / count : 0};
    }
}

/// Whether each of `parts` stands in `all`, in the same order.
template <typename Part>
bool standIn(std::vector<Part> parts, const std::vector<Part>& all) {
    auto next = all.begin();
    for (Part& part : parts) {
        next = std::ranges::find(next, all.end(), part.name, &Part::name);
        if (next == all.end()) return false;
        part.place = next->place;
        if (part != *next) return false;
    }
    return true;
}

}  // namespace

bool holdsAllPartsOf(const Set& set, const Set& other) {
    const Look all = allParts(set), parts = allParts(other);
    const auto isHeld = [&set](const PlaylistDescription& each) { return std::ranges::count(set.playlists, each) > 0; };
    const auto hasItsMacros = [&set](const Look& look) {
        const Look* same = set.lookNamed(look.name);
        return same != nullptr && same->macros == look.macros;
    };
    return std::ranges::all_of(other.playlists, isHeld) && std::ranges::all_of(other.looks, hasItsMacros) &&
           set.acts == other.acts && set.palettes == other.palettes && all.macros == parts.macros &&
           standIn(parts.layers, all.layers) && standIn(parts.modulators, all.modulators) &&
           standIn(parts.effects, all.effects);
}

SetWithValues seeded(SetWithValues set) {
    if (!set.seed) set.seed = std::random_device()();
    return set;
}

SetFile asWrittenInFile(SetFile file, const Set& known) {
    if (file.withoutStoredScenes) file.show = *std::exchange(file.withoutStoredScenes, std::nullopt);
    file.storedScenesAreDamaged = false;
    for (PlaylistDescription& playlist : file.show.playlists) playlist.sources = {};
    dropDeclarations(file.show);
    takeIdentities(file.show, known);
    return file;
}

MergedSet withFileChanges(const SetWithValues& running, const SetWithValues& before, const SetWithValues& after) {
    SetWithValues base = before;
    SetWithValues theirs = after;
    takeIdentities(theirs, base);
    // The running set has the newest list of each folder, and keeps the last one of a folder that has gone.
    takeReadings(base, theirs);
    for (SetWithValues* set : {&base, &theirs}) {
        takeReadings(*set, running);
        // A stored scene outranks the file's of the same name, whatever the file says about it.
        std::erase_if(set->scenes, [&running](const SceneDescription& scene) {
            const std::optional<std::size_t> same = indexNamedInAnyCase(running.scenes, scene.name);
            return same && running.scenes[*same].stored;
        });
        *set = describedInLook(std::move(*set), running.playingLook());
    }
    MergedSet merged = mergeSets(base, running, theirs);
    showWhatFileAsksFor(merged.set, base, theirs);
    // A look that has gone takes its master and camera with it.
    if (!running.playingLook().empty() && merged.set.lookNamed(running.playingLook()) == nullptr) {
        std::erase_if(merged.set.settings, isGlobalOfLook);
        std::ranges::copy_if(theirs.settings, std::back_inserter(merged.set.settings), isGlobalOfLook);
    }
    return merged;
}

SetFile setToSave(const Show& show, Side side, const SetFile& file, bool addsOtherDeck) {
    SetFile saved = file;
    SetWithValues& set = saved.show = show.describe(side);
    if (keepsChangesNow(show.deck(side))) {
        keepValuesInLook(set);
    } else if (lookThatKeepsChanges(set) != nullptr) {
        // Opened in its own scene, the look would keep the values of this other scene in place of its own.
        set.scene = show.deck(side).sceneOnShow();
    }
    addPictures(set, show, side);
    const auto shuffles = [](const PlaylistDescription& playlist) { return playlist.order == PlayOrder::Shuffle; };
    if (std::ranges::none_of(set.playlists, shuffles)) set.seed = file.show.seed;
    if (addsOtherDeck) {
        const Side other = side == Side::Live ? Side::Cue : Side::Live;
        adoptWhatIsMissing(set, show.describe(other));
        addAsScene(set, show.deck(side).look().parts(), show.deck(other).look().parts());
    }
    if (side == Side::Cue && !addsOtherDeck) takeRackValues(set, file.show);
    for (const ParamSpec& spec : ParamTable::globals().specs()) {
        // Another set in the cue runs on the live set's tempo and mix, but keeps its own in its file.
        if (side == Side::Cue && !addsOtherDeck && spec.has(Trait::OfShow)) takeValue(set, spec.name, file.show);
        // To write a tempo is a choice, even at its default.
        if (spec.has(Trait::ChoosesTempo) && valueIn(file.show.settings, spec.name) &&
            !valueIn(set.settings, spec.name))
            set.settings.push_back(
                {spec.name, spec.kind == Kind::Choice ? Value(defaultText(spec)) : spec.defaultValue});
    }
    std::erase_if(set.settings, [](const Setting& setting) {
        const ParamSpec* spec = Schema::withoutSet().explain(setting.address).spec;
        return spec != nullptr && spec->has(Trait::NeverSaved);
    });
    return saved;
}

void takeRackValues(SetWithValues& set, const SetWithValues& from) {
    const auto isOfRack = [](const Setting& setting) { return isRackAddress(setting.address); };
    std::erase_if(set.settings, isOfRack);
    std::ranges::copy_if(from.settings, std::back_inserter(set.settings), isOfRack);
}

}  // namespace pvj
