#include "media/clips/deinterlacer.hpp"

#include <fmt/core.h>

extern "C" {
#include <libavfilter/buffersink.h>
#include <libavfilter/buffersrc.h>
}

namespace pvj {
namespace {
constexpr const char* kDeinterlacingFailed = "it cannot be deinterlaced";
}

Deinterlacer::Deinterlacer(const AVFrame& model)
    : graph_(avfilter_graph_alloc()), width_(model.width), height_(model.height), format_(model.format) {
    graph_->nb_threads = 1;
    const auto append = [this](AVFilterContext* before, const char* name, const std::string& options) {
        AVFilterContext* filter = nullptr;
        av::check(avfilter_graph_create_filter(&filter, avfilter_get_by_name(name), name, options.c_str(), nullptr,
                                               graph_.get()),
                  kDeinterlacingFailed);
        if (before != nullptr) av::check(avfilter_link(before, 0, filter, 0), kDeinterlacingFailed);
        return filter;
    };
    source_ = append(nullptr, "buffer",
                     fmt::format("video_size={}x{}:pix_fmt={}:time_base=1/{}", width_, height_, format_, AV_TIME_BASE));
    sink_ = append(append(source_, "bwdif", "mode=send_field:deint=interlaced"), "buffersink", "");
    av::check(avfilter_graph_config(graph_.get(), nullptr), kDeinterlacingFailed);
}

bool Deinterlacer::accepts(const AVFrame& frame) const {
    return frame.width == width_ && frame.height == height_ && frame.format == format_;
}

void Deinterlacer::add(av::Frame frame) {
    hasEnded_ = !frame;
    av::check(av_buffersrc_add_frame(source_, frame.get()), kDeinterlacingFailed);
}

av::Frame Deinterlacer::take() {
    av::Frame frame(av_frame_alloc());
    if (av_buffersink_get_frame(sink_, frame.get()) < 0) return nullptr;
    frame->pts = av_rescale_q(frame->pts, av_buffersink_get_time_base(sink_), {1, AV_TIME_BASE});
    return frame;
}

}  // namespace pvj
