#pragma once

#include "live/output/screens.hpp"
#include "live/sinks/preview.hpp"

namespace pvj {

/// A small picture of one output, for the Venue tab. It is drawn whether or not that output's monitor is there.
class OutputPreview {
public:
    /// For the panel's next view.
    void want(std::string output) { wanted_ = std::move(output); }
    void draw(const FinishedCanvas& canvas, const ProjectorPass& pass, const OutputStates& windows, bool testCard);
    std::shared_ptr<const gl::FencedTexture> newest() const { return copies_.newest(); }

private:
    std::optional<std::string> wanted_;
    std::unique_ptr<gl::RenderTarget> target_;
    gl::VertexArray noAttributes_;
    Preview copies_;
};

}  // namespace pvj
