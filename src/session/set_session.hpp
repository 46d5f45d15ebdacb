#pragma once

#include "formats/state/state_json.hpp"
#include "session/history.hpp"
#include "session/look_keeper.hpp"
#include "session/request.hpp"
#include "session/shader_declarations.hpp"
#include "show/edits.hpp"
#include "show/show.hpp"

namespace pvj {

/// Tells one deck from all others in a run, wherever it stands. A new cue and a newly opened set are new decks.
using DeckId = std::uint64_t;

/// A set that has just been written.
struct SavedSet {
    Path before;  ///< The path that the set had until then.
    Path file;
    std::uint64_t moment = 0;       ///< The session's, when the set was taken from the show.
    Set saved{};                    ///< As the show had it then.
    bool holdsStoredScenes = true;  ///< False if they were too many, and are still in a file of their own.
    SetFile readBack{};
};

/// Unsaved work that the show no longer has.
struct DisplacedWork {
    SetFile set;
    Path path;
    std::string reason{};  ///< For the log. It may be empty.
};

/// The show that is playing, through edits, reloads, opening and saves. Each of those is a step in the history, and
/// whatever one of them displaces is handed out to be kept. It touches no file. Engine thread only.
///
/// The cue starts on the live deck's set. An edit that changes the picture stays in the deck that it is made in, so
/// work in the cue is unseen. All others reach both decks, and both always have the same scenes.
class SetSession {
public:
    /// From the start of `set`. One without a seed gets a random one.
    SetSession(const SetWithValues& set, OpenSet file, History& history);
    SetSession(const ShowState& state, const Setup& setup, History& history);
    SetSession(const SetSession&) = delete;
    SetSession& operator=(const SetSession&) = delete;

    const Show& show() const { return show_; }
    /// The live deck, and the cue if it is on.
    std::vector<Side> sides() const;
    OpenSet openSet(Side side) const;
    const Path& path(Side side = Side::Live) const { return source(side).open.path; }
    const Shared<SetFile>& file(Side side = Side::Live) const { return source(side).open.file; }
    const Shared<std::vector<Mapping>>& mappings() const { return source(Side::Live).open.mappings; }
    bool hasTwoSets() const { return show_.hasCue() && !otherDeckOfSet(Side::Live); }
    DeckId idOf(Side side) const { return source(side).deck; }
    /// Nothing for a deck that has gone.
    std::optional<Side> sideOf(DeckId deck) const;
    /// What Save writes.
    SetFile current(Side side = Side::Live) const;
    /// Rises whenever the show changes in another way than by a command or a frame.
    int generation() const { return generation_ + lookKeeper_.changes(); }

    /// Tells the deck's set from all others in this run.
    DeckId idOfSet(Side side) const { return source(side).set; }
    /// The set's own, as they are by now.
    const std::vector<Binding>& bindings(Side side) const;
    /// That is unsaved work. The caller adds the step for Undo.
    void setBindings(std::vector<Binding> bindings, Side side);

    /// Returns the number, from 1, of the scene that the command stored, if it stored one.
    std::optional<std::size_t> apply(const Command& command);
    /// Before one or many commands to that target, which Undo is to take back as one step.
    void beginStep(Target target, const std::vector<std::string>& otherAddresses = {});
    /// Before each frame's commands.
    void beginFrame();
    const FramePlan& advance(const FrameInput& input, PictureLoader& loader);
    void report(GlobalKey key, double value) { show_.report(key, value); }

    /// A new layer is selected, and a new look comes on. Throws Refusal.
    void edit(const ShowEdit& change, Side side);
    /// Returns the scene's number, from 1. An act that lists its scenes gets this one too. Throws Refusal.
    std::size_t storeScene(const request::StoreScene& wanted, Side side);
    /// Puts the scene that the set's file has in the place of the one that was stored over it. Throws Refusal.
    void restoreScene(const std::string& name, Side side);
    /// The live set's file has been read again. Returns whether anything in it had changed.
    bool reload(const SetFile& file, const Shared<std::vector<Mapping>>& readMappings);
    void open(const SetWithValues& set, OpenSet file, Side side);
    void noteSaved(const SavedSet& saved);
    // Folders and shaders change without the set. That is no step, and Undo does not take it back.
    void useSources(const PlaylistDescription& scanned);
    void useHeaders(const ShaderHeaders& headers);

    /// The session at one moment, for `goBack`.
    struct Mark;
    std::shared_ptr<const Mark> mark() const;
    /// Returns to that moment, if no edit has come since. `catchUp` then brings the show to the present. With
    /// `staysUnsaved` it does work in that, which no file has.
    bool goBack(const Mark& mark, const std::function<void(Show&)>& catchUp, bool staysUnsaved);

    /// Whether the deck's set, in either deck, has a change that no file has.
    bool hasUnsavedWork(Side side) const;
    /// Whether that deck has work that would become a draft if the deck went.
    bool hasWorkToDisplace(Side side) const;
    /// Rises with every change.
    std::uint64_t moment() const { return moment_; }
    /// The performer wants no draft of what is unsaved now in that deck's set.
    void abandonWork(Side side);
    /// For the end of the show: all unsaved work is displaced.
    void close();
    std::vector<DisplacedWork> takeDisplacedWork() { return std::exchange(displaced_, {}); }

private:
    /// Where a deck's set came from, and how it has changed since.
    struct Source {
        OpenSet open;
        DeckId deck = 0;
        DeckId set = 0;               ///< Of the deck that opened the set. It outlives Save as.
        std::uint64_t changedAt = 0;  ///< The moment of the last change that no file has. 0 for none.
        /// A cue has work that the live deck lacks. A save does not end that, since the next one could drop it.
        bool hasWorkOfItsOwn = false;
    };
    struct WholeDeck {
        DeckState state;
        Source source;
    };

    Source& source(Side side) { return sources_.at(static_cast<std::size_t>(show_.deckNumber(side))); }
    const Source& source(Side side) const { return sources_.at(static_cast<std::size_t>(show_.deckNumber(side))); }
    /// The other deck, if it plays the same set.
    std::optional<Side> otherDeckOfSet(Side side) const;
    void beginActStep(Side side);
    /// Says that the deck shows that scene, and changes no value.
    void markScene(Side side, const std::string& scene);
    void noteChange(Side side);
    void followCue(bool hadCue);
    void change(Side side, const SetWithValues& next);
    void shareScenes(Side from);
    void moveBetween(const SetWithValues& from, const SetWithValues& to, Side side);
    void addEditStep(std::string name, const SetWithValues& before, Side side, bool isForBothDecks);
    void displaceWorkOf(Side side);
    WholeDeck wholeDeck(Side side) const;
    void putDeck(Side side, const std::optional<WholeDeck>& deck);
    void addDeckStep(std::string name, std::optional<DeckId> now, const WholeDeck& before);

    Show show_;
    LookKeeper lookKeeper_{show_};
    History& history_;
    std::array<Source, 2> sources_;  ///< By the deck's number.
    std::vector<DisplacedWork> displaced_;
    DeckId lastDeck_ = 0;
    int generation_ = 0;
    bool takesRackOfFile_ = false;
    std::uint64_t moment_ = 0;
};

}  // namespace pvj
