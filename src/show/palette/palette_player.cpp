#include "show/palette/palette_player.hpp"

#include <utility>

#include "show/palette/palettes.hpp"
#include "show/set/acts.hpp"

namespace pvj {
namespace {

/// As the set spells it, or `none` for one that has gone.
std::string knownPaletteName(const Set& set, const std::string& name) {
    const PaletteDescription* palette = paletteNamed(set, name);
    return palette != nullptr ? palette->name : std::string(kNoPalette);
}

}  // namespace

bool choosesPalette(ParamId id) {
    return id == kCurrentPalette || id == GlobalKey("/palette/choose").index ||
           id == GlobalKey("/palette/next").index || id == GlobalKey("/palette/previous").index;
}

void PalettePlayer::follow(const Set& set, const std::string& act, ParameterStore& store) {
    const std::optional<std::size_t> index = indexNamed(set.acts, act);
    const std::string ofAct = index ? set.acts[*index].palette : "";
    std::string current = store.text(kCurrentPalette);
    if (std::exchange(state_.ofAct, ofAct) != ofAct) {
        const std::string nights = ofNight(store);
        current = ofAct.empty() ? nights : ofAct;
        state_.putAside = ofAct.empty() ? std::nullopt : std::optional(nights);
    }
    if (state_.putAside) state_.putAside = knownPaletteName(set, *state_.putAside);
    store.set(Target{kCurrentPalette}, knownPaletteName(set, current));
}

void PalettePlayer::choose(const Command& command, const Set& set, ParameterStore& store) {
    const std::vector<PaletteDescription> all = palettesOf(set);
    std::optional<Value> choice = store.coerce(command.target, command.value);
    if (!choice || *choice == Value(0.0)) return;
    if (*choice == Value(std::string())) choice = std::string(kNoPalette);
    if (store.spec(command.target).kind == Kind::Trigger) {
        const auto from = static_cast<std::int64_t>(indexAddressedAs(all, store.text(kCurrentPalette)).value_or(0));
        const int step = command.target.id == GlobalKey("/palette/next").index ? 1 : -1;
        choice = static_cast<double>(wrapIndex(from + step, std::ssize(all)) + 1);
    }
    const std::optional<std::size_t> index = indexChosenBy(all, *choice);
    if (!index) return;
    state_.putAside.reset();
    store.set(Target{kCurrentPalette}, all[*index].name);
}

void PalettePlayer::setOfNight(const std::string& name, ParameterStore& store) {
    if (state_.putAside) state_.putAside = name;
    if (!state_.putAside) store.set(Target{kCurrentPalette}, name);
}

PaletteShare PalettePlayer::shareOf(const PaletteDescription* palette, const ParameterStore& store) const {
    if (palette != nullptr && !palette->colors.empty()) return {.colors = palette->colors};
    const bool holdsHarmony = store.number("/autopilot/on") != 0 && store.number("/autopilot/harmony") > 0;
    return holdsHarmony && !state_.harmony.empty() ? PaletteShare{.colors = state_.harmony, .isHarmony = true}
                                                   : PaletteShare{};
}

// The wanted share grows at an even pace, and the others give way in proportion. So a choice in mid-fade goes on from
// what is seen.
void PalettePlayer::advance(const Set& set, const ParameterStore& store, const MusicalTime& music) {
    constexpr std::size_t kMostShares = 4;
    PaletteShare wanted = shareOf(paletteNamed(set, store.text(kCurrentPalette)), store);
    std::vector<PaletteShare>& shares = state_.shares;
    const auto isWanted = [&wanted](const PaletteShare& share) { return share.hasColorsOf(wanted); };
    const auto known = std::ranges::find_if(shares, isWanted);
    const double before = known != shares.end() ? known->weight : 0;
    std::erase_if(shares, isWanted);
    if (shares.size() >= kMostShares) shares.erase(std::ranges::min_element(shares, {}, &PaletteShare::weight));

    double others = 0;
    for (const PaletteShare& share : shares) others += share.weight;
    const Duration fade{store.number("/palette/beats"), TimeUnit::Beats};
    wanted.weight = others > 0 ? saturate(progressAfter(before, fade, 0, music)) : 1;
    if (wanted.weight >= 1) shares.clear();
    for (PaletteShare& share : shares) share.weight *= (1 - wanted.weight) / others;
    shares.push_back(std::move(wanted));
}

std::vector<PaletteShare> PalettePlayer::sharesInAct(const Set& actSet, const std::string& act, const Set& set,
                                                     const ParameterStore& store) const {
    const std::string ofAct = actOrFirst(actSet, act).palette;
    if (!ofAct.empty()) return {shareOf(paletteNamed(actSet, ofAct), store)};
    if (state_.putAside) return {shareOf(paletteNamed(set, *state_.putAside), store)};
    return state_.shares;
}

}  // namespace pvj
