#pragma once

#include <set>

#include "show/set/set.hpp"

namespace pvj {

/// Some of the set's own layers and modulators.
struct PartNames {
    std::set<std::string> layers{}, modulators{};
    bool operator==(const PartNames&) const = default;
};

/// The parts of a set that run together and share one store of parameters.
struct Composition {
    Shared<Set> set;
    /// In the order of their places, with the macros that are in force. Its name is that of the ready-made look that is
    /// among them, if one is.
    Look parts;
    std::shared_ptr<const Schema> schema;
    /// Whose globals the store holds: those with the trait OfShow, or all the others.
    bool isOfShow = false;

    /// The schemas of the show and of a deck both have rows for all globals, the rack and the titles, so that those
    /// have the same ids in both. This says which rows are in use.
    bool holds(ParamId id) const;
    /// Null if no ready-made look is among the parts.
    const Look* look() const { return set->lookNamed(parts.name); }
};

/// What a deck plays: the set's own parts and those of the ready-made look of that name, without `leftOut`.
Composition composeLook(const Shared<Set>& set, const std::string& name, const PartNames& leftOut = {});
/// What the show plays over both decks.
Composition composeOverlays(const Shared<Set>& set, const PartNames& overlays);
/// The layers and modulators of one look, with nothing else.
Composition composeAlone(const Shared<Set>& set, const Look& look);

/// Of some parts, with the set's playlists and scenes.
std::shared_ptr<const Schema> schemaOf(const Look& parts, const Set& set);
/// Every address that the set has in any of its looks.
inline std::shared_ptr<const Schema> schemaOf(const Set& set) {
    return schemaOf(allParts(set), set);
}

}  // namespace pvj
