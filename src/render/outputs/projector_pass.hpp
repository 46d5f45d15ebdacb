#pragma once

#include "render/outputs/finished_canvas.hpp"
#include "render/outputs/mesh_texture.hpp"
#include "render/outputs/toned_flashes.hpp"
#include "venue/edge_blend.hpp"

namespace pvj {

/// Takes the finished canvas to each output of a venue: crop, fit, tone, blend, mesh and corner pin.
class ProjectorPass {
public:
    explicit ProjectorPass(ProgramCache& programs);

    /// Before the draws of each frame, in the context that made this.
    void useVenue(const Venue& venue);
    const std::vector<VenueOutput>& outputs() const { return outputs_; }
    /// Whether that output shrinks the canvas so far that fine lines would shimmer.
    bool needsMipmaps(std::size_t output, Size size, Size canvas) const;

    /// Over all of the bound framebuffer, which has that size. It needs any vertex array bound, and so works in every
    /// context that shares with the first.
    void draw(const FinishedCanvas& canvas, std::size_t output, Size size, bool testCard) const;
    /// Once a frame, after the canvas is drawn and in its GL context. `draw` then dims what an output's tone has made a
    /// flash of.
    void measureFlashes(const FinishedCanvas& canvas, const FinishedCanvas::Format& format);

private:
    const CachedProgram &plain_, &blended_, &plainCard_, &blendedCard_;
    std::vector<VenueOutput> outputs_;
    std::vector<EdgeBlend> blends_;
    std::vector<MeshTexture> meshes_;
    TonedFlashes tonedFlashes_;
};

}  // namespace pvj
