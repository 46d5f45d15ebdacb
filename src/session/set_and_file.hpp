#pragma once

#include "formats/set/set_file.hpp"
#include "session/set_merge.hpp"
#include "show/show.hpp"

namespace pvj {

// How a running set relates to its file: what is kept of the file, what a reload makes of the two, and what Save
// writes.

/// Only what the set file itself says. Folders, shaders and stored scenes change without it. The layers get the
/// identities of those of the same names in `known`.
SetFile asWrittenInFile(SetFile file, const Set& known = {});

/// The running set, with the changes that the file has had from `before` to `after`. `before` is as `asWrittenInFile`
/// gives it.
MergedSet withFileChanges(const SetWithValues& running, const SetWithValues& before, const SetWithValues& after);

/// The deck's set as it stands, so that it opens on the same look and pictures. With `addsOtherDeck`, what only the
/// other deck has is in it too, switched off, and that deck's picture is a scene.
SetFile setToSave(const Show& show, Side side, const SetFile& file, bool addsOtherDeck);

/// Whether `set` has the playlists, the parts and their order as `other` has them. A saved set can hold only one
/// version of each, so it may lack what the cue has made of one.
bool holdsAllPartsOf(const Set& set, const Set& other);

/// The set, with a random seed if it has none.
SetWithValues seeded(SetWithValues set);

/// The rack's values become those that `from` has.
void takeRackValues(SetWithValues& set, const SetWithValues& from);

}  // namespace pvj
