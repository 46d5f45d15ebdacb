#pragma once

#include <optional>

#include "gl/objects.hpp"
#include "show/plan/frame_plan.hpp"

namespace pvj {

/// A plan's palettes as one row of texels, with the colour for each grey from black to white. palette.glsl reads
/// it.
class PaletteTexture {
public:
    /// What a canvas needs for it. It holds until the next call.
    struct Use {
        const gl::Texture* texture = nullptr;
        double weight = 0, natural = 0;
        Color darkest{};
    };

    /// Nothing for a plan without a palette. The texels are made anew only if the palettes have changed.
    std::optional<Use> useFor(const PlannedPalette& palette);

private:
    std::optional<gl::Texture> texture_;
    std::vector<PaletteShare> shares_;
    Color darkest_;
};

}  // namespace pvj
