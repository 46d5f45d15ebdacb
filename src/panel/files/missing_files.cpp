#include "panel/files/missing_files.hpp"

#include "base/time.hpp"
#include "formats/set/lost_files.hpp"
#include "formats/set/pack_layout.hpp"

namespace pvj {

void MissingFiles::follow(const Shared<Set>& set) {
    constexpr double kSecondsBetweenChecks = 2;
    paths_ = found_.get();
    if (checked_.isSameObject(set) && steadySeconds() - checkedAt_ < kSecondsBetweenChecks) return;
    checked_ = set;
    checkedAt_ = steadySeconds();
    checker_.postLatest("", [this, set] { found_.set(lostPathsOf(*set)); });
}

bool MissingFiles::affects(const PlaylistDescription& playlist) const {
    return !paths_->empty() &&
           std::ranges::any_of(playlist.items, [this](const std::string& item) { return has(item); });
}

bool MissingFiles::affects(const SourceSpec& source) const {
    if (paths_->empty() || !source.isFile()) return false;
    for (Path place = normalPath(source.name); place.has_relative_path(); place = place.parent_path()) {
        if (has(place) || has(place / "")) return true;
    }
    return false;
}

}  // namespace pvj
