#include <fmt/core.h>

#include <set>

#include "base/text.hpp"
#include "cli/commands.hpp"
#include "formats/file_kind.hpp"
#include "formats/mapping/mapping_file.hpp"
#include "formats/set/motion.hpp"
#include "formats/set/set_file.hpp"
#include "formats/venue_file.hpp"
#include "live/loading.hpp"
#include "media/media_source.hpp"

namespace pvj {
namespace {

void checkPictures(Reader& reader, const yaml::Node& root, const ShowDescription& show) {
    const MediaSource source;
    std::set<std::string> seen;
    const auto probe = [&](const std::string& file, const yaml::Node& at) {
        if (std::error_code ignored; !seen.insert(file).second || !std::filesystem::exists(file, ignored)) return;
        try {
            source.probe(file);
        } catch (const Failure& failure) {
            reader.warn(at, fmt::format("{} will be skipped: {}", file, failure.what()));
        }
    };
    for (std::size_t index = 0; index < show.playlists.size(); ++index) {
        for (const std::string& file : show.playlists[index].files) probe(file, root.find("playlists")->keys[index]);
    }
    for (std::size_t index = 0; index < show.layers.size(); ++index)
        probe(show.layers[index].image, Reader::items(root.find("layers"))[index]);
}

void checkFile(Reader& reader) {
    const std::optional<yaml::Node> root = loadFileOrFolder(reader);
    if (!root) return;
    const FileKind kind = kindOf(*root);
    if (kind == FileKind::Mapping) {
        readMapping(reader, *root, nullptr);
    } else if (kind == FileKind::Venue) {
        Venue venue;
        readVenue(reader, *root, venue);
    } else if (reader.file().string().ends_with(".scenes.yaml")) {
        ShowDescription show;
        readScenes(reader, root->find("scenes"), true, show);
    } else {
        checkPictures(reader, *root, readSet(reader, *root).show);
    }
}

}  // namespace

int check(const std::vector<std::string>& files) {
    int status = 0;
    for (const std::string& file : files) {
        Diagnostics diagnostics;
        try {
            Reader reader = readerForSet(findSet(file), diagnostics);
            checkFile(reader);
        } catch (const Failure& failure) {
            diagnostics.add({true, file, {}, failure.what()});
        }
        for (const Diagnostic& diagnostic : diagnostics.sorted()) fmt::print("{}\n", diagnostic.text());
        if (diagnostics.hasErrors()) {
            status = 1;
        } else {
            fmt::print("{}: {}\n", printable(file),
                       diagnostics.sorted().empty() ? "ok" : "usable, but see the warnings");
        }
    }
    return status;
}

}  // namespace pvj
