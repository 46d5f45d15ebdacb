#include "panel/thumbnails.hpp"

namespace pvj {
namespace {
constexpr PictureBudget kThumbnailBudget{
    .memoryBytes = 32U << 20U, .uploadBytesPerFrame = 512U << 10U, .maxPixels = std::size_t{256} * 144};
}

Thumbnails::Thumbnails(const SourceProvider& provider, FileWatcher& watcher, Log& log)
    : cache_(provider, kThumbnailBudget, log, &watcher) {}

void Thumbnails::draw(const std::optional<SourceSpec>& source, ImVec2 corner, ImVec2 size) {
    // A live source can be open only once, and the show comes first.
    const bool mayOpen = source && !source->isLive();
    if (mayOpen && cache_.request(*source, PictureLoader::Need::Now).isReady()) {
        const PictureTexture& picture = *cache_.find(*source);
        // Words are shown whole.
        const float height = source->isText() ? std::min(size.y, size.x / static_cast<float>(picture.aspect)) : size.y;
        if (source->isText()) ui::picture(0, 1, corner, size);
        ui::picture(picture.texture.name(), picture.aspect, {corner.x, corner.y + (size.y - height) / 2},
                    {size.x, height});
    } else {
        ui::picture(0, 1, corner, size);
    }
}

std::string Thumbnails::badge(const SourceSpec& source) const {
    if (source.isLive()) return "camera";
    if (source.isText()) return "text";
    const PictureTexture* picture = cache_.find(source);
    return picture != nullptr && picture->duration > 0 ? "clip " + ui::clockText(std::round(picture->duration)) : "";
}

}  // namespace pvj
