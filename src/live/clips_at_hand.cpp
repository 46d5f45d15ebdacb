#include "live/clips_at_hand.hpp"

#include "show/clips/clip_names.hpp"
#include "show/layers/clip_settings.hpp"

namespace pvj {
namespace {

constexpr std::size_t kMostOnPads = 64, kMostInGrids = 64, kMostOfNextAct = 24;

void addAtHand(const SourceSpec& source, const PlaylistDescription& playlist, std::vector<ClipAtHand>& clips) {
    if (!source.isFile() || std::ranges::count(clips, source, &ClipAtHand::source) > 0) return;
    clips.push_back(clipAtHandOf(source, playlist));
}

/// The keyboard's keys by number are there in every show, so they are no reason to load anything.
bool isClipPad(const Binding& binding, const Show& show) {
    const std::optional<Target> target = binding.value ? show.resolve(binding.to) : std::nullopt;
    if (!target || !show.spec(*target).has(Trait::LaunchesClip)) return false;
    const double bank = show.number("/bank");
    const bool isKeyByNumber =
        binding.source.kind == ControlKind::Key && std::holds_alternative<double>(*binding.value);
    return !isKeyByNumber && binding.whenBank.value_or(static_cast<int>(bank)) == bank;
}

/// Later patches outrank earlier ones, so the performer's own pads come first.
std::vector<ClipAtHand> clipsOnPads(const Show& show, const Patchbay& patchbay) {
    std::vector<const Patchbay::Patch*> pads;
    for (const Patchbay::Patch& patch : patchbay.patches()) {
        if (isClipPad(*patch.binding, show)) pads.push_back(&patch);
    }
    std::ranges::stable_sort(pads, std::greater(), &Patchbay::Patch::rank);
    std::vector<ClipAtHand> clips;
    const Set& set = *show.set();
    for (const Patchbay::Patch* pad : std::span(pads).first(std::min(pads.size(), 2 * kMostOnPads))) {
        const std::optional<LaunchedClip> clip = clipChosenBy(pad->binding->value.value(), set, show.deck().act());
        if (clip && clips.size() < kMostOnPads)
            addAtHand(clip->source, set.playlists[indexNamed(set.playlists, clip->playlist).value()], clips);
    }
    return clips;
}

}  // namespace

void ClipsAtHand::noteGrid(const request::KeepClipsAtHand& grid, Side side, std::uint32_t client) {
    grids_[client] = {.first = grid.first, .count = grid.count, .side = side};
    if (grid.count == 0) grids_.erase(client);
}

std::vector<ClipAtHand> ClipsAtHand::list(const Show& show, const Patchbay& patchbay, int bindingsGeneration) {
    const Deck& live = show.deck();
    const bool isKnown = known_.set.isSameObject(live.set()) && known_.act == live.act() &&
                         known_.bindingsGeneration == bindingsGeneration &&
                         known_.patches == patchbay.patches().size() && known_.bank == show.number("/bank");
    if (!isKnown) {
        known_ = {.set = live.set(),
                  .act = live.act(),
                  .bindingsGeneration = bindingsGeneration,
                  .patches = patchbay.patches().size(),
                  .bank = show.number("/bank")};
        onPads_ = clipsOnPads(show, patchbay);
    }
    // A launch that waits comes first, so that it starts only once the place where its run begins has been decoded.
    std::vector<ClipAtHand> clips;
    if (const std::optional<ClipLauncher::Launch>& waiting = show.clips().waiting()) {
        const std::optional<std::size_t> playlist = indexNamed(live.set()->playlists, waiting->clip.playlist);
        if (playlist) addAtHand(waiting->clip.source, live.set()->playlists[*playlist], clips);
    }
    const auto isWaitingOne = [first = clips](const ClipAtHand& clip) {
        return !first.empty() && clip.source == first.front().source;
    };
    std::ranges::remove_copy_if(onPads_, std::back_inserter(clips), isWaitingOne);

    std::size_t room = kMostInGrids;
    for (const auto& [client, grid] : grids_) {
        const Deck& inGrid = show.hasCue() ? show.deck(grid.side) : live;
        const PlaylistDescription* playlist = playlistOfAct(*inGrid.set(), inGrid.act());
        if (playlist == nullptr) continue;
        const std::size_t first = std::min(grid.first, playlist->sources->size());
        const std::size_t count = std::min({grid.count, room, playlist->sources->size() - first});
        for (const SourceSpec& source : std::span(*playlist->sources).subspan(first, count))
            addAtHand(source, *playlist, clips);
        room -= count;
    }

    const std::vector<ActDescription>& acts = live.acts().acts();
    const auto next = static_cast<std::size_t>(numberFromOne(indexNamed(acts, live.act())));
    if (const PlaylistDescription* playlist =
            next < acts.size() ? playlistOfAct(*live.set(), acts[next].name) : nullptr) {
        const std::vector<SourceSpec> pictures = live.look().parts().firstPicturesOf(acts[next].name);
        for (const SourceSpec& picture : std::span(pictures).first(std::min(pictures.size(), kMostOfNextAct)))
            addAtHand(picture, *playlist, clips);
    }
    return clips;
}

}  // namespace pvj
