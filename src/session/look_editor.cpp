#include "session/look_editor.hpp"

#include <random>

#include "base/named.hpp"
#include "session/adoption.hpp"
#include "session/handover.hpp"
#include "show/overlays.hpp"

namespace pvj {
namespace {

/// Only what the set file itself says. Folders, shaders and stored scenes change without it.
SetFile asWrittenInFile(SetFile set) {
    set.show.scenes = set.writtenScenes;
    set.storedScenesAreDamaged = false;
    for (PlaylistDescription& playlist : set.show.playlists) playlist.sources = {};
    dropDeclarations(set.show);
    return set;
}

/// The look in the structure of `next`. Only the parameters that are new or `edited` take their values from there.
LookState takeOver(const Look& look, ShowDescription next, const std::set<std::string>& edited) {
    const ShowStructure& running = *look.structure();
    if (!next.seed) next.seed = running.seed;
    // The running show has the newest list of each folder, and keeps the last one of a folder that has gone.
    for (PlaylistDescription& playlist : next.playlists) {
        const auto same = std::ranges::find_if(running.playlists, [&playlist](const PlaylistDescription& other) {
            return listsSameFiles(other, playlist);
        });
        if (same != running.playlists.end()) playlist.sources = same->sources;
    }
    keepDeclarations(running, next);
    return carryOver(look, next, edited);
}

/// The names of those that have come, gone, changed or moved.
std::set<std::string> changedBetween(const std::vector<SceneDescription>& before,
                                     const std::vector<SceneDescription>& after) {
    std::set<std::string> names;
    for (std::size_t index = 0; index < std::max(before.size(), after.size()); ++index) {
        if (index < before.size() && index < after.size() && before[index] == after[index]) continue;
        if (index < before.size()) names.insert(before[index].name);
        if (index < after.size()) names.insert(after[index].name);
    }
    return names;
}

}  // namespace

ShowDescription seeded(ShowDescription description) {
    if (!description.seed) description.seed = std::random_device()();
    return description;
}

bool listsSameFiles(const PlaylistDescription& a, const PlaylistDescription& b) {
    return a.items == b.items && a.subfolders == b.subfolders &&
           (a.order == PlayOrder::Sorted) == (b.order == PlayOrder::Sorted);
}

LookEditor::LookEditor(SetFile set, Path path) : set_(asWrittenInFile(std::move(set))), path_(std::move(path)) {}

LookEditor LookEditor::copyForCue() const {
    LookEditor copy = *this;
    copy.history_ = {};
    copy.changedAt = 0;
    copy.changedScenes_.clear();
    return copy;
}

SetFile LookEditor::current(ShowDescription description) const {
    SetFile set = *set_;
    set.show = std::move(description);
    set.show.seed = set_->show.seed;
    const std::shared_ptr<const Schema> schema = schemaOf(set.show);
    std::erase_if(set.show.settings, [&](const Setting& setting) {
        const std::optional<Target> target = schema->resolve(setting.address);
        if (!target) return false;
        const ParamSpec& spec = schema->spec(target->id);
        if (!spec.has(Trait::ChoosesTempo)) return spec.has(Trait::NeverSaved);
        // A tempo that nobody has chosen stays out of the file.
        const bool wasWritten = std::ranges::count(set_->show.settings, setting.address, &Setting::address) > 0;
        return !wasWritten && toText(spec, setting.value) == defaultText(spec);
    });
    return set;
}

void LookEditor::keepWhatStays(const std::set<std::string>& overlays, const Look& look) {
    constexpr GlobalKey kLevel("/master/level");
    history_.changeStates([&](LookState& state) {
        if (!overlays.empty()) copyLayers(overlays, look, state);
        state.parameters[std::string(kLevel.name())] = {.value = look.store().number(kLevel)};
    });
}

void LookEditor::noteStore(const ShowStructure& before, const ShowStructure& after, const std::string& scene) {
    history_.forgetStoresOf(scene);
    // Empty scenes may have been added to fill a gap before it.
    for (std::size_t gap = before.scenes.size(); gap + 1 < after.scenes.size(); ++gap)
        changedScenes_.push_back(after.scenes[gap].name);
    changedScenes_.push_back(scene);
}

std::optional<LookState> LookEditor::reload(const Look& look, const SetFile& set) {
    SetFile written = asWrittenInFile(set);
    const bool isEdited = written.show != set_->show;
    // If only a mapping or the stored scenes have changed, what was built in the panel stays.
    ShowDescription next = isEdited ? set.show : look.describe();
    // A damaged file of stored scenes says nothing about them, so those of the running show stay.
    for (const SceneDescription& scene : set.storedScenesAreDamaged ? look.structure()->scenes : set.show.scenes) {
        if (scene.stored) putScene(next.scenes, scene);
    }

    std::optional<LookState> state;
    if (isEdited || next.scenes != look.structure()->scenes) {
        // The file is compared as it gives the named look that is on, which need not be the one that it opens with.
        ShowDescription was = set_->show;
        ShowDescription is = written.show;
        for (ShowDescription* show : {&was, &is, &next}) keepNamedLookOn(look.store().text(kLookName), *show);
        std::set<std::string> edited = differences(was.settings, is.settings);
        for (const LayerDescription& layer : written.show.layers) {
            const std::optional<std::size_t> before = indexNamed(set_->show.layers, layer.name);
            const bool hasNewImage = !before || set_->show.layers[*before].image != layer.image;
            if (hasNewImage) edited.insert(Address::ofLayer(layer.name, "playlist").text());
            // Words that were sent live would go on hiding what the file now asks for.
            if (edited.contains(Address::ofLayer(layer.name, "playlist").text()))
                edited.insert(Address::ofLayer(layer.name, "text").text());
            if (before && set_->show.layers[*before].mask != layer.mask)
                edited.insert(Address::ofLayer(layer.name, "mask_text").text());
        }
        if (isEdited) checkpoint(look);
        state = takeOver(look, std::move(next), edited);
    }
    if (written != *set_) set_ = std::move(written);
    return state;
}

std::optional<LookState> LookEditor::useSources(const Look& look, const PlaylistDescription& scanned) {
    const auto isOutOfDate = [&scanned](const PlaylistDescription& playlist) {
        return listsSameFiles(playlist, scanned) && playlist.sources != scanned.sources;
    };
    if (std::ranges::none_of(look.structure()->playlists, isOutOfDate)) return std::nullopt;
    ShowDescription next = look.describe();
    for (PlaylistDescription& playlist : next.playlists) {
        if (isOutOfDate(playlist)) playlist.sources = scanned.sources;
    }
    return carryOver(look, next, {});
}

std::optional<LookState> LookEditor::edit(const Look& look, const ShowEdit& change, bool keepsScenes) {
    const ShowDescription before = look.describe();
    ShowDescription next = before;
    applyEdit(next, change);
    if (keepsScenes) next.scenes = before.scenes;
    if (next == before) return std::nullopt;
    const std::set<std::string> scenes = changedBetween(before.scenes, next.scenes);
    history_.add({.state = look.capture(), .scenes = scenes});
    changedScenes_.insert(changedScenes_.end(), scenes.begin(), scenes.end());
    if (const auto* renaming = std::get_if<RenameLayer>(&change))
        return withLayerRenamed(look, next, renaming->name, renaming->newName);
    return takeOver(look, next, differences(before.settings, next.settings));
}

std::optional<LookState> LookEditor::move(const Look& look, UndoHistory::Direction direction) {
    if (!history_.can(direction)) return std::nullopt;
    const UndoHistory::Step step = history_.take(direction, look.capture());
    ShowDescription next = Look::restore(step.state).describe();
    for (const SceneDescription& scene : look.structure()->scenes) {
        if (scene.stored && !step.scenes.contains(scene.name)) putScene(next.scenes, scene);
    }
    const std::set<std::string> scenes = changedBetween(look.structure()->scenes, next.scenes);
    changedScenes_.insert(changedScenes_.end(), scenes.begin(), scenes.end());

    // Undo is for the look. It neither lifts a blackout nor turns a running playlist back.
    std::set<std::string> edited = differences(look.describe().settings, next.settings);
    std::erase_if(edited, [&store = look.store()](const std::string& address) {
        const std::optional<Target> target = store.resolve(address);
        if (!target) return false;
        const ParamSpec& spec = store.spec(*target);
        return !isPartOfLook(spec) || spec.has(Trait::MovesByItself);
    });
    return takeOver(look, std::move(next), edited);
}

std::optional<LookState> LookEditor::adoptScenes(const Look& look, const Look& other) {
    const ShowDescription before = look.describe();
    ShowDescription next = before;
    next.scenes = other.structure()->scenes;
    adoptWhatIsMissing(next, other);
    if (next == before) return std::nullopt;
    // Its steps know nothing of what has just come, and would take it away again.
    history_ = {};
    return takeOver(look, std::move(next), {});
}

std::optional<LookState> LookEditor::noteSaved(const Look& look, const SavedSet& saved) {
    set_ = asWrittenInFile(saved.readBack);
    path_ = saved.file;
    if (changedAt <= saved.moment) changedAt = 0;

    ShowStructure structure = *look.structure();
    std::vector<SceneDescription> nowWritten;
    for (SceneDescription& scene : structure.scenes) {
        if (!scene.stored) continue;
        changedScenes_.push_back(scene.name);
        if (!saved.holdsStoredScenes || std::ranges::count(saved.scenes, scene) == 0) continue;
        scene.stored = false;
        nowWritten.push_back(scene);
    }
    if (nowWritten.empty()) return std::nullopt;
    history_.keepScenes(nowWritten);
    LookState state = look.capture();
    state.structure = std::move(structure);
    return state;
}

}  // namespace pvj
