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

std::optional<DmxLevels> DeskMerger::take(DmxFrame frame, std::uint32_t host, double now) {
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
    return mergeIfChanged();
}

std::optional<DmxLevels> DeskMerger::dropSilentSources(double now) {
    // An Art-Net desk that has nothing new may send only every four seconds.
    const double patience = desk_.protocol == DmxProtocol::Sacn ? 2.5 : 10;
    const auto isSilent = [&](const auto& entry) { return now - entry.second.heardAt > patience; };
    return std::erase_if(sources_, isSilent) > 0 ? mergeIfChanged() : std::nullopt;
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

std::optional<DmxLevels> DeskMerger::mergeIfChanged() {
    const int priority = highestPriority();
    DmxLevels merged;
    for (const auto& [name, source] : sources_) {
        const DmxLevels& levels = source.frame.levels;
        if (source.frame.priority != priority) continue;
        merged.resize(std::max(merged.size(), levels.size()));
        for (std::size_t at = 0; at < levels.size(); ++at) merged[at] = std::max(merged[at], levels[at]);
    }
    merged.erase(merged.begin(), merged.begin() + std::min<std::ptrdiff_t>(desk_.address - 1, std::ssize(merged)));
    if (merged.empty() || merged == merged_) return std::nullopt;
    merged_ = merged;
    return merged;
}

}  // namespace pvj
