#include "session/set_session.hpp"

#include "base/text.hpp"
#include "session/binding_edits.hpp"
#include "session/set_and_file.hpp"
#include "session/value_step.hpp"
#include "show/deck/whole_scenes.hpp"
#include "show/handover.hpp"
#include "show/set/adoption.hpp"

namespace pvj {
namespace {

using Direction = History::Direction;

constexpr Target kCueOn{GlobalKey("/cue/on").index};

}  // namespace

SetSession::SetSession(const SetWithValues& set, OpenSet file, History& history)
    : show_(seeded(set)), history_(history) {
    ++lastDeck_;
    source(Side::Live) = {.open = std::move(file), .deck = lastDeck_, .set = lastDeck_};
    followCue(false);
}

SetSession::SetSession(const ShowState& state, const Setup& setup, History& history) : show_(state), history_(history) {
    for (const Side side : sides()) {
        const bool isOtherSet = side == Side::Cue && setup.cue;
        const OpenSet& open = isOtherSet ? *setup.cue : setup.live;
        ++lastDeck_;
        source(side) = {.open = open, .deck = lastDeck_, .set = isOtherSet ? lastDeck_ : 1};
        if (open.hasUnsavedWork) noteChange(side);
        if (show_.set(side) != show_.set()) source(side).hasWorkOfItsOwn = true;
    }
}

std::vector<Side> SetSession::sides() const {
    return show_.hasCue() ? std::vector{Side::Live, Side::Cue} : std::vector{Side::Live};
}

OpenSet SetSession::openSet(Side side) const {
    OpenSet open = source(side).open;
    open.hasUnsavedWork = hasUnsavedWork(side);
    return open;
}

std::optional<Side> SetSession::sideOf(DeckId deck) const {
    for (const Side side : sides()) {
        if (idOf(side) == deck) return side;
    }
    return std::nullopt;
}

std::optional<Side> SetSession::otherDeckOfSet(Side side) const {
    if (!show_.hasCue() || path(Side::Live) != path(Side::Cue)) return std::nullopt;
    return side == Side::Live ? Side::Cue : Side::Live;
}

SetFile SetSession::current(Side side) const {
    SetFile saved = setToSave(show_, side, *file(side), otherDeckOfSet(side).has_value());
    saved.bindings = withoutSuperseded(bindings(side), *schemaOf(saved.show));
    return saved;
}

const std::vector<Binding>& SetSession::bindings(Side side) const {
    const std::vector<Binding>* own = bindingsOfSetIn(*source(side).open.mappings);
    return own != nullptr ? *own : file(side)->bindings;
}

void SetSession::setBindings(std::vector<Binding> bindings, Side side) {
    if (bindings == this->bindings(side)) return;
    const Shared<std::vector<Mapping>> mappings = withBindingsOfSet(*source(side).open.mappings, std::move(bindings));
    const std::optional<Side> other = otherDeckOfSet(side);
    for (const Side each : {side, other.value_or(side)}) source(each).open.mappings = mappings;
    noteChange(other ? Side::Live : side);
}

bool SetSession::hasUnsavedWork(Side side) const {
    const std::optional<Side> other = otherDeckOfSet(side);
    return source(side).changedAt != 0 || (other && source(*other).changedAt != 0);
}

void SetSession::noteChange(Side side) {
    source(side).changedAt = ++moment_;
    source(side).hasWorkOfItsOwn = side == Side::Cue;
    lookKeeper_.noteChange();
}

void SetSession::abandonWork(Side side) {
    for (const Side each : {side, otherDeckOfSet(side).value_or(side)}) {
        source(each).changedAt = 0;
        source(each).hasWorkOfItsOwn = false;
    }
}

void SetSession::followCue(bool hadCue) {
    Source& live = source(Side::Live);
    Source& cue = source(Side::Cue);
    if (show_.hasCue() && !hadCue) cue = {.open = live.open, .deck = ++lastDeck_, .set = live.set};
    // What was unsaved before the decks changed places may be in both.
    if (hadCue && !show_.hasCue() && cue.set == live.set) live.changedAt = std::max(live.changedAt, cue.changedAt);
}

std::optional<std::size_t> SetSession::apply(const Command& command) {
    const Side side = command.target.side;
    const bool hadCue = show_.hasCue();
    if (side == Side::Cue && !hadCue) return std::nullopt;
    const std::string address = show_.storeOf(command.target).address(command.target);
    const bool mayLeaveLook =
        isSceneAddress(address) || address == kGlobalTable[kLookName].name || command.target == kCueOn;
    if (mayLeaveLook) lookKeeper_.keepNow(otherDeckOfSet(Side::Live).has_value());

    const bool isChange = !show_.holds(command.target, command.value) &&
                          show_.storeOf(command.target).coerce(command.target, command.value);
    if (isChange && isWork(show_.spec(command.target))) noteChange(side);
    if (isChange && command.target == kCueOn && show_.number(kCueOn) != 0 && hadCue) {
        displaceWorkOf(Side::Cue);
        addDeckStep("close the cue", std::nullopt, wholeDeck(Side::Cue));
    }
    const Shared<Set> before = show_.set(side);
    show_.apply(command);
    followCue(hadCue);
    if (before.isSameObject(show_.set(side))) return std::nullopt;

    const std::string scene = show_.deck(side).scenes().state().active;
    const std::size_t index = indexNamed(show_.set(side)->scenes, scene).value();
    SetWithValues without = show_.describe(side);
    without.scenes = before->scenes;
    addEditStep((index < before->scenes.size() ? "store over the scene " : "store the scene ") +
                    shownName(show_.set(side)->scenes[index]),
                without, side, true);
    shareScenes(side);
    return index + 1;
}

/// The step keeps the name of the act that it leads back to.
void SetSession::beginActStep(Side side) {
    const auto kept = std::make_shared<std::string>(show_.deck(side).act());
    const auto move = [this, kept, deck = idOf(side)](Direction) {
        const Side now = sideOf(deck).value();
        const std::string act = std::exchange(*kept, show_.deck(now).act());
        show_.apply({.target = {.id = GlobalKey("/act/start").index, .side = now}, .value = act});
        ++generation_;
    };
    history_.add({.name = "start an act", .move = move, .isInReachFrom = [this, deck = idOf(side)](Side edited) {
                      return idOf(edited) == deck;
                  }});
}

void SetSession::beginStep(Target target, const std::vector<std::string>& otherAddresses) {
    if (show_.spec(target).role == Role::Action && isActAddress(show_.storeOf(target).address(target)))
        return beginActStep(target.side);
    const auto step = std::make_shared<ValueStep>(show_, target, otherAddresses);
    if (step->name().empty()) return;
    // What the show owns is changed through the live deck, whichever that is by then.
    const std::optional<DeckId> deck = show_.isOfShow(target) ? std::nullopt : std::optional(idOf(target.side));
    const auto move = [this, step, deck](Direction) {
        const Side side = deck ? sideOf(*deck).value() : Side::Live;
        change(side, step->exchange(show_, side));
        if (const std::optional<std::string> scene = step->exchangeScene(show_.deck(side))) markScene(side, *scene);
        noteChange(side);
    };
    const auto isInReachFrom = [this, step, deck](Side edited) {
        return deck ? idOf(edited) == *deck && step->suits(show_.deck(edited)) : edited == Side::Live;
    };
    history_.add({.name = step->name(), .move = move, .isInReachFrom = isInReachFrom});
}

void SetSession::markScene(Side side, const std::string& scene) {
    ShowState state = show_.capture();
    state.deck(side).scenes = {.active = scene};
    show_.replace(state);
}

const FramePlan& SetSession::advance(const FrameInput& input, PictureLoader& loader) {
    const bool hadCue = show_.hasCue();
    const std::int64_t swaps = show_.swaps();
    lookKeeper_.countTime(input.seconds);
    const FramePlan& plan = show_.advance(input, loader);
    if (show_.swaps() != swaps && source(Side::Live).hasWorkOfItsOwn) noteChange(Side::Live);
    followCue(hadCue);
    // Another set brings its rack when it goes live. That waits for the next frame, since a change would end this plan.
    if (show_.swaps() != swaps && hasTwoSets()) takesRackOfFile_ = true;
    return plan;
}

struct SetSession::Mark {
    ShowState state;
    std::array<Source, 2> sources;
    int generation = 0;
};

std::shared_ptr<const SetSession::Mark> SetSession::mark() const {
    return std::make_shared<const Mark>(Mark{.state = show_.capture(), .sources = sources_, .generation = generation_});
}

bool SetSession::goBack(const Mark& mark, const std::function<void(Show&)>& catchUp, bool staysUnsaved) {
    const auto hasSameFile = [](const Source& then, const Source& now) {
        return then.set != now.set || then.open.file.isSameObject(now.open.file);
    };
    if (mark.generation != generation_ || !std::ranges::equal(mark.sources, sources_, hasSameFile)) return false;
    Show earlier(mark.state);
    catchUp(earlier);
    show_.replace(earlier.capture());
    sources_ = mark.sources;
    followCue(mark.state.cue.has_value());
    lookKeeper_.noteChange();
    for (const Side side : staysUnsaved ? sides() : std::vector<Side>{}) noteChange(side);
    ++generation_;
    return true;
}

void SetSession::beginFrame() {
    lookKeeper_.keepIfQuiet(otherDeckOfSet(Side::Live).has_value());
    if (!std::exchange(takesRackOfFile_, false)) return;
    SetWithValues next = show_.describe();
    takeRackValues(next, file()->show);
    change(Side::Live, next);
}

void SetSession::change(Side side, const SetWithValues& next) {
    const Shared<Set> before = show_.set(side);
    changeSet(show_, side, next);
    if (otherDeckOfSet(side)) lookKeeper_.share(side, *before);
    ++generation_;
}

/// Gives the other deck of the same set these scenes, and the parts that they show.
void SetSession::shareScenes(Side from) {
    const std::optional<Side> other = otherDeckOfSet(from);
    if (!other || show_.set(*other)->scenes == show_.set(from)->scenes) return;
    SetWithValues next = show_.describe(*other);
    next.scenes = show_.set(from)->scenes;
    adoptWhatIsMissing(next, show_.describe(from));
    change(*other, next);
}

/// Makes in that deck the change that leads from one set to the other, and leaves all else as it is by now.
void SetSession::moveBetween(const SetWithValues& from, const SetWithValues& to, Side side) {
    change(side, mergeSets(from, show_.describe(side), to).set);
}

/// For a change that has just been made in that deck.
void SetSession::addEditStep(std::string name, const SetWithValues& before, Side side, bool isForBothDecks) {
    const Source& at = source(side);
    const auto isInReachFrom = [this, isForBothDecks, deck = at.deck, set = at.set](Side edited) {
        return isForBothDecks ? source(edited).set == set : idOf(edited) == deck;
    };
    const auto move = [this, isInReachFrom, before = Shared(before),
                       after = Shared(show_.describe(side))](Direction direction) {
        std::vector<Side> moved = sides();
        std::erase_if(moved, std::not_fn(isInReachFrom));
        for (const Side each : moved) {
            moveBetween(direction == Direction::Undo ? *after : *before,
                        direction == Direction::Undo ? *before : *after, each);
        }
        noteChange(moved.front());
        shareScenes(moved.front());
    };
    history_.add({.name = std::move(name), .move = move, .isInReachFrom = isInReachFrom});
}

void SetSession::edit(const ShowEdit& wanted, Side side) {
    // An overlay is on the wall whichever deck is edited, and would come back with the other one.
    const auto* removal = std::get_if<RemoveLayer>(&wanted);
    const bool isForBothDecks =
        !changesPicture(wanted) || (removal != nullptr && show_.own().layerNamed(removal->name));
    const std::optional<Side> other = otherDeckOfSet(side);
    lookKeeper_.keepNow(other.has_value());
    const SetWithValues before = show_.describe(side);
    SetWithValues next = before;
    applyEdit(next, wanted);
    const bool addsLook = next.looks.size() > before.looks.size();
    // The other deck still has what this one loses, so the scenes go on naming it.
    if (other && !isForBothDecks && !addsLook) next.scenes = before.scenes;
    if (next == before) return;

    change(side, next);
    if (other && isForBothDecks) moveBetween(before, next, *other);
    if (addsLook) show_.apply({.target = {.id = kLookName, .side = side}, .value = next.looks.back().name});
    const std::vector<LayerDescription> layers = allParts(next).layers;
    if (!addsLook && layers.size() > allParts(before).layers.size()) show_.select(side, layers.back().name);
    // What both decks have is no work of the cue's own.
    noteChange(other && isForBothDecks ? Side::Live : side);
    addEditStep(nameOfEdit(wanted), before, side, isForBothDecks);
    shareScenes(side);
}

std::size_t SetSession::storeScene(const request::StoreScene& wanted, Side side) {
    lookKeeper_.keepNow(otherDeckOfSet(side).has_value());
    const SetWithValues before = show_.describe(side);
    if (before.scenes.size() >= kMaxScenes)
        throw Refusal("there is room for only " + std::to_string(kMaxScenes) + " scenes");
    if (const std::string problem = renamingProblem(namesOf(before.scenes), "", wanted.name); !problem.empty())
        throw Refusal("cannot store the scene " + wanted.name + ": " + problem);

    SetWithValues next = before;
    storeWholeScene(show_.deck(side).look().parts(), next.scenes.size(), next.scenes);
    SceneDescription& scene = next.scenes.back();
    giveName(scene, wanted.name);
    scene.color = wanted.color;
    scene.energy = wanted.energy;
    const std::optional<std::size_t> act = indexNamed(next.acts, show_.deck(side).act());
    if (act && !next.acts[*act].scenes.empty()) next.acts[*act].scenes.push_back(scene.name);

    change(side, next);
    markScene(side, scene.name);
    const std::optional<Side> other = otherDeckOfSet(side);
    if (next.acts != before.acts && other) moveBetween(before, next, *other);
    if (next.acts != before.acts) noteChange(other ? Side::Live : side);
    addEditStep("store the scene " + wanted.name, before, side, true);
    shareScenes(side);
    return next.scenes.size();
}

void SetSession::restoreScene(const std::string& name, Side side) {
    const std::vector<SceneDescription>& written = file(side)->show.scenes;
    const std::optional<std::size_t> index = indexNamedInAnyCase(written, name);
    if (!index) throw Refusal("the set's file has no scene '" + name + "'");
    const SetWithValues before = show_.describe(side);
    SetWithValues next = before;
    putScene(next.scenes, written[*index]);
    change(side, next);
    addEditStep("bring back the scene " + name + " of the file", before, side, true);
    shareScenes(side);
}

bool SetSession::reload(const SetFile& read, const Shared<std::vector<Mapping>>& readMappings) {
    const Shared<SetFile> last = file();
    const std::vector<Binding> mergedBindings = mergeBindings(last->bindings, bindings(Side::Live), read.bindings);
    const Shared<std::vector<Mapping>> mappings =
        mergedBindings == read.bindings ? readMappings : Shared(withBindingsOfSet(*readMappings, mergedBindings));
    const Shared<SetFile> written = asWrittenInFile(read, last->show);
    const bool isEdited = written->show != last->show;
    if (*written == *last && mappings == this->mappings()) return false;
    const SetWithValues before = show_.describe();
    const SetFile work = current();
    std::vector<std::string> collisions;
    for (const Side side : sides()) {
        if (path(side) != path()) continue;
        if (isEdited) {
            const MergedSet merged = withFileChanges(show_.describe(side), last->show, read.written());
            if (collisions.empty()) collisions = merged.collisions;
            change(side, merged.set);
        }
        source(side).open.file = written;
        source(side).open.mappings = mappings;
    }
    if (isEdited) addEditStep("reload " + path().filename().string(), before, Side::Live, true);
    if (hasUnsavedWork(Side::Live) && !collisions.empty()) {
        const std::string others =
            collisions.size() > 1 ? " and " + std::to_string(collisions.size() - 1) + " more" : "";
        displaced_.push_back(
            {work, path(),
             "the file and the unsaved work both changed " + collisions.front() + others + ", and the file won"});
    }
    return true;
}

bool SetSession::hasWorkToDisplace(Side side) const {
    const Source& leaving = source(side);
    const std::optional<Side> other = otherDeckOfSet(side);
    // A cue that only holds what was played before a mix is nobody's work.
    const bool isCueOfLiveSet = side == Side::Cue && other;
    const bool isLikeLiveDeck = isCueOfLiveSet && show_.set(side) == show_.set(*other);
    return (isCueOfLiveSet && leaving.hasWorkOfItsOwn) || (leaving.changedAt != 0 && !isLikeLiveDeck);
}

/// For a deck that is about to go.
void SetSession::displaceWorkOf(Side side) {
    if (hasWorkToDisplace(side)) displaced_.push_back({current(side), path(side)});
    const std::optional<Side> other = otherDeckOfSet(side);
    if (other) source(*other).changedAt = std::max(source(*other).changedAt, source(side).changedAt);
}

SetSession::WholeDeck SetSession::wholeDeck(Side side) const {
    return {.state = show_.capture().deck(side), .source = source(side)};
}

/// With no deck, it closes the cue.
void SetSession::putDeck(Side side, const std::optional<WholeDeck>& deck) {
    const bool hadCue = show_.hasCue();
    if (side == Side::Cue) show_.apply({.target = kCueOn, .value = deck ? 1.0 : 0.0});
    ++generation_;
    if (!deck) return followCue(hadCue);
    ShowState state = show_.capture();
    state.deck(side) = deck->state;
    show_.replace(state);
    source(side) = deck->source;
    // The other deck may have gone on with the same set meanwhile.
    const Side other = side == Side::Live ? Side::Cue : Side::Live;
    if (!show_.hasCue() || (source(other).set != deck->source.set && path(other) != path(side))) return;
    source(side).open = source(other).open;
    source(side).set = source(other).set;
    shareScenes(other);
}

/// For a step that replaces a whole deck. `now` is the deck that has taken its place, or nothing for a closed cue.
void SetSession::addDeckStep(std::string name, std::optional<DeckId> now, const WholeDeck& before) {
    struct Exchange {
        std::optional<DeckId> playing;
        std::optional<WholeDeck> kept;
    };
    const auto exchange = std::make_shared<Exchange>(Exchange{now, before});
    const auto move = [this, exchange](Direction) {
        const Side side = exchange->playing ? sideOf(*exchange->playing).value_or(Side::Cue) : Side::Cue;
        const bool isThere = side == Side::Live || show_.hasCue();
        std::optional<WholeDeck> leaving = isThere ? std::optional(wholeDeck(side)) : std::nullopt;
        if (isThere) displaceWorkOf(side);
        putDeck(side, exchange->kept);
        *exchange = {exchange->kept ? std::optional(exchange->kept->source.deck) : std::nullopt, std::move(leaving)};
    };
    const auto isInReachFrom = [this, exchange](Side edited) {
        if (!exchange->playing) return !show_.hasCue();
        return idOf(edited) == *exchange->playing || (!exchange->kept && sideOf(*exchange->playing) == Side::Cue);
    };
    history_.add({.name = std::move(name), .move = move, .isInReachFrom = isInReachFrom});
}

void SetSession::open(const SetWithValues& set, OpenSet file, Side side) {
    const WholeDeck before = wholeDeck(side);
    displaceWorkOf(side);
    pvj::openSet(show_, side, set);
    ++generation_;
    ++lastDeck_;
    source(side) = {.open = std::move(file), .deck = lastDeck_, .set = lastDeck_};
    addDeckStep("open " + path(side).filename().string(), lastDeck_, before);
    const std::optional<Side> other = otherDeckOfSet(side);
    if (!other) return;
    // The other deck plays this very set, and may have scenes that the file does not have yet.
    source(side).set = source(*other).set;
    shareScenes(*other);
}

void SetSession::noteSaved(const SavedSet& saved) {
    const Shared<SetFile> written = asWrittenInFile(saved.readBack, saved.saved);
    for (const Side side : sides()) {
        Source& each = source(side);
        if (each.open.path != saved.before) continue;
        each.open.path = saved.file;
        each.open.file = written;
        if (side == Side::Cue && each.changedAt != 0 && show_.set(side) != show_.set()) each.hasWorkOfItsOwn = true;
        if (each.changedAt <= saved.moment) each.changedAt = 0;
        SetWithValues next = show_.describe(side);
        for (SceneDescription& scene : next.scenes) {
            if (saved.holdsStoredScenes && std::ranges::count(saved.saved.scenes, scene) > 0) scene.stored = false;
        }
        // A draft may have been saved into its set, in which scenes have been stored since.
        if (saved.file != saved.before && saved.holdsStoredScenes) adoptStoredScenes(next, saved.readBack.show);
        if (next.scenes != show_.set(side)->scenes) change(side, next);
    }
}

void SetSession::useSources(const PlaylistDescription& scanned) {
    const auto isOutOfDate = [&scanned](const PlaylistDescription& playlist) {
        return playlist.listsSameFiles(scanned) && playlist.sources != scanned.sources;
    };
    for (const Side side : sides()) {
        if (std::ranges::none_of(show_.set(side)->playlists, isOutOfDate)) continue;
        SetWithValues next = show_.describe(side);
        for (PlaylistDescription& playlist : next.playlists) {
            if (isOutOfDate(playlist)) playlist.sources = scanned.sources;
        }
        change(side, next);
    }
}

void SetSession::useHeaders(const ShaderHeaders& headers) {
    for (const Side side : sides()) {
        if (hasNewerHeaders(*show_.set(side), headers))
            change(side, withHeaders(show_.describe(side), headers, file(side)->show.settings));
    }
}

void SetSession::close() {
    if (hasUnsavedWork(Side::Live)) displaced_.push_back({current(), path()});
    if (hasTwoSets() || (show_.hasCue() && !holdsAllPartsOf(current().show, *show_.set(Side::Cue))))
        displaceWorkOf(Side::Cue);
}

}  // namespace pvj
