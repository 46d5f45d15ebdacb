#pragma once

#include "base/threads/background_object.hpp"
#include "live/sinks/frame_reader.hpp"
#include "live/sinks/reader_pace.hpp"
#include "live/sinks/settled_size.hpp"
#include "media/pipewire/video_share.hpp"

namespace pvj {

/// Offers the canvas to other programs as a PipeWire source, which opens and closes on a worker.
class ShareSink : public FrameSink {
public:
    explicit ShareSink(Log& log) : log_(log), share_(log) {}

    void follow(const SinkInput& input) override {
        if (input.sending.shares == share_.isWanted()) return;
        if (!input.sending.shares) return share_.close();
        size_ = {};
        share_.open([&log = log_] { return std::make_shared<VideoShare>(log); });
    }
    Need need() const override { return share_.isWanted() ? Need::WholeCanvas : Need::Nothing; }
    void take(const FinishedFrame& frame) override {
        const VideoShare::Format format{.size = size_.follow(frame.size, frame.time),
                                        .framesASecond = static_cast<int>(std::lround(frame.framesASecond))};
        std::vector<LentFrame> arrived = reader_.collect();
        VideoShare* share = share_.get();
        if (share == nullptr) return;
        share->offer(format);
        if (!arrived.empty()) share->add(std::move(arrived.back()));
        const std::optional<VideoShare::Wanted> wanted = share->wanted();
        if (!wanted) return;
        const bool wantsFewer = wanted->framesASecond > 0 && wanted->framesASecond < format.framesASecond;
        if (wantsFewer && !pace_.isDue(frame.time, wanted->framesASecond)) return;
        reader_.start(frame, wanted->size, wanted->order);
    }
    void report(ShowView& view) override {
        if (const VideoShare* share = share_.get()) view.sendingStatus.share = share->status();
    }

private:
    Log& log_;
    SettledSize size_;
    ReaderPace pace_;
    FrameReader reader_;  ///< Before `share_`, so that it outlives the frames that the share holds.
    BackgroundObject<VideoShare> share_;
};

}  // namespace pvj
