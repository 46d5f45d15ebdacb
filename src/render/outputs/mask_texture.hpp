#pragma once

#include "render/program_cache.hpp"
#include "venue/masks.hpp"

namespace pvj {

/// An output's masks as one picture of its size, which its pixels are multiplied by. It is drawn only when the masks
/// change, so their number costs a frame nothing.
class MaskTexture {
public:
    explicit MaskTexture(ProgramCache& programs) : program_(&programs.add({.fragment = "masks.frag"})) {}

    /// In the context that made this, with any vertex array bound.
    void update(const Masks& masks, Size window);
    /// Null while there are no masks. Any context may read it.
    const gl::Texture* texture() const { return target_ ? &target_->texture() : nullptr; }

private:
    void drawPolygon(const PointList& polygon, Size window) const;

    const CachedProgram* program_;
    Masks masks_;
    std::unique_ptr<gl::RenderTarget> target_;
};

}  // namespace pvj
