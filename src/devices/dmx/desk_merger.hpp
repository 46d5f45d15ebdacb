#pragma once

#include <map>

#include "devices/dmx/dmx_frame.hpp"
#include "input/events.hpp"

namespace pvj {

/// Makes one set of levels of all that is sent on the desk's universe. The sources of the highest priority count, and
/// of those the highest level of each channel. So a spare desk takes over when the first one ends or falls silent.
/// When no source is left, the levels stay as they are.
class DeskMerger {
public:
    static constexpr std::size_t kMostSources = 16;

    explicit DeskMerger(const DeskSettings& desk) : desk_(desk) {}

    /// Returns the levels from the desk's `address` on, if they have changed.
    std::optional<DmxEvent> take(DmxFrame frame, std::uint32_t host, double now);
    /// A spare takes over only with its next packet, since one pulled cable may have silenced both.
    void dropSilentSources(double now);
    /// Of the sources that count now.
    std::vector<std::uint32_t> hosts() const;

private:
    struct Source {
        DmxFrame frame;
        std::uint32_t host = 0;
        double heardAt = 0;
    };

    int highestPriority() const;
    std::optional<DmxEvent> mergeIfChanged(double now);

    DeskSettings desk_;
    std::map<std::string, Source> sources_;
    DmxLevels merged_;
    std::vector<std::string> mergedSources_;
};

}  // namespace pvj
