#include "session/set_session.hpp"

#include "base/named.hpp"
#include "session/adoption.hpp"
#include "session/handover.hpp"
#include "show/overlays.hpp"

namespace pvj {
namespace {

/// Whether the other look of the set has to have it too. An overlay that is removed would come back with the cue.
bool concernsBothLooks(const ShowEdit& change, const Look& live) {
    if (const auto* removal = std::get_if<RemoveLayer>(&change)) return live.overlayNames().contains(removal->name);
    return std::holds_alternative<RenameLayer>(change) || std::holds_alternative<SetMacro>(change);
}

bool isAboutScenes(const ShowEdit& change) {
    return std::holds_alternative<SetSceneTiming>(change) || std::holds_alternative<RenameScene>(change) ||
           std::holds_alternative<MoveScene>(change) || std::holds_alternative<RemoveScene>(change) ||
           std::holds_alternative<AddLook>(change);
}

}  // namespace

SetSession::SetSession(SetFile set, Path path) : show_(seeded(set.show)), live_(std::move(set), std::move(path)) {}

std::vector<Side> SetSession::sides() const {
    return cue_ ? std::vector{Side::Live, Side::Cue} : std::vector{Side::Live};
}

std::optional<Side> SetSession::twinOf(Side side) const {
    if (!cue_ || hasTwoSets()) return std::nullopt;
    return side == Side::Live ? Side::Cue : Side::Live;
}

SetFile SetSession::current(Side side) const {
    ShowDescription description = show_.look(side).describe();
    if (const std::optional<Side> twin = twinOf(side)) {
        adoptWhatIsMissing(description, show_.look(*twin));
        addCueAsScene(description, show_.look(side), show_.look(*twin));
    } else if (side == Side::Cue) {
        // A set in the cue runs on the live set's tempo and mix, but keeps its own in its file.
        const auto isShared = [this](const Setting& setting) {
            const std::optional<Target> target = show_.store().resolve(setting.address);
            return target && show_.spec(*target).has(Trait::SharedByLooks);
        };
        std::erase_if(description.settings, isShared);
        std::ranges::copy_if(set(side)->show.settings, std::back_inserter(description.settings), isShared);
    }
    return editor(side).current(std::move(description));
}

bool SetSession::hasUnsavedWork(Side side) const {
    const std::optional<Side> twin = twinOf(side);
    return editor(side).changedAt != 0 || (twin && editor(*twin).changedAt != 0);
}

void SetSession::abandonWork() {
    for (const Side side : sides()) {
        if (path(side) == path(show_.editedSide())) editor(side).changedAt = 0;
    }
}

void SetSession::followCue() {
    if (show_.hasCue() == cue_.has_value()) return;
    // What was unsaved before the two looks changed places may be in both.
    if (twinOf(Side::Live)) live_.changedAt = std::max(live_.changedAt, cue_->changedAt);
    cue_ = show_.hasCue() ? std::optional(live_.copyForCue()) : std::nullopt;
    unsharedScenes_.reset();
}

std::optional<std::size_t> SetSession::apply(const Command& command, bool isUndoStep) {
    const Side side = command.target.side;
    if (side == Side::Cue && !cue_) return std::nullopt;
    const ParamSpec& spec = show_.spec(command.target);
    const bool isWork = isPartOfLook(spec) && !spec.has(Trait::SharedByLooks) && !spec.has(Trait::MovesByItself);
    const std::uint64_t revision = show_.parameter(command.target).revision;
    UndoHistory::Step step;
    if (isUndoStep) step.state = show_.look(side).capture();
    const Shared<ShowStructure> before = show_.look(side).structure();
    show_.apply(command);
    followCue();
    if (isWork && show_.parameter(command.target).revision != revision) noteChange(side);

    std::optional<std::size_t> storedNumber;
    const Shared<ShowStructure>& after = show_.look(side).structure();
    if (!before.isSameObject(after)) {
        const std::string& scene = show_.deck(side).scenes().state().active;
        storedNumber = indexNamed(after->scenes, scene).value() + 1;
        step.scenes = {scene};
        editor(side).noteStore(*before, *after, scene);
        unsharedScenes_ = side;
    }
    if (isUndoStep) editor(side).addStep(std::move(step));
    return storedNumber;
}

const FramePlan& SetSession::advance(const FrameInput& input, PictureLoader& loader) {
    const std::int64_t swaps = show_.swaps();
    const FramePlan& plan = show_.advance(input, loader);
    if (show_.swaps() != swaps) {
        std::swap(live_, cue_.value());
        live_.keepWhatStays(overlaysThatStay(show_.look(Side::Cue), show_.look()), show_.look());
    }
    followCue();
    return plan;
}

void SetSession::shareScenes() {
    const std::optional<Side> side = std::exchange(unsharedScenes_, std::nullopt);
    const std::optional<Side> twin = side ? twinOf(*side) : std::nullopt;
    if (twin) replace(*twin, editor(*twin).adoptScenes(show_.look(*twin), show_.look(*side)));
}

bool SetSession::replace(Side side, const std::optional<LookState>& state) {
    if (!state) return false;
    DeckState deck = show_.deck(side).capture();
    static_cast<LookState&>(deck) = *state;
    show_.replaceDeck(side, deck);
    ++generation_;
    return true;
}

void SetSession::restore(const ShowState& state, const Setup& setup) {
    show_ = Show::restore(state);
    ++generation_;
    followCue();
    if (cue_ && setup.cue && setup.cue->setPath != path()) cue_.emplace(*setup.cue->set, setup.cue->setPath);
    if (setup.hasUnsavedWork) noteChange(Side::Live);
    if (cue_ && setup.cue && setup.cue->hasUnsavedWork) noteChange(Side::Cue);
}

void SetSession::reload(const SetFile& set) {
    for (const Side side : sides()) {
        if (path(side) == path()) replace(side, editor(side).reload(show_.look(side), set));
    }
}

void SetSession::useSources(const PlaylistDescription& scanned) {
    for (const Side side : sides()) replace(side, LookEditor::useSources(show_.look(side), scanned));
}

void SetSession::useHeaders(const ShaderHeaders& headers) {
    for (const Side side : sides()) replace(side, withHeaders(show_.look(side), headers, set(side)->show.settings));
}

void SetSession::open(SetFile set, Path path, std::optional<std::uint64_t> seed, Side side) {
    ShowDescription next = set.show;
    next.seed = seed;
    DeckState deck;
    static_cast<LookState&>(deck) = carryBeatOver(show_.look(side), next);
    deck.number = show_.deck(side).capture().number;
    show_.replaceDeck(side, deck);
    ++generation_;
    if (const std::optional<Side> twin = twinOf(side))
        editor(*twin).changedAt = std::max(editor(*twin).changedAt, editor(side).changedAt);
    editor(side) = LookEditor(std::move(set), std::move(path));
    // The other look may be of this very set, with scenes that the file does not have yet.
    unsharedScenes_ = twinOf(side);
    shareScenes();
}

void SetSession::editOne(const ShowEdit& change, Side side, bool keepsScenes) {
    if (replace(side, editor(side).edit(show_.look(side), change, keepsScenes))) noteChange(side);
}

void SetSession::edit(const ShowEdit& change, Side side) {
    const std::optional<Side> twin = twinOf(side);
    const bool isForBoth = twin && concernsBothLooks(change, show_.look());
    const std::vector<SceneDescription> scenes = show_.look(side).structure()->scenes;
    // What one look loses, the other still has, and they have the same scenes.
    editOne(change, side, twin && !isForBoth && !isAboutScenes(change));
    if (isForBoth) editOne(change, *twin, false);
    if (scenes == show_.look(side).structure()->scenes) return;
    unsharedScenes_ = side;
    shareScenes();

    const auto* renaming = std::get_if<RenameScene>(&change);
    for (const Side each : sides()) {
        if (renaming == nullptr || path(each) != path(side)) continue;
        DeckState deck = show_.deck(each).capture();
        for (std::string* name : {&deck.scenes.active, &deck.scenes.waiting}) {
            if (*name == renaming->name) *name = renaming->newName;
        }
        show_.replaceDeck(each, deck);
    }
}

void SetSession::move(UndoHistory::Direction direction) {
    const Side side = show_.editedSide();
    const std::vector<SceneDescription> scenes = show_.look(side).structure()->scenes;
    if (replace(side, editor(side).move(show_.look(side), direction))) noteChange(side);
    if (scenes != show_.look(side).structure()->scenes) unsharedScenes_ = side;
    shareScenes();
}

void SetSession::noteSaved(const SavedSet& saved) {
    for (const Side side : sides()) {
        if (path(side) == saved.before) replace(side, editor(side).noteSaved(show_.look(side), saved));
    }
}

}  // namespace pvj
