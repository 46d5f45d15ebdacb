#pragma once

#include "params/show_parameters.hpp"
#include "show/clips/full_clip.hpp"
#include "show/deck/deck.hpp"

namespace pvj {

/// Carries out the addresses under /clip for the wall. A launch waits for its beat or bar, and then for its picture.
/// It then goes into the live look, or over the whole mix.
class ClipLauncher {
public:
    struct Launch {
        LaunchedClip clip{};
        bool isFull = false;
        bool isDue = false;  ///< Its beat or bar has come.
        bool operator==(const Launch&) const = default;
    };

    struct State {
        std::optional<Launch> waiting{};
        FullClip::State full{};
        bool operator==(const State&) const = default;
    };

    explicit ClipLauncher(const State& state) : waiting_(state.waiting), full_(state.full) {}
    State capture() const { return {.waiting = waiting_, .full = full_.capture()}; }

    /// Does nothing unless `id` is one of the actions under /clip. `controls` is the show's store. With `atOnce` a
    /// launch waits for no beat.
    void act(ParamId id, const Value& value, bool atOnce, const ParameterStore& controls, Deck& live);
    /// Once a frame, before the decks are planned.
    void startWhatIsDue(const LookFrame& frame, const ParameterStore& controls, Deck& live);
    /// Moves the full-screen clip on, and returns its portals.
    std::vector<Portal> advanceFull(const LookFrame& frame, const ParameterStore& controls, const Set& set);

    const std::optional<Launch>& waiting() const { return waiting_; }
    /// Null unless a clip is on full screen.
    const LaunchedClip* full() const { return full_.playing(); }
    /// For a pad that sends `choice` to /clip/full, or else to /clip/launch.
    PadState padState(const Value& choice, bool isFull, const Deck& deck) const;

private:
    void release(const SourceSpec& source, double fadeSeconds, Deck& live);
    void stop(double fadeSeconds, Deck& live);

    std::optional<Launch> waiting_;
    FullClip full_;
};

}  // namespace pvj
