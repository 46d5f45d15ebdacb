#include "devices/dmx/desk_merger.hpp"

#include "base/system/hosts.hpp"

namespace pvj {
namespace {

/// E1.31 drops a packet that is up to 19 behind, or the same. One that is further behind is from a restarted source.
bool isOutOfOrder(const DmxFrame& last, const DmxFrame& next) {
    constexpr int kMostBehind = 19;
    if (!last.sequence || !next.sequence) return false;
    const std::int64_t behind = wrapIndex(*last.sequence - *next.sequence, 256);
    // Some Art-Net senders never count on.
    const bool mayRepeat = next.source.empty();
    return behind <= kMostBehind && !(mayRepeat && behind == 0);
}

}  // namespace

std::optional<DmxEvent> DeskMerger::take(DmxFrame frame, std::uint32_t host, double now) {
    if (frame.universe != desk_.universe) return std::nullopt;
    const std::string name = frame.source.empty() ? hostText(host) : frame.source;
    const auto known = sources_.find(name);
    if (known == sources_.end() ? sources_.size() == kMostSources : isOutOfOrder(known->second.frame, frame))
        return std::nullopt;
    if (frame.endsStream) {
        sources_.erase(name);
    } else {
        sources_[name] = {.frame = std::move(frame), .host = host, .heardAt = now};
    }
    return mergeIfChanged(now);
}

void DeskMerger::dropSilentSources(double now) {
    // An Art-Net desk that has nothing new may send only every four seconds.
    const double patience = desk_.protocol == DmxProtocol::Sacn ? 2.5 : 10;
    const auto isSilent = [&](const auto& entry) { return now - entry.second.heardAt > patience; };
    std::erase_if(sources_, isSilent);
}

int DeskMerger::highestPriority() const {
    int highest = 0;
    for (const auto& [name, source] : sources_) highest = std::max(highest, source.frame.priority);
    return highest;
}

std::vector<std::uint32_t> DeskMerger::hosts() const {
    std::vector<std::uint32_t> hosts;
    for (const auto& [name, source] : sources_) {
        if (source.frame.priority == highestPriority()) hosts.push_back(source.host);
    }
    return hosts;
}

std::optional<DmxEvent> DeskMerger::mergeIfChanged(double now) {
    const int priority = highestPriority();
    DmxLevels merged;
    std::vector<std::string> names;
    for (const auto& [name, source] : sources_) {
        const DmxLevels& levels = source.frame.levels;
        if (source.frame.priority != priority) continue;
        names.push_back(name);
        merged.resize(std::max(merged.size(), levels.size()));
        for (std::size_t at = 0; at < levels.size(); ++at) merged[at] = std::max(merged[at], levels[at]);
    }
    merged.erase(merged.begin(), merged.begin() + std::min<std::ptrdiff_t>(desk_.address - 1, std::ssize(merged)));
    if (merged.empty()) return std::nullopt;
    // Where another desk stands is no press of its buttons.
    const bool isFirst = std::exchange(mergedSources_, names) != names;
    if (std::exchange(merged_, merged) == merged) return std::nullopt;
    return DmxEvent{.levels = merged, .isFirst = isFirst, .time = now};
}

}  // namespace pvj
