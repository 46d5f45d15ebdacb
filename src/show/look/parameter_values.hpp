#pragma once

#include <map>

#include "base/time.hpp"
#include "params/store.hpp"

namespace pvj {

/// The picture on its way to a base value that has already changed.
struct Glide {
    Value from;
    double secondsLeft = 0;
    double seconds = 0;
    bool operator==(const Glide&) const = default;
};

/// A base value on its way to a scene's.
struct Morph {
    Value from, to;
    Duration length;
    double progress = 0;  ///< From 0 to 1.
    bool operator==(const Morph&) const = default;
};

/// All that there is to know about one parameter.
struct ParameterState {
    Value value;  ///< A choice is its name.
    bool automatic = false;
    std::optional<Hsv> hsv{};
    std::optional<Glide> glide{};
    std::optional<Morph> morph{};
    bool operator==(const ParameterState&) const = default;
};

/// By address. A parameter that rests at its default is left out.
using ParameterStates = std::map<std::string, ParameterState>;

/// The values of one store's parameters over time: the base values, and the glides and morphs that are under way.
class ParameterValues {
public:
    explicit ParameterValues(std::shared_ptr<const Schema> schema) : store_(std::move(schema)) {}

    ParameterStore& store() { return store_; }
    const ParameterStore& store() const { return store_; }
    /// What the picture shows, before modulation.
    Value shown(ParamId id) const;
    /// Whether any of those is on its way. If none is, the picture shows the store's own values.
    bool hasGlideAmong(Schema::IdRange ids) const;
    /// The value at which the parameter will be once its morph has ended, as it means the same in any show.
    Setting destination(ParamId id) const;
    bool restsAtDefault(ParamId id) const;
    /// Of the slowest morph. 1 if there is none.
    double morphProgress() const;

    /// Sets the base value at once, and ends a morph. Returns whether the value changed.
    bool set(const Command& command);
    /// `from` is what was showing before the base value changed. A glide that is under way is never made shorter,
    /// unless `seconds` is 0.
    void startGlide(ParamId id, const Value& from, double seconds);
    /// The base value has just been set to its end. It goes back to `from`, and moves to that end over `length`.
    void startMorph(ParamId id, const Value& from, Duration length, double progress);
    void advance(double seconds, const MusicalTime& music);

    /// Leaves out a parameter that rests at its default.
    void capture(ParamId id, ParameterStates& states) const;
    /// For a parameter that is at its default.
    void restore(ParamId id, const ParameterState& state);

private:
    ParameterStore store_;
    std::map<ParamId, Glide> glides_;
    std::map<ParamId, Morph> morphs_;
};

}  // namespace pvj
