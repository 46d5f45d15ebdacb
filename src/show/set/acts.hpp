#pragma once

#include "base/files.hpp"
#include "show/set/set.hpp"

namespace pvj {

/// The acts that play. A set that has none written has one, of its first playlist. With no playlist there is none.
std::vector<ActDescription> actsOf(const Set& set);
/// The act of that name, or else the first. Nameless if there is none.
ActDescription actOrFirst(const Set& set, const std::string& name);
/// Null if there is no act.
const PlaylistDescription* playlistOfAct(const Set& set, const std::string& act);
/// Whether layers that name this playlist follow the act without saying so. That is so in a set with no acts written,
/// for its first playlist and any other of the same files.
bool standsForAct(const Set& set, const PlaylistDescription& playlist);

/// What a layer can take from an act as its mask.
struct ActSigns {
    SourceSpec name;  ///< The words of the act's title, or else the act's own name.
    bool hasTitleWords = false;
    std::optional<SourceSpec> logo{};  ///< The picture of the act's title, or else the logo of the set.
};
ActSigns signsOfAct(const Set& set, const std::string& act, const std::optional<SourceSpec>& logoOfSet);

/// The act or title that has this name, as it is typed or as it stands in an address, in any letter case.
template <typename Named>
std::optional<std::size_t> indexAddressedAs(const std::vector<Named>& things, const std::string& name) {
    const std::string wanted = nameInAddress(name);
    for (std::size_t index = 0; index < things.size(); ++index) {
        if (sameName(nameInAddress(things[index].name), wanted)) return index;
    }
    return std::nullopt;
}

/// The act or title that a number from 1 or a name chooses.
template <typename Named>
std::optional<std::size_t> indexChosenBy(const std::vector<Named>& things, const Value& choice) {
    if (const auto* name = std::get_if<std::string>(&choice)) return indexAddressedAs(things, *name);
    const auto* place = std::get_if<double>(&choice);
    if (place == nullptr || *place < 1 || *place > static_cast<double>(things.size())) return std::nullopt;
    return static_cast<std::size_t>(*place) - 1;
}

/// As a reading gives a place. 0 for none.
inline double numberFromOne(std::optional<std::size_t> index) {
    return index ? static_cast<double>(*index + 1) : 0;
}
/// The range of a fader that chooses among so many things.
inline Range knobOfChooser(std::size_t count) {
    return {1, std::max(static_cast<double>(count), 1.0)};
}

/// Why an act or a title cannot be called this; empty when it can.
std::string typedNameProblem(const std::string& name);
/// As much of `wanted` as such a name may hold.
std::string typedNameFrom(const std::string& wanted);

/// That of the folder, or of the file without its ending.
std::string actNameFor(const Path& fileOrFolder);

/// A name for a new act or title: "Guest", then "Guest 2".
template <typename Named>
std::string freshTypedName(const std::vector<Named>& taken, const std::string& wanted) {
    const std::string stem = typedNameFrom(wanted);
    std::string name = stem;
    for (int number = 2; indexAddressedAs(taken, name); ++number) name = stem + " " + std::to_string(number);
    return name;
}

}  // namespace pvj
