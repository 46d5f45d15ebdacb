#include "session/set_session.hpp"

#include <random>

namespace pvj {
namespace {

constexpr std::size_t kMaxUndoSteps = 50;

std::unique_ptr<Show> startShow(ShowDescription description) {
    if (!description.seed) description.seed = std::random_device()();
    return std::make_unique<Show>(std::move(description));
}

/// The addresses that one list sets and the other does not, or sets otherwise.
std::set<std::string> differences(const std::vector<Setting>& before, const std::vector<Setting>& after) {
    std::map<std::string, std::pair<std::optional<Value>, std::optional<Value>>> values;
    for (const Setting& setting : before) values[setting.address].first = setting.value;
    for (const Setting& setting : after) values[setting.address].second = setting.value;
    std::set<std::string> addresses;
    for (const auto& [address, pair] : values) {
        if (pair.first != pair.second) addresses.insert(address);
    }
    return addresses;
}

/// Without the scenes that either has stored live. The show owns those; the files only keep them.
std::pair<ShowDescription, ShowDescription> withoutStoredScenes(ShowDescription a, ShowDescription b) {
    std::set<std::string> stored;
    for (const ShowDescription* show : {&a, &b}) {
        for (const SceneDescription& scene : show->scenes) {
            if (scene.stored) stored.insert(scene.name);
        }
    }
    for (ShowDescription* show : {&a, &b})
        std::erase_if(show->scenes, [&stored](const SceneDescription& scene) { return stored.contains(scene.name); });
    return {std::move(a), std::move(b)};
}

class PatientShelf : public PictureLoader {
public:
    explicit PatientShelf(PictureLoader& loader) : loader_(loader) {}

    PictureStatus request(const std::string& path, Need need) override {
        const PictureStatus status = loader_.request(path, need);
        waiting = waiting || (need == Need::Now && status.state == PictureStatus::State::Loading);
        return status;
    }

    bool waiting = false;

private:
    PictureLoader& loader_;
};

}  // namespace

SetSession::SetSession(SetFile set, Path path)
    : set_(std::move(set)), path_(std::move(path)), show_(startShow(set_.show)) {}

SetFile SetSession::current() const {
    return {show_->describe(), set_.mappingFiles, {}, set_.bindings};
}

void SetSession::replace(ShowDescription description, const std::set<std::string>& edited) {
    if (!description.seed) description.seed = show_->description().seed;
    auto next = std::make_unique<Show>(std::move(description));
    next->takeOverFrom(*show_, edited);
    show_ = std::move(next);
    ++generation_;
}

bool SetSession::differsFrom(const SetFile& set) const {
    const auto [before, after] = withoutStoredScenes(set_.show, set.show);
    return before != after;
}

void SetSession::reload(SetFile set) {
    auto [before, after] = withoutStoredScenes(set_.show, set.show);
    for (ShowDescription* show : {&before, &after}) {
        for (PlaylistDescription& playlist : show->playlists) playlist.files.clear();
    }
    ShowDescription next = set.show;
    if (before == after) {
        // Only folders or mappings changed, so what was built in the panel stays.
        next = show_->describe();
        for (PlaylistDescription& playlist : next.playlists) {
            const auto fresh = std::ranges::find(set.show.playlists, playlist.name, &PlaylistDescription::name);
            if (fresh != set.show.playlists.end()) playlist.files = fresh->files;
        }
    } else {
        checkpoint();
    }
    std::set<std::string> edited = differences(set_.show.settings, set.show.settings);
    for (const LayerDescription& layer : set.show.layers) {
        if (std::ranges::count(set_.show.layers, layer) == 0) edited.insert("/layer/" + layer.name + "/playlist");
    }
    replace(std::move(next), edited);
    set_ = std::move(set);
}

void SetSession::open(SetFile set, Path path) {
    const std::unique_ptr<Show> scout = startShow(set.show);
    opening_ = std::make_unique<Opening>(Opening{std::move(set), std::move(path), std::move(*scout)});
}

bool SetSession::preroll(PictureLoader& loader, double outputAspect) {
    if (!opening_) return false;
    PatientShelf patient(loader);
    opening_->scout.advance({0, outputAspect}, patient);
    return !patient.waiting;
}

void SetSession::finishOpening() {
    auto next = std::make_unique<Show>(opening_->scout.description());
    next->takeClockFrom(*show_);
    show_ = std::move(next);
    set_ = std::move(opening_->set);
    path_ = opening_->path;
    opening_.reset();
    undo_.clear();
    redo_.clear();
    ++generation_;
}

void SetSession::restore(Snapshot snapshot) {
    // The saved set cannot tell which of its scenes belong in the file of stored ones.
    for (SceneDescription& scene : snapshot.set.show.scenes) {
        const auto written = std::ranges::find(set_.show.scenes, scene.name, &SceneDescription::name);
        scene.stored = written == set_.show.scenes.end() || written->stored;
    }
    show_ = std::make_unique<Show>(resumed(snapshot));
    ++generation_;
}

void SetSession::checkpoint() {
    if (undo_.size() == kMaxUndoSteps) undo_.pop_front();
    undo_.push_back(show_->describe());
    redo_.clear();
}

void SetSession::edit(const std::function<void(ShowDescription&)>& change) {
    checkpoint();
    ShowDescription description = undo_.back();
    change(description);
    replace(std::move(description), {});
}

void SetSession::travel(std::deque<ShowDescription>& from, std::deque<ShowDescription>& to) {
    if (from.empty()) return;
    to.push_back(show_->describe());
    // Undo is for the look. It neither lifts a blackout nor turns a running playlist back.
    std::set<std::string> edited = differences(to.back().settings, from.back().settings);
    std::erase_if(edited, [this](const std::string& address) {
        const std::optional<Target> target = show_->store().resolve(address);
        return target && (show_->store().spec(*target).role != Role::Look || address.ends_with("/item"));
    });
    replace(std::move(from.back()), edited);
    from.pop_back();
}

}  // namespace pvj
