#include "picture/media_names.hpp"

#include <array>

#include "base/text.hpp"

namespace pvj {

bool hasClipEnding(const Path& file) {
    constexpr std::array<std::string_view, 12> kEndings{".mp4", ".m4v", ".mov",  ".mkv", ".webm", ".avi",
                                                        ".gif", ".mpg", ".mpeg", ".mts", ".ogv",  ".flv"};
    return std::ranges::count(kEndings, foldCase(file.extension().string())) > 0;
}

bool isMediaFile(const Path& file) {
    constexpr std::array<std::string_view, 11> kEndings{".jpg", ".jpeg", ".jpe",  ".jfif", ".png", ".webp",
                                                        ".tif", ".tiff", ".avif", ".heic", ".heif"};
    return !file.filename().string().starts_with('.') &&
           (std::ranges::count(kEndings, foldCase(file.extension().string())) > 0 || hasClipEnding(file));
}

void sortByName(std::vector<std::string>& files) {
    std::vector<std::pair<std::string, std::string>> keyed;
    keyed.reserve(files.size());
    for (std::string& file : files) {
        std::string key = foldCase(Path(file).stem().string());
        keyed.emplace_back(std::move(key), std::move(file));
    }
    std::sort(keyed.begin(), keyed.end(), [](const auto& a, const auto& b) {
        return naturalLess(a.first, b.first) || (!naturalLess(b.first, a.first) && a.second < b.second);
    });
    for (std::size_t index = 0; index < files.size(); ++index) files[index] = std::move(keyed[index].second);
}

std::vector<std::string> entriesOf(const Path& folder) {
    std::vector<std::string> entries;
    std::error_code error;
    for (std::filesystem::directory_iterator at(folder, error);
         !error && at != std::filesystem::directory_iterator() && entries.size() <= kMaxPlaylistFiles;
         at.increment(error)) {
        if (!at->path().filename().string().starts_with('.')) entries.push_back(at->path());
    }
    sortByName(entries);
    return entries;
}

}  // namespace pvj
