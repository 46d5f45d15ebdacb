#include "cli/check_pictures.hpp"

#include <fmt/core.h>

#include <atomic>
#include <mutex>
#include <set>
#include <thread>

#include "cli/progress_bar.hpp"
#include "media/source_registry.hpp"
#include "picture/mask_field.hpp"
#include "render/textures/clip_budget.hpp"
#include "show/show.hpp"

namespace pvj {
namespace {

struct CheckedPicture {
    SourceSpec source;
    const yaml::Node* firstUse = nullptr;
    Inspection inspection{};
};

/// What came with a look has no entry of its own. It stands after the set's own entries.
const yaml::Node& entryOrRoot(std::span<const yaml::Node> entries, std::size_t index, const yaml::Node& root) {
    return index < entries.size() ? entries[index] : root;
}

/// Each once. The set's reader has already named those that are not there.
std::vector<CheckedPicture> picturesOf(const yaml::Node& root, const SetWithValues& show) {
    std::vector<CheckedPicture> pictures;
    std::set<std::string> seen;
    const auto add = [&](const SourceSpec& source, const yaml::Node& at) {
        if (!source.isText() && !source.isShader() && seen.insert(source.name).second && isThere(source.name))
            pictures.push_back({.source = source, .firstUse = &at});
    };
    std::span<const yaml::Node> playlistKeys;
    if (const yaml::Node* playlists = root.find("playlists")) playlistKeys = playlists->keys;
    for (std::size_t index = 0; index < show.playlists.size(); ++index) {
        for (const SourceSpec& source : *show.playlists[index].sources)
            add(source, entryOrRoot(playlistKeys, index, root));
    }
    const std::vector<LayerDescription> layers = allParts(show).layers;
    for (std::size_t index = 0; index < layers.size(); ++index) {
        if (layers[index].image)
            add(*layers[index].image, entryOrRoot(Reader::items(root.find("layers")), index, root));
    }
    for (const TitleDescription& title : show.titles) {
        if (!title.image.empty())
            add(SourceSpec::fromPath(title.image), root.find("titles") != nullptr ? *root.find("titles") : root);
    }
    forEachShader(show, [&](const ShaderUse& use, const ShaderPlace&) {
        for (const auto& image : use.images) add(SourceSpec::fromPath(image.second), root);
    });
    return pictures;
}

void inspectOnAllCores(std::vector<CheckedPicture>& pictures, Thoroughness thoroughness) {
    ProgressBar bar("file", 1);
    std::mutex barMutex;
    std::int64_t done = 0;
    std::atomic<std::size_t> next = 0;
    const auto work = [&] {
        for (std::size_t index = next++; index < pictures.size(); index = next++) {
            pictures[index].inspection = inspect(pictures[index].source, thoroughness);
            const std::scoped_lock lock(barMutex);
            bar.show(++done, std::ssize(pictures));
        }
    };
    std::vector<std::jthread> helpers;
    for (unsigned core = 1; core < std::thread::hardware_concurrency(); ++core) helpers.emplace_back(work);
    work();
}

/// libvips keeps one list of errors for all threads, so a reason is sure only when its file is read alone.
void confirmReasons(std::vector<CheckedPicture>& pictures, Thoroughness thoroughness) {
    std::size_t confirmed = 0;
    for (CheckedPicture& picture : pictures) {
        if (picture.inspection.whySkipped.empty() || confirmed++ >= Diagnostics::kMaxKept) continue;
        picture.inspection = inspect(picture.source, thoroughness);
    }
}

/// Makes each mask as the show would.
void checkMasks(Reader& reader, const yaml::Node& root, const SetWithValues& show) {
    constexpr std::size_t kCheckedPixels = std::size_t{512} * 512;
    std::set<std::string> seen;
    const std::vector<LayerDescription> layers = allParts(show).layers;
    for (std::size_t index = 0; index < layers.size(); ++index) {
        const std::optional<SourceSpec>& mask = layers[index].mask;
        if (!mask || !seen.insert(mask->name).second || !isThere(mask->name)) continue;
        const yaml::Node& layer = entryOrRoot(Reader::items(root.find("layers")), index, root);
        const yaml::Node& at = layer.find("mask") != nullptr ? *layer.find("mask") : layer;
        SourceSpec source = *mask;
        source.isMask = true;
        try {
            const Picture field = makeMaskField(SourceRegistry().decode(source, kCheckedPixels), kCheckedPixels);
            for (const std::string& flaw : field.flaws) reader.warn(at, fmt::format("{}: {}", mask->name, flaw));
        } catch (const Failure& failure) {
            reader.warn(at, fmt::format("{} is no mask, so the window is a box: {}", mask->name, failure.what()));
        }
    }
}

/// What the show's first frame has on show.
struct FirstSources {
    std::set<SourceSpec> shown;
    std::set<SourceSpec> backwards;  ///< Those of layers that reverse or bounce, and the rest of their playlists.
};

FirstSources firstSourcesOf(const SetWithValues& description) {
    Show show(description);
    AlwaysReadyLoader loader;
    FirstSources first;
    for (const Portal& portal : show.advance({}, loader).portals) {
        const bool goesForwards = static_cast<ClipDirection>(portal.values["clip_direction"]) == ClipDirection::Forward;
        for (const PictureShare& share : portal.pictures) {
            first.shown.insert(share.source);
            if (!goesForwards) first.backwards.insert(share.source);
        }
    }
    const auto goesBackwards = [shown = first.backwards](const SourceSpec& source) { return shown.contains(source); };
    for (const PlaylistDescription& playlist : description.playlists) {
        if (std::ranges::any_of(*playlist.sources, goesBackwards))
            first.backwards.insert(playlist.sources->begin(), playlist.sources->end());
    }
    return first;
}

void checkClipBudget(Reader& reader, const yaml::Node& root, const FirstSources& first,
                     const std::vector<CheckedPicture>& pictures) {
    std::vector<ClipDemand> demands;
    for (const auto& [source, at, inspection] : pictures) {
        if (!inspection.moves || !first.shown.contains(source)) continue;
        demands.push_back(
            {.file = demands.size(), .load = inspection.load, .goesBackwards = first.backwards.contains(source)});
    }
    if (std::ranges::all_of(shareOut(ClipBudget::ofThisMachine(), demands), &ClipGrant::isInFull)) return;
    reader.warn(root.find("layers") != nullptr ? *root.find("layers") : root,
                fmt::format("the {} clips on show at the start are more than this machine can decode, so the smallest "
                            "will play more slowly",
                            demands.size()));
}

}  // namespace

// Only so many messages are kept, so the gravest are added first.
void checkPictures(Reader& reader, const yaml::Node& root, const SetWithValues& show, Thoroughness thoroughness) {
    std::vector<CheckedPicture> pictures = picturesOf(root, show);
    inspectOnAllCores(pictures, thoroughness);
    confirmReasons(pictures, thoroughness);
    for (const auto& [source, at, inspection] : pictures) {
        if (!inspection.whySkipped.empty())
            reader.warn(*at, fmt::format("{} will be skipped: {}", source.name, inspection.whySkipped));
        for (const std::string& flaw : inspection.flaws) reader.warn(*at, fmt::format("{}: {}", source.name, flaw));
    }
    if (reader.diagnostics().hasErrors()) return;

    checkMasks(reader, root, show);
    const FirstSources first = firstSourcesOf(show);
    checkClipBudget(reader, root, first, pictures);
    for (const auto& [source, at, inspection] : pictures) {
        if (!inspection.heavyAdvice.empty())
            reader.warn(*at, fmt::format("{}: {}", source.name, inspection.heavyAdvice));
        if (!inspection.backwardsAdvice.empty() && first.backwards.contains(source))
            reader.warn(*at, fmt::format("{}: {}", source.name, inspection.backwardsAdvice));
    }
}

}  // namespace pvj
