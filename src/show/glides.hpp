#pragma once

#include <vector>

#include "params/store.hpp"

namespace pvj {

/// A value part of the way to another. Both must be numbers, or both colours.
Value between(const Value& from, const Value& to, double amount);

/// Lets the picture follow a base value over time, and arrive exactly.
class Glides {
public:
    void resize(std::size_t parameterCount) { glides_.resize(parameterCount); }

    /// `from` is what was showing before the base value changed. Never shortens a glide that is under way, unless
    /// `seconds` is 0.
    void start(ParamId id, const Value& from, double seconds);
    void advance(double seconds);
    Value current(const ParameterStore& store, ParamId id) const;

private:
    struct Glide {
        Value from;
        double left = 0, length = 0;
    };
    std::vector<Glide> glides_;
};

}  // namespace pvj
