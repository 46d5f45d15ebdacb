#include "media/clips/webp_animation.hpp"

#include <webp/demux.h>

#include "base/files.hpp"
#include "media/clips/rgba_frame.hpp"
#include "media/limits.hpp"

namespace pvj {
namespace {

constexpr std::size_t kMaxWebpBytes = std::size_t{256} << 20U;

/// As in browsers, a frame that claims 10 ms or less is shown for 100.
int shownMilliseconds(int claimed) {
    return claimed <= 10 ? 100 : claimed;
}

}  // namespace

bool WebpAnimation::recognises(std::string_view fileStart) {
    WebPBitstreamFeatures features{};
    WebPGetFeatures(reinterpret_cast<const std::uint8_t*>(fileStart.data()), fileStart.size(), &features);
    return features.has_animation != 0;
}

WebpAnimation::WebpAnimation(const std::string& path)
    : bytes_(readFile(path, kMaxWebpBytes)), decoder_(nullptr, WebPAnimDecoderDelete) {
    const WebPData data{.bytes = reinterpret_cast<const std::uint8_t*>(bytes_.data()), .size = bytes_.size()};
    WebPBitstreamFeatures features{};
    WebPGetFeatures(data.bytes, data.size, &features);
    size_ = {features.width, features.height};
    opaque_ = features.has_alpha == 0;
    checkVideoSize(size_);
    decoder_.reset(WebPAnimDecoderNew(&data, nullptr));

    WebPIterator frame{};
    if (!decoder_ || WebPDemuxGetFrame(WebPAnimDecoderGetDemuxer(decoder_.get()), 1, &frame) == 0)
        throw Failure("the animation is damaged or cut short");
    double milliseconds = 0;
    do {
        times_.push_back(milliseconds / 1000);
        milliseconds += shownMilliseconds(frame.duration);
    } while (WebPDemuxNextFrame(&frame) != 0);
    WebPDemuxReleaseIterator(&frame);

    facts_.aspect = size_.aspect();
    facts_.duration = milliseconds / 1000;
    facts_.framesASecond = static_cast<double>(times_.size()) / facts_.duration;
    facts_.codec = "webp";
}

std::shared_ptr<VideoFrame> WebpAnimation::next() {
    std::uint8_t* canvas = nullptr;
    int endMilliseconds = 0;
    if (nextFrame_ == times_.size() || WebPAnimDecoderGetNext(decoder_.get(), &canvas, &endMilliseconds) == 0)
        return nullptr;
    // The decoder draws the next frame over this one.
    std::vector<std::uint8_t> pixels(canvas, canvas + size_.area() * 4);
    return rgbaFrame(std::move(pixels), size_, times_[nextFrame_++], opaque_);
}

/// Each frame is drawn over the one before, so the only way back is to the start.
void WebpAnimation::seek(double seconds) {
    if (nextFrame_ < times_.size() && times_[nextFrame_] <= seconds) return;
    WebPAnimDecoderReset(decoder_.get());
    nextFrame_ = 0;
}

}  // namespace pvj
