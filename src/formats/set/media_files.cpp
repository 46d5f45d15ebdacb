#include "formats/set/media_files.hpp"

#include <fmt/core.h>
#include <fnmatch.h>

#include <set>

#include "base/text.hpp"
#include "isf/shader_file.hpp"
#include "picture/source_spec.hpp"

namespace pvj {
namespace {

constexpr std::size_t kMaxNamedLeftOut = 20;

bool isGlob(const std::string& part) {
    return part.find_first_of("*?[") != std::string::npos;
}

struct PathMatch {
    Path path;
    bool isByGlob = false;  ///< Its last part.
};

/// The entries of `folder` that one part of a path names.
std::vector<PathMatch> matchesIn(const Path& folder, const std::string& part) {
    if (isThere(folder / part)) return {{.path = folder / part}};
    const std::string wanted = foldCase(part);
    std::vector<PathMatch> named;
    std::vector<PathMatch> globbed;
    for (const std::string& entry : entriesOf(folder)) {
        const std::string name = foldCase(Path(entry).filename().string());
        if (name == wanted) named.push_back({.path = entry});
        if (isGlob(part) && fnmatch(wanted.c_str(), name.c_str(), 0) == 0)
            globbed.push_back({.path = entry, .isByGlob = true});
    }
    return named.empty() ? globbed : named;
}

/// Walks down from the root a part at a time, keeping every path that matches so far.
std::vector<PathMatch> expand(const Path& item) {
    if (isThere(item)) return {{.path = item}};
    std::string slashed = item.string();
    std::ranges::replace(slashed, '\\', '/');
    std::vector<PathMatch> found{{.path = "/"}};
    for (const std::string& part : split(slashed, '/')) {
        if (part.empty()) continue;
        std::vector<PathMatch> deeper;
        for (const PathMatch& folder : found) {
            if (deeper.size() > kMaxPlaylistFiles) break;
            std::ranges::move(matchesIn(folder.path, part), std::back_inserter(deeper));
        }
        found = std::move(deeper);
    }
    return found;
}

/// Of the shaders in a folder, only generators are pictures. An ISF file that is broken stays, since it may be
/// mended, but other GLSL may never have been meant as a picture.
Admission admissionOfShader(const Path& file) {
    Diagnostics problems;
    const std::optional<ShaderFile> shader = loadShader(file, problems);
    if (!shader && !sameName(file.extension().string(), ".fs")) return {.whyNot = problems.sorted().front().message};
    if (!shader || shader->kind == ShaderKind::Generator) return {.plays = true};
    return {.whyNot = shader->kind == ShaderKind::Effect ? "it is an effect, which goes under `effects`"
                                                         : "it is a transition, which goes after `transition`"};
}

class MediaCollector {
public:
    explicit MediaCollector(Subfolders subfolders) : subfolders_(subfolders) {}

    void add(const PathMatch& match) {
        if (!isFolder(match.path)) {
            // A file that is named on its own is tried whatever it is called.
            if (match.isByGlob) return consider(match.path);
            found_.files.push_back(match.path);
        } else if (!match.isByGlob || subfolders_ == Subfolders::Yes) {
            // "photos/*" means the pictures there, not also those of every folder there.
            found_.isFolder = true;
            addFolder(match.path);
        }
    }

    FoundMedia finish(const Path& item) {
        if (unnamed_ > 0)
            found_.leftOut.push_back(fmt::format("{} more such files in {} are left out", unnamed_, item.string()));
        return std::move(found_);
    }

private:
    void consider(const Path& file) {
        const Admission admission = SourceSpec::fromPath(file).isShader() ? admissionOfShader(file) : admissionOf(file);
        if (admission.plays) found_.files.push_back(file);
        if (admission.whyNot.empty()) return;
        if (found_.leftOut.size() < kMaxNamedLeftOut) {
            found_.leftOut.push_back(fmt::format("{} is left out: {}", file.string(), admission.whyNot));
        } else {
            ++unnamed_;
        }
    }

    void addFolder(const Path& folder) {
        if (found_.files.size() > kMaxPlaylistFiles || visited_.size() > kMaxPlaylistFiles) return;
        // A link may lead back to a folder above it.
        std::error_code ignored;
        if (subfolders_ == Subfolders::Yes && !visited_.insert(std::filesystem::canonical(folder, ignored)).second)
            return;
        found_.folders.push_back(folder);
        std::vector<Path> inner;
        for (const std::string& entry : entriesOf(folder)) {
            if (isFolder(entry)) {
                inner.emplace_back(entry);
            } else {
                consider(entry);
            }
        }
        if (subfolders_ == Subfolders::No) return;
        for (const Path& subfolder : inner) addFolder(subfolder);
    }

    Subfolders subfolders_;
    FoundMedia found_;
    std::size_t unnamed_ = 0;
    std::set<Path> visited_;
};

}  // namespace

FoundMedia findMedia(const Path& item, Subfolders subfolders) {
    // A camera may be plugged in later.
    const SourceSpec source = SourceSpec::fromPath(item);
    if (source.isText() || source.isNode() || (source.isLive() && !isGlob(item))) return {.files = {item}};
    MediaCollector collector(subfolders);
    for (const PathMatch& match : expand(item)) collector.add(match);
    return collector.finish(item);
}

}  // namespace pvj
