#pragma once

#include "live/files/learned_file.hpp"
#include "session/request.hpp"
#include "session/show_view.hpp"

namespace pvj {

/// The controller of a performance. It keeps its bindings true to the live set and to the file of learned controls, and
/// makes each change of those an undo step. Engine thread only.
class Controls {
public:
    /// All of these outlive it. Commands go to `sink`.
    Controls(SetSession& session, CommandSink& sink, const Mapping& learned, History& history, Disk& disk);

    /// Once a frame, and after anything that may have opened a set or swapped the decks.
    void follow();
    void followFiles(std::uint16_t feedbackPort);
    void handle(const InputEvent& event, double now) { controller_.handle(event, context(now)); }
    /// After a frame's events.
    void finishInput(double now);
    void releaseAll(double now) { controller_.releaseAll(context(now)); }
    /// A new cue is a copy of the live deck, and must not keep what a button is holding there.
    void releaseInCue();
    Outbox takeOutput(double now) { return controller_.takeOutput(session_.show(), now); }
    Outbox switchLightsOff() { return controller_.switchLightsOff(); }

    /// Returns false if the address cannot be set.
    bool learn(const request::Learn& wanted, Side side, double now);
    void edit(const request::EditBindings& wanted, Side side, double now);
    /// After an edit: the controls of a layer, scene, act or title follow its new name.
    void followRename(const ShowEdit& change, Side side, double now);

    const Controller& controller() const { return controller_; }
    /// Rises whenever the bindings change.
    int generation() const { return generation_; }
    /// They are worked out anew only when something that they depend on has changed.
    const Shared<BindingsInForce>& inForce(const ShowView& view);

private:
    /// All that the bindings in force depend on.
    struct Circumstances {
        int generation = -1;
        std::size_t patches = 0;
        std::vector<std::string> ports{};
        std::shared_ptr<const Schema> schema{};
        Selection selection{};
        double bank = 0, shift = 0;
        bool operator==(const Circumstances&) const = default;
    };
    struct Listing {
        Circumstances circumstances;
        Shared<BindingsInForce> bindings;
    };

    ControlContext context(double now) { return {.show = session_.show(), .sink = sink_, .now = now}; }
    void useLearned(const Mapping& learned);
    /// Saves what has been learned or forgotten, and gives the deck's set these bindings. If anything has changed and
    /// there is a name, that is an undo step.
    void keep(const std::string& stepName, std::vector<Binding> ofSet, Side side);
    /// A cue that has been switched off stands for the live deck.
    Side orLive(Side side) const { return session_.show().hasCue() ? side : Side::Live; }

    SetSession& session_;
    CommandSink& sink_;
    History& history_;
    Controller controller_;
    LearnedFile learnedFile_;
    Mapping keptLearned_;
    Side learningSide_ = Side::Live;  ///< The deck whose set gets what is being learned.
    std::int64_t swaps_ = 0;
    int generation_ = 0;
    std::map<Side, Listing> listings_;
};

}  // namespace pvj
