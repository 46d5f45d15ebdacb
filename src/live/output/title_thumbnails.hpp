#pragma once

#include "live/output/thumbnail_renderer.hpp"
#include "render/textures/plan_textures.hpp"
#include "session/show_view.hpp"

namespace pvj {

/// Makes a small picture of each title for the panel, one at a time, as the title stands once it has entered. Engine
/// thread only.
class TitleThumbnails {
public:
    TitleThumbnails(ThumbnailRenderer& renderer, PlanTextures& textures) : renderer_(renderer), textures_(textures) {}

    /// Whenever the panel asks for a view: starts on the first title that has no picture yet.
    void want(const std::vector<TitleDescription>& titles, double aspect);
    /// Once a frame, before the textures are prepared.
    void askForPictures();
    /// Once a frame, after that.
    void draw(Size canvas);
    /// One for each title. It is null where there is none yet.
    ShowView::PadPictures of(const std::vector<TitleDescription>& titles) const;

private:
    struct Made {
        TitleDescription title;
        std::shared_ptr<const gl::FencedTexture> picture;
    };

    const Made* find(const TitleDescription& title) const;

    ThumbnailRenderer& renderer_;
    PlanTextures& textures_;
    double aspect_ = 1;  ///< Of the canvas for which the pictures were made.
    std::optional<TitleDescription> next_;
    std::optional<std::vector<Portal>> portalsOfNext_;  ///< Set once their pictures have loaded.
    std::vector<Made> made_;
};

}  // namespace pvj
