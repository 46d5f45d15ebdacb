#pragma once

#include "picture/poster_provider.hpp"
#include "render/textures/plan_textures.hpp"

namespace pvj {

/// Small copies of the pictures and clips that the thumbnails of scenes show. So a thumbnail takes no memory from the
/// wall's pictures, and a clip that starts on black shows a later frame. Shaders, masks and texts are the wall's own.
/// Engine thread only.
class PosterPictures : public PictureLoader {
public:
    PosterPictures(const SourceProvider& provider, PlanTextures& wall);

    PictureStatus request(const SourceSpec& source, Need need) override;
    /// Once a frame, after the requests.
    void update() { cache_.update(); }
    /// After `update`, and after the wall's textures have been prepared.
    TexturedPlan texturesOf(const FramePlan& plan);

private:
    void putPosters(TexturedPlan& frame) const;

    Log quiet_{Log::Output::None};  ///< The show reports a broken file when its turn comes.
    PosterProvider provider_;
    PictureCache cache_;
    PlanTextures& wall_;
};

}  // namespace pvj
