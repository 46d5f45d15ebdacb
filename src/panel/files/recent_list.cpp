#include "panel/files/recent_list.hpp"

#include "formats/state/recent_paths.hpp"

namespace pvj {

RecentList::RecentList(std::string list, Log& log) : list_(std::move(list)), worker_(log) {
    worker_.post("", [this] { paths_.set(readRecentPaths(list_)); });
}

void RecentList::note(const Path& path) {
    worker_.post("", [this, path] { paths_.set(noteRecentPath(list_, path)); });
}

}  // namespace pvj
