#include "show/set/set.hpp"

#include <set>

#include "base/named.hpp"
#include "base/text.hpp"
#include "picture/media_names.hpp"

namespace pvj {

bool Look::owns(const Address& address) const {
    if (address.section == Section::Layer) return indexNamedInAnyCase(layers, address.owner).has_value();
    return address.section == Section::Modulator && indexNamedInAnyCase(modulators, address.owner);
}

const Look* Set::lookNamed(std::string_view name) const {
    const std::optional<std::size_t> index = indexNamedInAnyCase(looks, name);
    return index ? &looks[*index] : nullptr;
}

const Look* Set::lookOwning(const Address& address) const {
    const auto found = std::ranges::find_if(looks, [&address](const Look& look) { return look.owns(address); });
    return found == looks.end() ? nullptr : &*found;
}

std::string SetWithValues::playingLook() const {
    const Value name = valueIn(settings, kGlobalTable[kLookName].name).value_or("");
    const Look* look = std::holds_alternative<std::string>(name) ? lookNamed(std::get<std::string>(name)) : nullptr;
    return look != nullptr ? look->name : "";
}

void addParts(Look& parts, const Look& more) {
    std::ranges::copy(more.layers, std::back_inserter(parts.layers));
    std::ranges::copy(more.modulators, std::back_inserter(parts.modulators));
    for (const ShaderUse& effect : more.effects) {
        if (!indexNamedInAnyCase(parts.effects, effect.name)) parts.effects.push_back(effect);
    }
    std::ranges::stable_sort(parts.layers, {}, &LayerDescription::place);
    std::ranges::stable_sort(parts.modulators, {}, &ModulatorDescription::place);
    std::ranges::stable_sort(parts.effects, {}, &ShaderUse::place);
}

Look allParts(const Set& set) {
    Look all{.macros = set.own.macros};
    forEachLook(set, [&all](const Look& look) { addParts(all, look); });
    return all;
}

std::size_t mostMasterEffects(const Set& set) {
    std::size_t most = 0;
    for (const Look& look : set.looks) most = std::max(most, look.effects.size());
    return set.own.effects.size() + most;
}

std::uint64_t freshIdentity(const std::string& name, const std::vector<LayerDescription>& taken) {
    std::uint64_t identity = 0;
    for (const char letter : name) identity = randomAt(identity, static_cast<unsigned char>(letter));
    while (std::ranges::count(taken, identity, &LayerDescription::identity) > 0) ++identity;
    return identity;
}

bool PlaylistDescription::names(const std::string& file) const {
    const Path wanted = Path(file).lexically_normal();
    return std::ranges::any_of(items, [&wanted](std::string item) {
        // An item finds its file in any letter case, and with backslashes.
        std::ranges::replace(item, '\\', '/');
        return sameName(Path(item).lexically_normal().string(), wanted.string());
    });
}

bool PlaylistDescription::listsSameFiles(const PlaylistDescription& other) const {
    const auto isSameFile = [](const auto& a, const auto& b) { return a.first == b.first; };
    return items == other.items && subfolders == other.subfolders &&
           std::ranges::equal(*clips, *other.clips, isSameFile) &&
           (order == PlayOrder::Sorted) == (other.order == PlayOrder::Sorted);
}

const ClipSettings* PlaylistDescription::settingsOf(const SourceSpec& source) const {
    const auto found = clips->find(source.name);
    return found == clips->end() ? nullptr : &found->second;
}

double MacroTarget::valueAt(double position) const {
    if (!middle) return std::lerp(range.low, range.high, position);
    return position < 0.5 ? std::lerp(range.low, *middle, 2 * position)
                          : std::lerp(*middle, range.high, 2 * position - 1);
}

void putScene(std::vector<SceneDescription>& scenes, SceneDescription scene) {
    if (const std::optional<std::size_t> index = indexNamedInAnyCase(scenes, scene.name)) {
        scenes[*index] = std::move(scene);
    } else {
        scenes.push_back(std::move(scene));
    }
}

std::vector<SourceSpec> playlistSources(std::vector<std::string> files, PlayOrder order) {
    if (order == PlayOrder::Sorted) sortByName(files);
    std::vector<SourceSpec> sources;
    sources.reserve(files.size());
    for (std::string& file : files) sources.push_back(SourceSpec::fromPath(std::move(file)));
    return sources;
}

std::vector<std::string> filesOfItems(const PlaylistDescription& playlist,
                                      const std::vector<std::vector<std::string>>& filesByItem) {
    const auto carriesSettings = [&playlist](std::size_t item) {
        return playlist.clips->contains(playlist.items[item]);
    };
    std::set<Path> reached;
    for (std::size_t item = 0; item < filesByItem.size() && !playlist.clips->empty(); ++item) {
        if (!carriesSettings(item)) reached.insert(filesByItem[item].begin(), filesByItem[item].end());
    }
    std::vector<std::string> files;
    for (std::size_t item = 0; item < filesByItem.size(); ++item) {
        if (carriesSettings(item) && reached.contains(playlist.items[item])) continue;
        files.insert(files.end(), filesByItem[item].begin(), filesByItem[item].end());
    }
    return files;
}

}  // namespace pvj
