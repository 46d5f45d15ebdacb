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

/// The values of a look's parameters over time: the base values, and the glides and morphs that are under way.
class ParameterValues {
public:
    explicit ParameterValues(std::shared_ptr<const Schema> schema) : store_(std::move(schema)) {}

    ParameterStore& store() { return store_; }
    const ParameterStore& store() const { return store_; }
    /// What the picture shows, before modulation.
    Value shown(ParamId id) const;
    /// The base values of the parameters that `wanted` accepts.
    std::vector<Setting> settings(bool (*wanted)(const ParamSpec&)) const;

    /// Sets the base value at once, and ends a morph. Returns whether the value changed.
    bool set(const Command& command);
    /// `from` is what was showing before the base value changed. A glide that is under way is never made shorter,
    /// unless `seconds` is 0.
    void startGlide(ParamId id, const Value& from, double seconds);
    /// The base value has just been set to its end. It goes back to `from`, and moves to that end over `length`.
    void startMorph(ParamId id, const Value& from, Duration length, double progress);
    void advance(double seconds, const MusicalTime& music);

    /// Makes one global as it is in another look, with its glide or morph.
    void copyFrom(const ParameterValues& other, ParamId id);

    ParameterStates capture() const;
    /// For values that are all at their defaults. What does not fit this show's schema is left out.
    void restore(const ParameterStates& states);

private:
    void restoreOne(ParamId id, const ParameterState& state);

    ParameterStore store_;
    std::map<ParamId, Glide> glides_;
    std::map<ParamId, Morph> morphs_;
};

}  // namespace pvj
