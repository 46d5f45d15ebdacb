#include "media/source_registry.hpp"

#include "media/clips/jpeg_xl_animation.hpp"
#include "media/clips/webp_animation.hpp"
#include "media/demuxer.hpp"
#include "media/limits.hpp"

namespace pvj {

bool SourceRegistry::isPlainStill(const SourceSpec& source) {
    if (!source.isFile()) return false;
    const std::optional<StillFormat> format = stillFormatOf(source.name);
    if (format == StillFormat::Png) return !av::isAnimatedPng(readFileStart(source.name, kBytesBeforePixels));
    if (format == StillFormat::Webp) return !WebpAnimation::recognises(readFileStart(source.name, kBytesBeforePixels));
    if (format == StillFormat::JpegXl)
        return !JpegXlAnimation::recognises(readFileStart(source.name, kBytesBeforePixels));
    return format.has_value();
}

const SourceProvider& SourceRegistry::providerOf(const SourceSpec& source) const {
    if (source.isText()) return texts_;
    if (source.isNode()) return nodes_;
    if (isPlainStill(source)) return stills_;
    return video_;
}

}  // namespace pvj
