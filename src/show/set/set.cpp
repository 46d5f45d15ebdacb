#include "show/set/set.hpp"

#include <set>

#include <map>
#include "base/named.hpp"
#include "base/text.hpp"
#include "picture/media_names.hpp"

namespace pvj {

namespace {

/// Two spellings of one path have the same key.
std::string keyOfFile(const std::string& file) {
    return file.starts_with('/') ? Path(file).lexically_normal().string() : file;
}

void leaveOut(const std::vector<std::string>& unwanted, std::vector<std::string>& files) {
    std::set<std::string> keys;
    for (const std::string& file : unwanted) keys.insert(keyOfFile(file));
    std::erase_if(files, [&keys](const std::string& file) { return keys.contains(keyOfFile(file)); });
}

/// Each file gets the earliest free place that names it. The files without a place follow in the order that they had.
void putFirst(const std::vector<std::string>& first, std::vector<std::string>& files) {
    std::multimap<std::string, std::size_t> freePlaces;
    for (std::size_t place = 0; place < first.size(); ++place) freePlaces.emplace(keyOfFile(first[place]), place);

    std::multimap<std::size_t, std::string> byPlace;
    for (std::string& file : files) {
        const auto [found, end] = freePlaces.equal_range(keyOfFile(file));
        const std::size_t place = found != end ? freePlaces.extract(found).mapped() : first.size();
        byPlace.emplace(place, std::move(file));
    }
    files.clear();
    for (auto& entry : byPlace) files.push_back(std::move(entry.second));
}

}  // namespace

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
    return items == other.items && subfolders == other.subfolders && without == other.without && first == other.first &&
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

std::vector<SourceSpec> playlistSources(std::vector<std::string> files, const PlaylistDescription& playlist) {
    if (!playlist.without->empty()) leaveOut(*playlist.without, files);
    if (playlist.order == PlayOrder::Sorted) sortByName(files);
    if (!playlist.first->empty()) putFirst(*playlist.first, files);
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
