#pragma once

#include <functional>

#include "params/store.hpp"

namespace pvj {

/// What a layer shows, as far as that decides which of its parameters matter.
struct LayerContent {
    bool hasPlaylist = false;  ///< And not one picture or text of its own.
    bool hasWords = false;
    bool hasClips = false;
};

/// Tells the parameters that do nothing now, such as `star_waist` on a circle, so that the panel can hide them.
class IdleParameters {
public:
    /// Both outlive it. `isModulated` says whether a value may differ from the one in the store.
    IdleParameters(const ParameterStore& store, std::function<bool(ParamId)> isModulated)
        : store_(store), isModulated_(std::move(isModulated)) {}

    /// For a row of the layer table.
    bool isIdleInLayer(std::size_t layer, std::size_t row, const LayerContent& content) const;
    /// For a row of the global table.
    bool isIdleGlobal(ParamId id) const;

private:
    bool mayBeNonZero(ParamId id) const { return store_.number(Target{id}) != 0 || isModulated_(id); }

    const ParameterStore& store_;
    std::function<bool(ParamId)> isModulated_;
};

}  // namespace pvj
