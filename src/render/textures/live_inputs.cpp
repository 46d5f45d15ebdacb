#include "render/textures/live_inputs.hpp"

#include <algorithm>

namespace pvj {

bool LiveInputs::admits(const SourceSpec& source, PictureLoader::Need need, double now) {
    if (need == PictureLoader::Need::Now) open_[source].noteUse(now);
    return open_.contains(source);
}

std::vector<SourceSpec> LiveInputs::takeClosed(double now) {
    std::vector<SourceSpec> closed;
    for (const auto& [source, linger] : open_) {
        if (!linger.lastsAt(now)) closed.push_back(source);
    }
    for (const SourceSpec& source : closed) open_.erase(source);
    return closed;
}

std::vector<std::string> LiveInputs::openNames() const {
    std::vector<std::string> names;
    for (const auto& entry : open_) {
        if (std::ranges::count(names, entry.first.name) == 0) names.push_back(entry.first.name);
    }
    return names;
}

}  // namespace pvj
