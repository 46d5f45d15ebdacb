#include "session/set_session.hpp"

#include <random>

#include "base/named.hpp"
#include "session/handover.hpp"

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

}  // namespace

ShowDescription seeded(ShowDescription description) {
    if (!description.seed) description.seed = std::random_device()();
    return description;
}

bool listsSameFiles(const PlaylistDescription& a, const PlaylistDescription& b) {
    return a.items == b.items && a.subfolders == b.subfolders &&
           (a.order == PlayOrder::Sorted) == (b.order == PlayOrder::Sorted);
}

SetSession::SetSession(SetFile set, Path path)
    : show_(seeded(set.show)), set_(asWrittenInFile(std::move(set))), path_(std::move(path)) {}

SetFile SetSession::current() const {
    SetFile set = *set_;
    set.show = show_.describe();
    set.show.seed = set_->show.seed;
    const ParameterStore& store = show_.store();
    std::erase_if(set.show.settings, [&store](const Setting& setting) {
        return store.spec(store.resolve(setting.address).value()).has(Trait::NeverSaved);
    });
    return set;
}

std::optional<std::size_t> SetSession::apply(const Command& command, bool isUndoStep) {
    UndoHistory::Step step;
    if (isUndoStep) step.state = show_.capture();
    const Shared<ShowStructure> before = show_.structure();
    show_.apply(command);

    std::optional<std::size_t> storedNumber;
    if (!before.isSameObject(show_.structure())) {
        const std::vector<SceneDescription>& scenes = show_.structure()->scenes;
        step.storedScene = show_.scenes().state().active;
        storedNumber = indexNamed(scenes, step.storedScene).value() + 1;
        history_.forgetStoresOf(step.storedScene);
        // Empty scenes may have been added to fill a gap before it.
        for (std::size_t gap = before->scenes.size(); gap + 1 < scenes.size(); ++gap)
            changedScenes_.push_back(scenes[gap].name);
        changedScenes_.push_back(step.storedScene);
    }
    if (isUndoStep) history_.add(std::move(step));
    return storedNumber;
}

void SetSession::replace(const ShowState& state) {
    show_ = Show::restore(state);
    ++generation_;
}

void SetSession::takeOver(ShowDescription next, const std::set<std::string>& edited) {
    const ShowStructure& running = *show_.structure();
    if (!next.seed) next.seed = running.seed;
    // The running show has the newest list of each folder, and keeps the last one of a folder that has gone.
    for (PlaylistDescription& playlist : next.playlists) {
        const auto same = std::ranges::find_if(running.playlists, [&playlist](const PlaylistDescription& other) {
            return listsSameFiles(other, playlist);
        });
        if (same != running.playlists.end()) playlist.sources = same->sources;
    }
    keepDeclarations(running, next);
    replace(carryOver(show_, next, edited));
}

void SetSession::reload(const SetFile& set) {
    SetFile written = asWrittenInFile(set);
    const bool isEdited = written.show != set_->show;
    // If only a mapping or the stored scenes have changed, what was built in the panel stays.
    ShowDescription next = isEdited ? set.show : show_.describe();
    // A damaged file of stored scenes says nothing about them, so those of the running show stay.
    for (const SceneDescription& scene : set.storedScenesAreDamaged ? show_.structure()->scenes : set.show.scenes) {
        if (scene.stored) putScene(next.scenes, scene);
    }

    if (isEdited || next.scenes != show_.structure()->scenes) {
        std::set<std::string> edited = differences(set_->show.settings, written.show.settings);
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
        if (isEdited) checkpoint();
        takeOver(std::move(next), edited);
    }
    if (written != *set_) set_ = std::move(written);
}

void SetSession::useSources(const PlaylistDescription& scanned) {
    const auto isOutOfDate = [&scanned](const PlaylistDescription& playlist) {
        return listsSameFiles(playlist, scanned) && playlist.sources != scanned.sources;
    };
    if (std::ranges::none_of(show_.structure()->playlists, isOutOfDate)) return;
    ShowDescription next = show_.describe();
    for (PlaylistDescription& playlist : next.playlists) {
        if (isOutOfDate(playlist)) playlist.sources = scanned.sources;
    }
    replace(carryOver(show_, next, {}));
}

void SetSession::useHeaders(const ShaderHeaders& headers) {
    if (const std::optional<ShowState> state = withHeaders(show_, headers, set_->show.settings)) replace(*state);
}

void SetSession::open(SetFile set, Path path, std::optional<std::uint64_t> seed) {
    ShowDescription next = set.show;
    next.seed = seed;
    replace(carryBeatOver(show_, next));
    set_ = asWrittenInFile(std::move(set));
    path_ = std::move(path);
    history_ = {};
}

void SetSession::edit(const ShowEdit& change) {
    const ShowDescription before = show_.describe();
    ShowDescription next = before;
    applyEdit(next, change);
    if (next == before) return;
    checkpoint();
    takeOver(next, differences(before.settings, next.settings));
}

void SetSession::move(UndoHistory::Direction direction) {
    if (!history_.can(direction)) return;
    const UndoHistory::Step step = history_.take(direction, show_.capture());
    ShowDescription next = Show::restore(step.state).describe();
    for (const SceneDescription& scene : show_.structure()->scenes) {
        if (scene.stored && scene.name != step.storedScene) putScene(next.scenes, scene);
    }
    if (!step.storedScene.empty()) changedScenes_.push_back(step.storedScene);

    // Undo is for the look. It neither lifts a blackout nor turns a running playlist back.
    std::set<std::string> edited = differences(show_.describe().settings, next.settings);
    std::erase_if(edited, [this](const std::string& address) {
        const std::optional<Target> target = show_.store().resolve(address);
        if (!target) return false;
        const ParamSpec& spec = show_.store().spec(*target);
        return !isPartOfLook(spec) || spec.has(Trait::MovesByItself);
    });
    takeOver(std::move(next), edited);
}

}  // namespace pvj
