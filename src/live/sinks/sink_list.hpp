#pragma once

#include "base/fault_guard.hpp"
#include "live/sinks/frame_sink.hpp"

namespace pvj {

/// Owns the sinks, and passes each call on to all of them. A sink whose `take` throws gets no more frames until the
/// performer has switched that sink off and on, and the other sinks go on. Engine thread only.
class SinkList {
public:
    explicit SinkList(Log& log) : log_(log) {}

    /// `name` is what warnings call the sink, such as "the stream".
    template <typename Sink>
    Sink& add(const std::string& name, std::unique_ptr<Sink> sink) {
        Sink& added = *sink;
        entries_.push_back({.sink = std::move(sink), .guard = FaultGuard(name, log_), .warning = name + " failed: "});
        return added;
    }
    void follow(const SinkInput& input) {
        for (Entry& entry : entries_) {
            attempt(log_, entry.warning, [&] { entry.sink->follow(input); });
            if (entry.sink->need() == FrameSink::Need::Nothing) entry.guard.switchOn();
        }
    }
    /// The greatest need of any sink.
    FrameSink::Need need() const {
        FrameSink::Need greatest = FrameSink::Need::Nothing;
        for (const Entry& entry : entries_) greatest = std::max(greatest, entry.sink->need());
        return greatest;
    }
    void take(const FinishedFrame& frame) {
        for (Entry& entry : entries_) {
            if (entry.sink->need() != FrameSink::Need::Nothing) entry.guard.run([&] { entry.sink->take(frame); });
        }
    }
    void report(ShowView& view) {
        for (Entry& entry : entries_) attempt(log_, entry.warning, [&] { entry.sink->report(view); });
    }

private:
    struct Entry {
        std::unique_ptr<FrameSink> sink;
        FaultGuard guard;
        std::string warning;  ///< Stands before the cause when `follow` or `report` throws.
    };

    Log& log_;
    std::vector<Entry> entries_;
};

}  // namespace pvj
