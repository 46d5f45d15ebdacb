#include "formats/set/new_set.hpp"

#include "formats/set/own_mark.hpp"
#include "formats/set/set_file.hpp"
#include "formats/set/set_writer.hpp"
#include "show/edits.hpp"
#include "show/show.hpp"

namespace pvj {
namespace {

/// The set that a folder plays, with no pictures. Its autopilot is off, since the performer is about to edit.
SetFile emptyFolderShow() {
    Diagnostics diagnostics;
    SetFile set = loadSet(dataFolder() / "sets/looks.yaml", diagnostics, {.lookUp = SetOptions::lookUpNothing});
    if (diagnostics.hasErrors() || set.show.acts.size() != 1)
        throw Failure("the shipped set looks.yaml has been changed; install portalvj again");
    SetFile empty{.show = set.written()};
    empty.show.playlists.front().items.clear();
    empty.show.acts.front().name = kActOfNewSet;
    empty.show.settings.push_back({std::string(GlobalKey("/autopilot/on").name()), 0.0});
    return empty;
}

SetWithValues withOneBlankLook(const SetWithValues& full) {
    SetWithValues set{{.playlists = {full.playlists.front()}, .acts = full.acts, .rack = full.rack}};
    applyEdit(set, NewLook{.name = "First look"});
    Show show(set);
    show.apply({.target = {kLookName}, .value = set.looks.front().name});
    return show.describe();
}

}  // namespace

Path writeNewSet(const std::string& name, bool hasShippedLooks) {
    SetFile set = emptyFolderShow();
    if (!hasShippedLooks) set.show = withOneBlankLook(set.show);
    Path file = freePath(ownFolder() / (fileNameFor(name) + ".yaml"));
    saveInFolder(file, withOwnMark(textsToSave(set, file).set));
    return file;
}

}  // namespace pvj
