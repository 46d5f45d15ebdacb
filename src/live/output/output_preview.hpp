#pragma once

#include "live/output/screens.hpp"
#include "live/sinks/preview.hpp"

namespace pvj {

/// Small pictures of the outputs that clients are warping. One is drawn whether or not its monitor is there.
class OutputPreviews {
public:
    /// For the next view.
    void want(const std::string& output) { wanted_.insert(output); }
    void draw(const FinishedCanvas& canvas, const ProjectorPass& pass, const OutputStates& windows, bool testCard);
    /// Null if that output has never been asked for.
    std::shared_ptr<const gl::FencedTexture> newest(const std::string& output) const;

private:
    struct OfOutput {
        std::unique_ptr<gl::RenderTarget> target;
        Preview copies;
    };

    std::set<std::string> wanted_;
    gl::VertexArray noAttributes_;
    std::map<std::string, OfOutput> previews_;
};

}  // namespace pvj
