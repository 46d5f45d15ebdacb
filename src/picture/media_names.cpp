#include "picture/media_names.hpp"

#include <fmt/core.h>
#include <gio/gio.h>

#include <array>
#include <memory>

#include "base/diagnostics.hpp"
#include "base/text.hpp"
#include "picture/source_spec.hpp"

namespace pvj {
namespace {

constexpr std::array kMediaEndings{".jpg",  ".jpeg", ".jpe",  ".jfif", ".png", ".apng", ".webp", ".tif",  ".tiff",
                                   ".avif", ".heic", ".heif", ".hif",  ".jxl", ".svg",  ".svgz", ".bmp",  ".tga",
                                   ".psd",  ".gif",  ".mp4",  ".m4v",  ".mov", ".qt",   ".3gp",  ".mkv",  ".webm",
                                   ".avi",  ".mpg",  ".mpeg", ".vob",  ".ts",  ".mts",  ".m2t",  ".m2ts", ".mxf",
                                   ".wmv",  ".asf",  ".dv",   ".ogv",  ".flv", ".f4v"};
/// Footage and artwork that the desktop's list has under another heading, or not at all.
constexpr std::array kOtherMediaEndings{".pdf", ".ai",  ".swf", ".rm",  ".rmvb", ".r3d",  ".braw", ".psb",
                                        ".dpx", ".kra", ".cr3", ".qoi", ".h264", ".hevc", ".m2v",  ".y4m"};

std::string ownedText(char* text) {
    const std::unique_ptr<char, decltype(&g_free)> owner(text, g_free);
    return text;
}

std::string typeOfContent(std::string_view fileStart) {
    return ownedText(
        g_content_type_guess(nullptr, reinterpret_cast<const guchar*>(fileStart.data()), fileStart.size(), nullptr));
}

/// A MIME type: by the name if that tells, and otherwise by the content.
std::string typeOfFile(const Path& file) {
    constexpr std::size_t kSniffedBytes = 4096;
    gboolean isUncertain = TRUE;
    std::string type = ownedText(g_content_type_guess(file.filename().c_str(), nullptr, 0, &isUncertain));
    if (isUncertain == FALSE) return type;
    try {
        return typeOfContent(readFileStart(file, kSniffedBytes));
    } catch (const Failure&) {
        return type;
    }
}

template <std::size_t Count>
bool endsInOneOf(const Path& file, const std::array<const char*, Count>& endings) {
    return std::ranges::count(endings, foldCase(file.extension().string())) > 0;
}

}  // namespace

bool isMediaFile(const Path& file) {
    if (file.filename().string().starts_with('.')) return false;
    return endsInOneOf(file, kMediaEndings) || SourceSpec::fromPath(file).isShader();
}

// A file with another ending is not played even if it could be. It may be a camera's thumbnail, a raw file with a small
// preview in it, or a download that is under way.
Admission admissionOf(const Path& file) {
    if (isMediaFile(file)) return {.plays = true};
    const std::string type = typeOfFile(file);
    const bool isOfMediaType = type.starts_with("image/") || type.starts_with("video/");
    if (!file.has_extension()) return {.plays = isOfMediaType};
    if (!isOfMediaType && !endsInOneOf(file, kOtherMediaEndings)) return {};
    const bool hasKnownType = g_content_type_is_unknown(type.c_str()) == FALSE;
    const std::string kind = hasKnownType ? " (" + ownedText(g_content_type_get_description(type.c_str())) + ")" : "";
    return {.whyNot = fmt::format("{} files{} are not played from a folder; convert it, or rename it if its format "
                                  "is one that plays",
                                  file.extension().string(), kind)};
}

std::string describeContent(std::string_view fileStart) {
    return ownedText(g_content_type_get_description(typeOfContent(fileStart).c_str()));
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
