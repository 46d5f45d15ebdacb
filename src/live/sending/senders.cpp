#include "live/sending/senders.hpp"

namespace pvj {

void Senders::follow(const Sending& wanted) {
    if (!isOn()) size_ = {};
    if (wanted.shares && !share_.isWanted()) share_.open([&log = log_] { return std::make_shared<VideoShare>(log); });
    if (!wanted.shares && share_.isWanted()) share_.close();

    const std::string address = wanted.streams ? wanted.streamAddress : "";
    if (std::exchange(streamAddress_, address) == address) return;
    if (address.empty()) return stream_.close();
    stream_.open([address, &log = log_] { return std::make_shared<StreamSender>(streamTargetOf(address), log); });
}

void Senders::addSound(std::vector<SoundBlock> blocks) {
    StreamSender* stream = stream_.get();
    if (stream == nullptr) return;
    for (SoundBlock& block : blocks) stream->add(std::move(block));
}

void Senders::feedShare(const gl::RenderTarget& canvas, VideoShare::Format format, double time) {
    std::vector<LentFrame> arrived = shareRing_.collect();
    VideoShare* share = share_.get();
    if (share == nullptr) return;
    share->offer(format);
    if (!arrived.empty()) share->add(std::move(arrived.back()));
    const std::optional<VideoShare::Wanted> wanted = share->wanted();
    if (!wanted) return;
    const bool wantsFewer = wanted->framesASecond > 0 && wanted->framesASecond < format.framesASecond;
    if (wantsFewer && !sharePace_.isDue(time, wanted->framesASecond)) return;
    shareRing_.start(canvas, {.size = wanted->size, .order = wanted->order, .time = time});
}

void Senders::feedStream(const gl::RenderTarget& canvas, Size size, double time) {
    std::vector<LentFrame> arrived = streamRing_.collect();
    StreamSender* stream = stream_.get();
    if (stream == nullptr || !stream->isConnected()) return;
    for (LentFrame& frame : arrived) stream->add(std::move(frame));
    const std::int64_t number = floorToInt(time * kStreamFramesASecond);
    if (number != lastStreamFrame_ && streamRing_.start(canvas, {.size = streamSizeFor(size), .time = time}))
        lastStreamFrame_ = number;
}

void Senders::take(const gl::RenderTarget& canvas, double time, double framesASecond) {
    const Size size = size_.follow(canvas.size(), time);
    feedShare(canvas, {.size = size, .framesASecond = static_cast<int>(std::lround(framesASecond))}, time);
    feedStream(canvas, size, time);
}

ShowView::SendingStatus Senders::status() {
    ShowView::SendingStatus status;
    if (const VideoShare* share = share_.get()) status.share = share->status();
    if (const StreamSender* stream = stream_.get()) {
        status.stream = stream->status();
        status.isStreaming = stream->isConnected();
    }
    return status;
}

}  // namespace pvj
