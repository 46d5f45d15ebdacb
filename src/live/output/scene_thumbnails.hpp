#pragma once

#include "live/sinks/preview.hpp"
#include "render/frame_renderer.hpp"
#include "render/textures/plan_textures.hpp"
#include "session/show_view.hpp"

namespace pvj {

/// Makes a small picture of each scene for the panel. It recalls one scene at a time in a copy of the deck, waits until
/// that has its pictures, and draws it once. Engine thread only.
class SceneThumbnails {
public:
    SceneThumbnails(ProgramCache& programs, const FrameRenderer& wall, Log& log) : renderer_(programs, wall, log) {}

    /// Whenever the panel asks for a view: starts on the first scene of that deck that has no picture yet.
    void want(const Show& show, Side side);
    /// Once a frame, before the textures are prepared.
    void askForPictures(const FrameInput& input, PictureLoader& loader);
    /// Once a frame, after that.
    void draw(PlanTextures& textures, Size canvas);
    /// One for each scene. It is null where there is none yet.
    ShowView::SceneThumbnails of(const Set& set) const;

private:
    struct Made {
        SceneDescription scene;
        std::shared_ptr<const gl::FencedTexture> picture;
    };
    struct Trial {
        SceneDescription scene;
        Deck deck;
        double waitedSeconds = 0;
        std::optional<FramePlan> plan{};  ///< Set once it is ready to draw.
    };

    const Made* find(const SceneDescription& scene) const;

    FrameRenderer renderer_;
    std::unique_ptr<gl::RenderTarget> target_;
    Preview copies_;
    std::optional<Trial> trial_;
    std::deque<Made> made_;
    std::int64_t count_ = 0;
};

}  // namespace pvj
