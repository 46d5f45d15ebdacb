#include "live/files/media_finder.hpp"

#include "formats/set/looks.hpp"
#include "formats/set/media_files.hpp"

namespace pvj {

std::vector<std::string> MediaFinder::filesOf(const Path& fileOrFolder) const {
    FoundMedia found = findMedia(fileOrFolder);
    for (const std::string& message : found.leftOut) log_.warnOnce(message);
    if (found.files.empty()) throw Failure("there are no pictures directly in " + fileOrFolder.string());
    if (found.files.size() > kMaxPlaylistFiles)
        throw Failure(fileOrFolder.string() + " has more files than a playlist may");
    return std::move(found.files);
}

// What comes from one folder has one queue, so files that are dropped together stay in their order.

void MediaFinder::find(const request::AddLayerOf& wanted, const Destination& destination) {
    finders_.post(wanted.fileOrFolder.parent_path(), [this, wanted, destination] {
        AddLayer addition{.item = wanted.fileOrFolder, .files = filesOf(wanted.fileOrFolder), .preset = wanted.preset};
        for (const Path& other : wanted.others) {
            addition.otherItems.push_back(other);
            std::ranges::move(filesOf(other), std::back_inserter(addition.files));
        }
        found_.post({.edit = addition, .destination = destination}, 0);
    });
}

void MediaFinder::find(const request::AddPicturesOf& wanted, const Destination& destination) {
    finders_.post(wanted.fileOrFolder.parent_path(), [this, wanted, destination] {
        const AddPictures addition{
            .layer = wanted.layer, .item = wanted.fileOrFolder, .files = filesOf(wanted.fileOrFolder)};
        found_.post({.edit = addition, .destination = destination}, 0);
    });
}

void MediaFinder::find(const request::AddShippedLook& wanted, const Destination& destination) {
    finders_.post(dataFolder(), [this, wanted, destination] {
        Diagnostics diagnostics;
        std::optional<LookDesign> design = loadLook(shippedLookFile(wanted.name), diagnostics);
        log_.report(diagnostics);
        if (!design) return;
        const AddLook addition{.name = wanted.name, .design = std::move(*design), .playlist = wanted.playlist};
        found_.post({.edit = addition, .destination = destination}, 0);
    });
}

}  // namespace pvj
