#pragma once

#include <map>

#include "base/files.hpp"
#include "remote/web/web_link.hpp"

namespace pvj {

inline constexpr std::string_view kRemotePath = "/remote/";

/// The files of the remote's pages. They are read once, so no request ever names a file or waits for a disk.
class PageFiles {
public:
    /// Waits for the disk. Throws Failure.
    explicit PageFiles(const Path& folder);

    /// Whether a request with that path is for the remote, and not for OSCQuery.
    static bool isForRemote(const std::string& path) { return (path + "/").starts_with(kRemotePath); }
    WebResponse responseFor(const std::string& path) const;

private:
    std::map<std::string, WebResponse> responses_;  ///< By path.
};

}  // namespace pvj
