#pragma once

#include "offline/offline_renderer.hpp"

namespace pvj {

/// Medians, in seconds.
struct EffectCost {
    double own = 0;  ///< The shader alone, from one texture into another, with none of the host's work.
    // For an effect: by how much it lengthens a frame of the show.
    std::optional<double> onMaster{}, onFirstLayer{};
};

/// There must be at least one.
double medianOf(std::vector<double> numbers);

/// Frames with and without the effect take turns, so that whatever else the machine does falls on both. The show stands
/// still meanwhile, and is as before afterwards. Throws Failure if the shader cannot be drawn.
EffectCost measureShader(OfflineRenderer& renderer, const Path& file, int frames, const SourceProvider& provider,
                         Log& log);

}  // namespace pvj
