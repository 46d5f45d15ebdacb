#include "live/output/poster_pictures.hpp"

namespace pvj {
namespace {

constexpr PictureBudget kPosterBudget{
    .memoryBytes = 24U << 20U, .uploadBytesPerFrame = 512U << 10U, .maxPixels = std::size_t{384} * 216};

bool hasPoster(const SourceSpec& source) {
    return source.kind == SourceKind::File && !source.isMask && !source.isForShader;
}

}  // namespace

PosterPictures::PosterPictures(const SourceProvider& provider, PlanTextures& wall)
    : provider_(provider), cache_(provider_, kPosterBudget, quiet_), wall_(wall) {}

PictureStatus PosterPictures::request(const SourceSpec& source, Need need) {
    return hasPoster(source) ? cache_.request(source, need) : wall_.request(source, need);
}

void PosterPictures::putPosters(TexturedPlan& frame) const {
    for (std::size_t index = 0; index < frame.textures.size(); ++index) {
        const PortalTextures ofWall = frame.textures[index];
        PortalTextures& textures = frame.textures[index];
        textures.count = 0;
        for (const PictureShare& share : frame.plan.portals[index].pictures) {
            if (const PictureTexture* poster = cache_.find(share.source)) {
                textures.slots[textures.count++] = {.picture = poster, .weight = share.weight, .planned = &share};
                continue;
            }
            for (const PortalTextures::Share& slot : ofWall.shares()) {
                if (slot.planned == &share) textures.slots[textures.count++] = slot;
            }
        }
        textures.shareOutWeights();
    }
    for (TexturedPlan& part : frame.parts) putPosters(part);
}

TexturedPlan PosterPictures::texturesOf(const FramePlan& plan) {
    TexturedPlan frame = wall_.prepareStill(plan);
    putPosters(frame);
    return frame;
}

}  // namespace pvj
