#pragma once

#include <optional>
#include <thread>

#include "base/log.hpp"
#include "base/threads/latest.hpp"
#include "picture/lent_frame.hpp"

namespace pvj {

/// The PipeWire video source named "portalvj". It has a thread of its own, and comes back when PipeWire does. Any one
/// thread may call it, and no call but the destructor waits.
///
/// OBS saves the size and rate that were chosen in it, and asks for exactly those ever after. So a reader gets any size
/// and rate that it asks for, whatever the canvas is now. The canvas's own are only the first on offer.
class VideoShare {
public:
    struct Format {
        Size size;
        int framesASecond = 0;  ///< OBS takes no source whose rate is left open.
        bool operator==(const Format&) const = default;
    };

    /// What the reader has agreed on.
    struct Wanted {
        Size size;
        double framesASecond = 0;  ///< 0 for every frame.
        LentFrame::Order order = LentFrame::Order::Rgba;
    };

    explicit VideoShare(Log& log);

    /// The canvas's size and rate. The source appears with the first of these.
    void offer(Format format) { offered_.set(format); }
    /// Unset while nobody is reading.
    std::optional<Wanted> wanted() const { return wanted_.get(); }
    /// It replaces one that has not been sent yet.
    void add(LentFrame frame) { next_.set(std::move(frame)); }
    /// A line for people to read.
    std::string status() const { return status_.get(); }

private:
    void serve(const std::stop_token& stop);

    Log& log_;
    Latest<Format> offered_;
    Latest<std::optional<Wanted>> wanted_;
    Latest<std::optional<LentFrame>> next_;
    Latest<std::string> status_;
    std::jthread thread_;
};

}  // namespace pvj
