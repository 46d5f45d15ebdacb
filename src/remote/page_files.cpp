#include "remote/page_files.hpp"

#include "base/diagnostics.hpp"

namespace pvj {

PageFiles::PageFiles(const Path& folder) {
    constexpr std::size_t kLargestFile = 1U << 20U;
    const std::map<std::string, std::string> types{{".html", "text/html; charset=utf-8"},
                                                   {".css", "text/css; charset=utf-8"},
                                                   {".js", "text/javascript; charset=utf-8"},
                                                   {".svg", "image/svg+xml"}};
    const std::string prefix(kRemotePath);
    std::error_code ignored;
    for (const auto& entry : std::filesystem::directory_iterator(folder, ignored)) {
        const Path& file = entry.path();
        const auto type = types.find(file.extension());
        if (type == types.end()) continue;
        responses_[prefix + file.filename().string()] = {.type = type->second, .body = readFile(file, kLargestFile)};
    }
    if (!responses_.contains(prefix + "index.html")) throw Failure("the remote's page is not in " + folder.string());
    responses_[prefix] = responses_[prefix + "index.html"];
    // The page names its files relative to the folder, so the last slash is needed.
    responses_[prefix.substr(0, prefix.size() - 1)] = {.status = 302, .location = prefix};
}

WebResponse PageFiles::responseFor(const std::string& path) const {
    const auto found = responses_.find(path);
    return found != responses_.end() ? found->second : WebResponse::refusal(404, "The remote has no such file.");
}

}  // namespace pvj
