#include <fmt/core.h>

#include <set>

#include "base/text.hpp"
#include "cli/commands.hpp"
#include "formats/file_kind.hpp"
#include "formats/loading.hpp"
#include "formats/mapping/mapping_file.hpp"
#include "formats/set/scenes.hpp"
#include "formats/set/set_file.hpp"
#include "formats/venue_file.hpp"
#include "media/source_registry.hpp"
#include "render/textures/clip_players.hpp"

namespace pvj {
namespace {

void checkPictures(Reader& reader, const yaml::Node& root, const ShowDescription& show) {
    const SourceRegistry sources;
    std::set<std::string> seen;
    const auto probe = [&](const SourceSpec& picture, const yaml::Node& at) {
        if (!seen.insert(picture.name).second || !isThere(picture.name)) return;
        try {
            sources.probe(picture);
        } catch (const Failure& failure) {
            reader.warn(at, fmt::format("{} will be skipped: {}", picture.name, failure.what()));
        }
    };
    for (std::size_t index = 0; index < show.playlists.size(); ++index) {
        for (const SourceSpec& picture : *show.playlists[index].sources)
            probe(picture, root.find("playlists")->keys[index]);
    }
    for (std::size_t index = 0; index < show.layers.size(); ++index) {
        if (show.layers[index].image) probe(*show.layers[index].image, Reader::items(root.find("layers"))[index]);
    }
}

/// Plans the first frame, and counts the clips in it.
void checkClipCount(Reader& reader, const yaml::Node& root, const ShowDescription& description) {
    AlwaysReadyLoader loader;
    Show show(description);
    std::set<SourceSpec> moving;
    for (const Portal& portal : show.advance({}, loader).portals) {
        for (const PictureShare& share : portal.pictures) {
            if (share.source.traits().timing != Timing::Fixed) moving.insert(share.source);
        }
    }
    if (moving.size() <= kMaxClipPlayers) return;
    reader.warn(
        *root.find("layers"),
        fmt::format(
            "{} clips are on show at the start, but only {} can play at once; the others stand on their first frame",
            moving.size(), kMaxClipPlayers));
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
    } else {
        const SetFile set = readSet(reader, *root, {.storedScenes = SetOptions::StoredScenes::FailIfDamaged});
        checkPictures(reader, *root, set.show);
        if (!reader.diagnostics().hasErrors()) checkClipCount(reader, *root, set.show);
    }
}

}  // namespace

int check(const std::vector<std::string>& files) {
    int status = 0;
    for (const std::string& file : files) {
        Diagnostics diagnostics;
        try {
            Reader reader = readerForSet(findSet(file), diagnostics);
            if (file.ends_with(".scenes.yaml") && isThere(file)) {
                loadStoredScenes(file, diagnostics);
            } else {
                checkFile(reader);
            }
        } catch (const Failure& failure) {
            diagnostics.add({.file = file, .position = {}, .message = failure.what()});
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
