#include "session/set_merge.hpp"

#include "show/edits/addresses.hpp"
#include "show/palette/palettes.hpp"
#include "show/set/acts.hpp"
#include "show/set/composition.hpp"

namespace pvj {
namespace {

using Names = std::vector<std::string>;

template <typename Thing>
struct Versions {
    const Thing &base, &mine, &theirs;

    template <typename Owner, typename Field>
    Versions<Field> operator[](Field Owner::*field) const {
        return {base.*field, mine.*field, theirs.*field};
    }
};

Names among(Names names, const Names& others) {
    std::erase_if(names, [&others](const std::string& name) { return std::ranges::count(others, name) == 0; });
    return names;
}

/// Every name of mine and theirs, in their order if they have changed it, and otherwise in mine. A name that only the
/// other list has goes after the name that it follows there.
Names mergedOrder(const Versions<Names>& names) {
    const bool haveTheyReordered = among(names.base, names.theirs) != among(names.theirs, names.base);
    Names order = haveTheyReordered ? names.theirs : names.mine;
    auto place = order.begin();
    for (const std::string& name : haveTheyReordered ? names.mine : names.theirs) {
        const auto known = std::ranges::find(order, name);
        place = (known != order.end() ? known : order.insert(place, name)) + 1;
    }
    return order;
}

template <typename Part>
void setPlaces(Set& set, std::vector<Part> Look::*kind, const Names& order) {
    forEachLook(set, [&](Look& look) {
        for (Part& part : look.*kind)
            part.place = static_cast<std::size_t>(std::ranges::find(order, part.name) - order.begin());
        std::ranges::stable_sort(look.*kind, {}, &Part::place);
    });
}

/// Numbers the parts of one kind alike in all three sets. Otherwise one new layer would make all later ones differ.
template <typename Part>
void alignPlaces(std::vector<Part> Look::*kind, Set& base, Set& mine, Set& theirs) {
    const Names order =
        mergedOrder({namesOf(allParts(base).*kind), namesOf(allParts(mine).*kind), namesOf(allParts(theirs).*kind)});
    for (Set* set : {&base, &mine, &theirs}) setPlaces(*set, kind, order);
}

/// Gives each layer one name in all three sets. Their new name wins over mine.
void alignNames(SetWithValues& base, SetWithValues& mine, SetWithValues& theirs) {
    for (const auto& [from, to] : renamedLayers(base, theirs)) {
        renameLayer(base, from, to);
        for (const auto& [myName, theirName] : renamedLayers(mine, theirs)) {
            if (theirName == to) renameLayer(mine, myName, to);
        }
    }
    for (const auto& [from, to] : renamedLayers(base, mine)) {
        if (indexNamedInAnyCase(allParts(theirs).layers, to) && !sameName(from, to)) continue;
        renameLayer(base, from, to);
        renameLayer(theirs, from, to);
    }
}

/// An address must find one part in the whole set. So a part that mine has put into one look, or among its own, takes
/// another name if they have that name in another place.
template <typename Part>
void keepNamesApart(std::vector<Part> Look::*kind, Section section, const Set& base, SetWithValues& mine,
                    const Set& theirs) {
    const auto ownerIn = [section](const Set& set, const std::string& name) -> std::optional<std::string> {
        if (const Look* look = set.lookOwning({section, name})) return look->name;
        return set.own.owns({section, name}) ? std::optional<std::string>("") : std::nullopt;
    };
    const std::vector<Part> myParts = allParts(mine).*kind;
    std::vector<Part> taken = myParts;
    for (const Set* other : {&base, &theirs}) std::ranges::copy(allParts(*other).*kind, std::back_inserter(taken));
    for (const Part& part : myParts) {
        const std::optional<std::string> myOwner = ownerIn(mine, part.name), theirOwner = ownerIn(theirs, part.name);
        if (!theirOwner || theirOwner == myOwner || ownerIn(base, part.name) == myOwner) continue;
        taken.push_back({.name = freshName(taken, part.name)});
        renamePart(mine, section, part.name, taken.back().name);
    }
}

/// A file gives numbers to a millionth.
bool areAlike(const std::optional<Value>& a, const std::optional<Value>& b) {
    return a && b ? asWritten(*a) == asWritten(*b) : a == b;
}

/// A clip that has settings has an item. If the other side's items won, and still reach that file, it gets one again.
void keepItemsOfClips(PlaylistDescription& merged, const Versions<PlaylistDescription>& all) {
    const PlaylistDescription& winner = merged.items == all.mine.items ? all.mine : all.theirs;
    std::map<std::string, ClipSettings> clips = *merged.clips;
    for (const auto& entry : *merged.clips) {
        if (std::ranges::count(merged.items, entry.first) > 0) continue;
        if (std::ranges::count(*winner.sources, entry.first, &SourceSpec::name) > 0) {
            merged.items.push_back(entry.first);
        } else {
            clips.erase(entry.first);
        }
    }
    merged.clips = std::move(clips);
}

class Merger {
public:
    explicit Merger(const Versions<SetWithValues>& sets)
        : sets_(sets),
          changedByThem_(differences(sets.base.settings, sets.theirs.settings)),
          changedByMe_(differences(sets.base.settings, sets.mine.settings)) {
        std::erase_if(changedByMe_, [&sets](const std::string& address) {
            const ParamSpec* spec = Schema::withoutSet().explain(address).spec;
            const bool isPlaying = spec == nullptr || spec->has(Trait::MovesByItself) || spec->has(Trait::NeverSaved) ||
                                   spec->has(Trait::OfShow);
            return isPlaying || areAlike(valueIn(sets.base.settings, address), valueIn(sets.mine.settings, address));
        });
    }

    MergedSet merge() {
        SetWithValues set;
        set.seed = sets_.theirs.seed != sets_.base.seed && sets_.theirs.seed ? sets_.theirs.seed : sets_.mine.seed;
        set.playlists = mergeList(sets_[&Set::playlists], "the playlist ");
        set.own = mergeOne(sets_[&Set::own], "");
        set.looks = mergeList(sets_[&Set::looks], "the look ");
        set.scenes = mergeList(sets_[&Set::scenes], "the scene ");
        set.mixTransition = pick(sets_[&Set::mixTransition], "the transition of the mix");
        set.acts = mergeList(sets_[&Set::acts], "the act ");
        set.titles = mergeList(sets_[&Set::titles], "the title ");
        set.rack = mergeList(sets_[&Set::rack], "the effect ",
                             [](const std::string& name) { return ShaderPlace::ofRack(name).prefix; });
        set.palettes = mergeList(sets_[&Set::palettes], "the palette ");
        set.settings = mergeValues();
        return {.set = std::move(set), .collisions = {collisions_.begin(), collisions_.end()}};
    }

private:
    template <typename Thing>
    Thing pick(const Versions<Thing>& versions, const std::string& what) {
        if (versions.theirs == versions.base) return versions.mine;
        if (versions.mine != versions.base && versions.mine != versions.theirs) collisions_.insert(what);
        return versions.theirs;
    }

    template <typename Thing>
    Thing mergeOne(const Versions<Thing>& versions, const std::string& what) {
        return pick(versions, what);
    }

    PlaylistDescription mergeOne(const Versions<PlaylistDescription>& all, const std::string& what) {
        using Playlist = PlaylistDescription;
        Playlist playlist = all.mine;
        playlist.label = pick(all[&Playlist::label], what);
        playlist.items = pick(all[&Playlist::items], what);
        playlist.without = pick(all[&Playlist::without], what);
        playlist.first = pick(all[&Playlist::first], what);
        playlist.order = pick(all[&Playlist::order], what);
        playlist.hold = pick(all[&Playlist::hold], what);
        playlist.fade = pick(all[&Playlist::fade], what);
        playlist.subfolders = pick(all[&Playlist::subfolders], what);
        playlist.transition = pick(all[&Playlist::transition], what);
        playlist.clips = mergeClips(all[&Playlist::clips], what);
        keepItemsOfClips(playlist, all);
        if (!playlist.listsSameFiles(all.mine) && playlist.items == all.theirs.items)
            playlist.sources = all.theirs.sources;
        return playlist;
    }

    /// Each clip by itself, so that trimming one here does not clash with trimming another in the file.
    std::map<std::string, ClipSettings> mergeClips(const Versions<Shared<std::map<std::string, ClipSettings>>>& all,
                                                   const std::string& what) {
        using Entry = std::optional<ClipSettings>;
        std::map<std::string, ClipSettings> files = *all.mine;
        files.insert(all.theirs->begin(), all.theirs->end());
        std::map<std::string, ClipSettings> merged;
        for (const auto& entry : files) {
            const auto entryIn = [&entry](const auto& clips) {
                return clips->contains(entry.first) ? Entry(clips->at(entry.first)) : std::nullopt;
            };
            const Entry kept = pick(Versions<Entry>{entryIn(all.base), entryIn(all.mine), entryIn(all.theirs)}, what);
            if (kept) merged[entry.first] = *kept;
        }
        return merged;
    }

    ActDescription mergeOne(const Versions<ActDescription>& all, const std::string& what) {
        return {.name = all.mine.name,
                .playlist = pick(all[&ActDescription::playlist], what),
                .title = pick(all[&ActDescription::title], what),
                .scenes = pick(all[&ActDescription::scenes], what),
                .energy = pick(all[&ActDescription::energy], what),
                .palette = pick(all[&ActDescription::palette], what)};
    }

    LayerDescription mergeOne(const Versions<LayerDescription>& all, const std::string& what) {
        LayerDescription layer = all.mine;
        layer.label = pick(all[&LayerDescription::label], what);
        layer.image = pick(all[&LayerDescription::image], what);
        const bool hasOneImage = all.mine.image == all.theirs.image;
        layer.generator = hasOneImage                     ? pick(all[&LayerDescription::generator], what)
                          : layer.image == all.mine.image ? all.mine.generator
                                                          : all.theirs.generator;
        layer.mask = pick(all[&LayerDescription::mask], what);
        const auto prefixOf = [&layer](const std::string& name) {
            return ShaderPlace::ofEffect(layer.name, name).prefix;
        };
        layer.effects = mergeList(all[&LayerDescription::effects], "the effect ", prefixOf);
        return layer;
    }

    Look mergeOne(const Versions<Look>& all, const std::string& what) {
        const auto prefixIn = [](Section section) {
            return [section](const std::string& name) { return Address::prefixOf(section, name); };
        };
        Look look{.name = all.mine.name,
                  .layers = mergeList(all[&Look::layers], "the layer ", prefixIn(Section::Layer)),
                  .modulators = mergeList(all[&Look::modulators], "the modulator ", prefixIn(Section::Modulator)),
                  .effects = mergeList(all[&Look::effects], "the effect ",
                                       [](const std::string& name) { return ShaderPlace::ofEffect("", name).prefix; }),
                  .values = pick(all[&Look::values], what),
                  .recallsOnCommand = pick(all[&Look::recallsOnCommand], what),
                  .keepsChanges = pick(all[&Look::keepsChanges], what),
                  .vary = pick(all[&Look::vary], what)};
        for (std::size_t index = 0; index < kMacroCount; ++index) {
            const Versions<MacroDescription> macro{all.base.macros[index], all.mine.macros[index],
                                                   all.theirs.macros[index]};
            look.macros[index] = pick(macro, "macro " + std::to_string(index + 1));
        }
        return look;
    }

    /// `prefixOf` gives the start of a part's addresses. A part counts as changed if one of its values has.
    template <typename Named>
    std::vector<Named> mergeList(const Versions<std::vector<Named>>& lists, const std::string& kind,
                                 const std::function<std::string(const std::string&)>& prefixOf = {}) {
        const auto find = [](const std::vector<Named>& list, const std::string& name) {
            const std::optional<std::size_t> index = indexNamed(list, name);
            return index ? &list[*index] : nullptr;
        };
        const auto hasValueIn = [&prefixOf](const std::set<std::string>& addresses, const std::string& name) {
            const auto first = prefixOf ? addresses.lower_bound(prefixOf(name)) : addresses.end();
            return first != addresses.end() && first->starts_with(prefixOf(name));
        };
        std::vector<Named> merged;
        for (const std::string& name : mergedOrder({namesOf(lists.base), namesOf(lists.mine), namesOf(lists.theirs)})) {
            const Named* base = find(lists.base, name);
            const Named* mine = find(lists.mine, name);
            const Named* theirs = find(lists.theirs, name);
            if (indexNamedInAnyCase(merged, name)) {
                collisions_.insert(kind + name);
            } else if (mine != nullptr && theirs != nullptr) {
                merged.push_back(mergeOne(
                    Versions<Named>{base != nullptr ? *base : Named{.name = name}, *mine, *theirs}, kind + name));
            } else if (base == nullptr) {
                merged.push_back(mine != nullptr ? *mine : *theirs);
            } else if (mine != nullptr) {
                if (*mine != *base || hasValueIn(changedByMe_, name)) collisions_.insert(kind + name);
            } else if (*theirs != *base || hasValueIn(changedByThem_, name)) {
                collisions_.insert(kind + name);
                merged.push_back(*theirs);
            }
        }
        return merged;
    }

    std::vector<Setting> mergeValues() {
        const std::shared_ptr<const Schema> mine = schemaOf(sets_.mine);
        // A part that they have removed may have had the same name as one in a look that only I have.
        const auto isInMyNewLook = [&](const Setting& setting) {
            const Look* look = sets_.mine.lookOwning(Address::parse(setting.address));
            return look != nullptr && sets_.base.lookNamed(look->name) == nullptr &&
                   sets_.theirs.lookNamed(look->name) == nullptr;
        };
        const auto isTheirs = [&](const Setting& setting) {
            return (changedByThem_.contains(setting.address) && !isInMyNewLook(setting)) ||
                   !mine->resolve(setting.address);
        };
        std::vector<Setting> settings;
        std::ranges::remove_copy_if(sets_.mine.settings, std::back_inserter(settings), isTheirs);
        std::ranges::copy_if(sets_.theirs.settings, std::back_inserter(settings), isTheirs);
        for (const std::string& address : changedByMe_) {
            const bool isLost =
                changedByThem_.contains(address) && mine->resolve(address) &&
                !areAlike(valueIn(sets_.mine.settings, address), valueIn(sets_.theirs.settings, address));
            if (isLost) collisions_.insert(address);
        }
        return settings;
    }

    Versions<SetWithValues> sets_;
    std::set<std::string> changedByThem_, changedByMe_;  ///< Addresses. Mine leave out what playing changes.
    std::set<std::string> collisions_;
};

/// A layer that is new in theirs may have the identity of one that was added in mine.
void keepIdentitiesApart(Set& set, const Set& mine) {
    std::vector<LayerDescription> taken = allParts(mine).layers;
    forEachLook(set, [&taken](Look& look) {
        for (LayerDescription& layer : look.layers) {
            const auto same = std::ranges::find(taken, layer.identity, &LayerDescription::identity);
            if (same != taken.end() && same->name == layer.name) continue;
            if (same != taken.end()) layer.identity = freshIdentity(layer.name, taken);
            taken.push_back(layer);
        }
    });
}

/// They may have removed a playlist that a layer of mine shows. A layer that they have too then shows what they say.
/// For any other the playlist stays.
void leaveNoLayerWithoutPictures(SetWithValues& set, const SetWithValues& mine, const SetWithValues& theirs) {
    const std::vector<LayerDescription> theirLayers = allParts(theirs).layers;
    for (const LayerDescription& layer : allParts(set).layers) {
        const Value chosen = valueIn(set.settings, Address::ofLayer(layer.name, "playlist").text()).value_or("");
        const auto* name = std::get_if<std::string>(&chosen);
        if (name == nullptr || name->empty() || *name == kPlaylistOfAct || indexNamed(set.playlists, *name)) continue;
        const bool isTheirs = indexNamed(theirLayers, layer.name).has_value();
        if (isTheirs) takeChoiceOfPictures(set, layer.name, theirs);
        const SetWithValues& owner = isTheirs ? theirs : mine;
        const Value kept = valueIn(set.settings, Address::ofLayer(layer.name, "playlist").text()).value_or("");
        for (const PlaylistDescription& playlist : owner.playlists) {
            if (Value(playlist.name) == kept && !indexNamed(set.playlists, playlist.name))
                set.playlists.push_back(playlist);
        }
    }
}

/// An act keeps its playlist even if the other side has removed that, and loses a title or a palette that has gone. Of
/// two acts, titles or palettes with the same address, the first stays.
void keepActsWhole(SetWithValues& set, const SetWithValues& mine, const SetWithValues& theirs) {
    const auto keepFirstOfEachAddress = [](auto& things) {
        for (std::size_t index = things.size(); index-- > 0;) {
            if (indexAddressedAs(things, things[index].name) != index)
                things.erase(things.begin() + static_cast<std::ptrdiff_t>(index));
        }
    };
    keepFirstOfEachAddress(set.acts);
    keepFirstOfEachAddress(set.titles);
    keepFirstOfEachAddress(set.palettes);
    for (ActDescription& act : set.acts) {
        for (const SetWithValues* side : {&mine, &theirs}) {
            const std::optional<std::size_t> index = indexNamed(side->playlists, act.playlist);
            if (index && !indexNamed(set.playlists, act.playlist)) set.playlists.push_back(side->playlists[*index]);
        }
        if (!indexNamed(set.titles, act.title)) act.title.clear();
        const PaletteDescription* palette = paletteNamed(set, act.palette);
        act.palette = palette != nullptr ? palette->name : "";
    }
}

/// Parts that are gone from both must leave no trace, or an undo would not give the set that there was.
template <typename Part>
void closeGaps(Set& set, std::vector<Part> Look::*kind) {
    setPlaces(set, kind, namesOf(allParts(set).*kind));
}

}  // namespace

void takeValue(SetWithValues& set, const std::string& address, const SetWithValues& from) {
    std::erase_if(set.settings, [&address](const Setting& setting) { return setting.address == address; });
    if (const std::optional<Value> value = valueIn(from.settings, address)) set.settings.push_back({address, *value});
}

void takeChoiceOfPictures(SetWithValues& set, const std::string& layer, const SetWithValues& from) {
    for (const LayerKey key : {LayerKey("playlist"), LayerKey("text"), LayerKey("item")})
        takeValue(set, Address::ofLayer(layer, key).text(), from);
}

MergedSet mergeSets(SetWithValues base, SetWithValues mine, SetWithValues theirs) {
    alignNames(base, mine, theirs);
    keepNamesApart(&Look::layers, Section::Layer, base, mine, theirs);
    keepNamesApart(&Look::modulators, Section::Modulator, base, mine, theirs);
    alignPlaces(&Look::layers, base, mine, theirs);
    alignPlaces(&Look::modulators, base, mine, theirs);
    alignPlaces(&Look::effects, base, mine, theirs);
    MergedSet merged = Merger({base, mine, theirs}).merge();
    leaveNoLayerWithoutPictures(merged.set, mine, theirs);
    keepActsWhole(merged.set, mine, theirs);
    keepIdentitiesApart(merged.set, mine);
    closeGaps(merged.set, &Look::layers);
    closeGaps(merged.set, &Look::modulators);
    closeGaps(merged.set, &Look::effects);
    return merged;
}

}  // namespace pvj
