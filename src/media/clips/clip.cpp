#include "media/clips/clip.hpp"

#include "base/files.hpp"
#include "media/clips/block_clip.hpp"
#include "media/clips/decoded_clip.hpp"
#include "media/clips/webp_animation.hpp"

namespace pvj {

std::unique_ptr<Clip> openClip(const SourceSpec& source, int threads) {
    constexpr std::size_t kHeaderBytes = 64;
    if (source.isFile() && WebpAnimation::recognises(readFileStart(source.name, kHeaderBytes)))
        return std::make_unique<WebpAnimation>(source.name);
    av::Demuxer demuxer(source, AVMEDIA_TYPE_VIDEO);
    if (BlockClip::recognises(demuxer)) return std::make_unique<BlockClip>(std::move(demuxer));
    return std::make_unique<DecodedClip>(std::move(demuxer), threads);
}

}  // namespace pvj
