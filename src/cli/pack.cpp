#include <fmt/core.h>

#include "base/system/signals.hpp"
#include "base/text.hpp"
#include "cli/commands.hpp"
#include "cli/progress_bar.hpp"
#include "formats/loading.hpp"
#include "formats/set/pack_layout.hpp"
#include "formats/set/scenes.hpp"
#include "formats/set/set_pack.hpp"
#include "formats/set/set_writer.hpp"
#include "formats/set/stored_scenes_file.hpp"
#include "media/source_registry.hpp"

namespace pvj {
namespace {

namespace fs = std::filesystem;

/// Makes files that were not there. Unless it is told to keep them, it removes them again when it goes.
class NewFiles {
public:
    NewFiles() = default;
    NewFiles(const NewFiles&) = delete;
    NewFiles& operator=(const NewFiles&) = delete;
    ~NewFiles() {
        std::error_code ignored;
        for (auto made = made_.rbegin(); made != made_.rend(); ++made) fs::remove(*made, ignored);
    }

    /// Makes it empty, so that nothing else can have the name.
    void claim(const Path& file) {
        makeFolder(file.parent_path());
        std::FILE* stream = std::fopen(file.c_str(), "wx");
        if (stream == nullptr) refuse(file, std::error_code(errno, std::generic_category()));
        std::fclose(stream);
        made_.push_back(file);
    }

    void copy(const Path& original, const Path& file) {
        claim(file);
        try {
            copyContent(original, file);
        } catch (const Failure& failure) {
            throw Failure(fmt::format("cannot copy {} to {}: {}", original.string(), file.string(), failure.what()));
        }
    }

    void write(const Path& file, const std::string& text) {
        claim(file);
        writeFileWhole(file, text);
    }

    void keep() { made_.clear(); }

private:
    [[noreturn]] static void refuse(const Path& path, const std::error_code& error) {
        throw Failure(fmt::format("cannot make {}: {}", path.string(), error.message()));
    }

    void makeFolder(const Path& folder) {
        if (isFolder(folder)) return;
        makeFolder(folder.parent_path());
        std::error_code error;
        if (fs::create_directory(folder, error)) made_.push_back(folder);
        if (error) refuse(folder, error);
    }

    std::vector<Path> made_;
};

void requireFree(const Path& path) {
    std::error_code ignored;
    if (!fs::exists(fs::symlink_status(path, ignored))) return;
    throw Failure(path.string() + " is there already, and pack never overwrites; name a new folder");
}

/// Returns the bytes to copy.
std::uintmax_t requireRoom(const SetPack& pack, Path folder) {
    std::uintmax_t bytes = 0;
    std::error_code error;
    for (const auto& [copy, original] : pack.originals) {
        bytes += fs::file_size(original, error);
        if (error) throw Failure(fmt::format("cannot read {}: {}", original.string(), error.message()));
    }
    while (!isThere(folder)) folder = folder.parent_path();
    const std::uintmax_t free = fs::space(folder, error).available;
    if (bytes > free)
        throw Failure(fmt::format("the pack needs {} MB, and {} has {} MB free", bytes / 1'000'000, folder.string(),
                                  free / 1'000'000));
    return bytes;
}

Path packedSetFile(const Path& set, const Path& folder) {
    return folder / (isFolder(set) ? "set.yaml" : set.stem().string() + ".yaml");
}

/// A link counts as the file that it leads to.
void listFilesFromOutside(const SetPack& pack, const Path& set) {
    const Path folder = fs::weakly_canonical(isFolder(set) ? set : fs::absolute(set).parent_path());
    std::set<Path> outside;
    for (const auto& [copy, original] : pack.originals) {
        const Path real = fs::weakly_canonical(original);
        if (!liesIn(real, folder)) outside.insert(real);
    }
    if (!outside.empty()) fmt::print("taken from outside {}:\n", printable(folder.string()));
    for (const Path& file : outside) fmt::print("  {}\n", printable(file.string()));
}

}  // namespace

int pack(const std::string& set, const Path& folder, Log& log) {
    const Path original = findSet(set);
    const Path home = (fs::weakly_canonical(fs::absolute(folder)) / "").parent_path();
    const Path file = packedSetFile(original, home);
    const SourceRegistry sources;
    // An SVG whose colours cannot be read may still serve as a mask.
    const auto checkMedia = [&sources](const std::string& media) { sources.probe({.name = media, .isMask = true}); };
    const SetPack plan = planPack(loadSetOrFail(original, log), home, checkMedia);

    // Files that were in those folders before would join the playlists, and stored scenes would join the set.
    for (const Path& path : {file, storedScenesFile(file), home / "media", home / "missing"}) requireFree(path);
    for (const auto& entry : plan.originals) requireFree(entry.first);
    const std::uintmax_t bytes = requireRoom(plan, home);

    catchStopSignals();
    NewFiles files;
    {
        ProgressBar bar("file", 1);
        std::int64_t done = 0;
        for (const auto& [copy, source] : plan.originals) {
            if (stopRequested()) throw Failure("interrupted; " + folder.string() + " is as it was");
            if (const auto text = plan.rewritten.find(copy); text != plan.rewritten.end()) {
                files.write(copy, text->second);
            } else {
                files.copy(source, copy);
            }
            bar.show(++done, std::ssize(plan.originals));
        }
    }
    // The set goes last: it is checked against the copies, and one that is there is whole.
    const SetTexts texts = textsToSave(plan.set, file);
    if (texts.storedScenes) files.write(storedScenesFile(file), *texts.storedScenes);
    files.write(file, texts.set);
    files.keep();
    for (const std::string& message : plan.lacking) log.warn(message);
    listFilesFromOutside(plan, original);
    fmt::print("packed {} files ({:.1f} MB); play it with: portalvj play {}\n", plan.originals.size(),
               static_cast<double>(bytes) / 1e6, printable(shellQuoted(file.string())));
    return 0;
}

}  // namespace pvj
