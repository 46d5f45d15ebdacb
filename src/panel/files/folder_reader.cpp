#include "panel/files/folder_reader.hpp"

#include <deque>
#include <span>
#include "base/time.hpp"
#include "panel/widgets/style.hpp"
#include "picture/media_names.hpp"

namespace pvj {
namespace {

void countMediaIn(std::vector<FolderReader::Entry>& entries) {
    constexpr std::size_t kMostCounted = 200;
    for (FolderReader::Entry& entry : std::span(entries).first(std::min(entries.size(), kMostCounted))) {
        for (const std::string& inner : entry.isFolder ? entriesOf(entry.path) : std::vector<std::string>{}) {
            if (isMediaFile(inner) && ++entry.mediaCount == 1) entry.firstPicture = inner;
        }
    }
}

}  // namespace

FolderReader::Listing FolderReader::read(const Path& place, const Filter& filter) {
    constexpr std::size_t kMostFolders = 3000, kMostFound = 20'000;
    std::error_code error;
    const Path real = std::filesystem::canonical(place, error);
    if (error) return {.problem = "There is no folder " + shortPath(place)};

    Listing listing{.folder = isFolder(real) ? real : real.parent_path()};
    const bool goesDeep = filter.flattens || !filter.search.empty();
    std::deque<Path> waiting{listing.folder};
    for (std::size_t count = 0; !waiting.empty() && count < kMostFolders && listing.entries.size() < kMostFound;
         ++count) {
        for (const Path path : entriesOf(waiting.front())) {
            const bool isInner = isFolder(path);
            if (isInner && goesDeep && !std::filesystem::is_symlink(path, error)) waiting.push_back(path);
            const bool isWanted = isInner ? !filter.flattens : filter.takesFile(path);
            if (isWanted && containsName(path.filename().string(), filter.search))
                listing.entries.push_back({.path = path, .isFolder = isInner});
        }
        waiting.pop_front();
    }
    if (!waiting.empty()) listing.problem = "There is more. Go into a subfolder to search all of that.";
    std::stable_partition(listing.entries.begin(), listing.entries.end(),
                          [](const Entry& entry) { return entry.isFolder; });
    return listing;
}

// The names come first, and what the subfolders hold a moment later.
void FolderReader::startReading(const Path& place, bool isRepeat) {
    readAt_ = steadySeconds();
    workers_.postLatest(place, [this, place, isRepeat, filter = filter_, turn = ++turn_] {
        Listing listing = read(place, filter);
        listing.turn = turn;
        if (!isRepeat) listings_.post(listing, 0);
        countMediaIn(listing.entries);
        listings_.post(std::move(listing), 0);
    });
}

void FolderReader::enter(const Path& place, Filter filter) {
    filter_ = std::move(filter);
    startReading(place, false);
}

void FolderReader::update() {
    constexpr double kSecondsBetweenReadings = 4;
    for (Listing& listing : listings_.collect().items) {
        if (listing.turn != turn_) continue;
        problem_ = listing.problem;
        if (!listing.folder.empty()) listing_ = std::move(listing);
    }
    const bool isPlain = !filter_.flattens && filter_.search.empty();
    const bool isAtRest = isCurrent() && !folder().empty() && !workers_.isBusy(folder());
    if (isPlain && isAtRest && steadySeconds() - readAt_ > kSecondsBetweenReadings) {
        // It keeps its turn, so that the listing stays at rest.
        --turn_;
        startReading(folder(), true);
    }
}

std::optional<Path> FolderReader::drawBar(const ShowView& show, Places& places, TextFields& fields) const {
    std::optional<Path> wanted = places.drawButton(show);
    ImGui::SameLine();
    if (ui::button("Up")) wanted = folder().empty() ? homeFolder() : folder().parent_path();
    ImGui::SameLine();
    const std::string path = folder().empty() ? "" : shortPath(folder());
    if (const std::optional<std::string> typed = fields.text("folder", path, -1, "A folder, such as ~/Pictures"))
        wanted = folder() / typedPath(*typed);
    ui::help(printable(path));
    return wanted;
}

}  // namespace pvj
