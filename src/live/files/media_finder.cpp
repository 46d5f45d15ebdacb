#include "live/files/media_finder.hpp"

#include "formats/set/looks.hpp"
#include "formats/set/media_files.hpp"

namespace pvj {

std::vector<std::string> MediaFinder::filesOf(const Path& fileOrFolder, Subfolders subfolders) const {
    FoundMedia found = findMedia(fileOrFolder, subfolders);
    for (const std::string& message : found.leftOut) log_.warnOnce(message);
    if (found.files.empty())
        throw Failure(
            (subfolders == Subfolders::Yes ? "there are no pictures in " : "there are no pictures directly in ") +
            fileOrFolder.string());
    if (found.files.size() > kMaxPlaylistFiles)
        throw Failure(fileOrFolder.string() + " has more files than a playlist may");
    return std::move(found.files);
}

void MediaFinder::post(const Path& queue, const Destination& destination, std::function<ShowEdit()> read) {
    finders_.post(queue, [this, destination, read = std::move(read)] {
        try {
            found_.post({.destination = destination, .edit = read()}, 0);
        } catch (const Failure& failure) {
            found_.post({.destination = destination, .problem = failure.what()}, 0);
        }
    });
}

// What comes from one folder has one queue, so files that are dropped together stay in their order.

void MediaFinder::find(const request::AddLayerOf& wanted, const Destination& destination) {
    post(wanted.fileOrFolder.parent_path(), destination, [this, wanted] {
        AddLayer addition{.item = wanted.fileOrFolder, .files = filesOf(wanted.fileOrFolder), .preset = wanted.preset};
        for (const Path& other : wanted.others) {
            addition.otherItems.push_back(other);
            std::ranges::move(filesOf(other), std::back_inserter(addition.files));
        }
        return addition;
    });
}

void MediaFinder::find(const request::AddPicturesOf& wanted, const Destination& destination) {
    post(wanted.fileOrFolder.parent_path(), destination, [this, wanted] {
        return AddPictures{.layer = wanted.layer, .item = wanted.fileOrFolder, .files = filesOf(wanted.fileOrFolder)};
    });
}

void MediaFinder::find(const request::AddShippedLook& wanted, const Destination& destination) {
    post(dataFolder(), destination, [this, wanted] {
        Diagnostics diagnostics;
        std::optional<LookFile> file = loadLook(shippedLookFile(wanted.name), diagnostics);
        log_.report(diagnostics);
        if (!file) throw Failure("the look " + wanted.name + " cannot be read");
        return AddLook{.name = wanted.name, .file = std::move(*file), .playlist = wanted.playlist};
    });
}

void MediaFinder::find(const request::AddActOf& wanted, const Destination& destination) {
    post(wanted.fileOrFolder.parent_path(), destination, [this, wanted] {
        return AddAct{.item = wanted.fileOrFolder, .files = filesOf(wanted.fileOrFolder, Subfolders::Yes)};
    });
}

}  // namespace pvj
