#include "session/look_keeper.hpp"

#include "show/edits/kept_changes.hpp"
#include "show/handover.hpp"
#include "show/set/adoption.hpp"

namespace pvj {

bool keepsChangesNow(const Deck& deck) {
    const Set& set = *deck.set();
    const Look* look = set.lookNamed(deck.look().name());
    if (look == nullptr || !look->keepsChanges) return false;
    if (deck.scenes().state().active.empty()) return true;
    const std::optional<std::size_t> scene = indexNamed(set.scenes, deck.sceneOnShow());
    return scene && isOwnSceneOf(set.scenes[*scene], look->name);
}

void LookKeeper::keepIfQuiet(bool shareSet) {
    constexpr double kQuietSeconds = 0.75;
    if (quietSeconds_.value_or(0) >= kQuietSeconds) keepNow(shareSet);
}

void LookKeeper::keepNow(bool shareSet) {
    if (!std::exchange(quietSeconds_, std::nullopt)) return;
    for (const Side side : {Side::Live, Side::Cue}) {
        if ((side == Side::Cue && !show_.hasCue()) || !keepsChangesNow(show_.deck(side))) continue;
        const Shared<Set> before = show_.set(side);
        SetWithValues next = show_.describe(side);
        keepValuesInLook(next);
        if (next.looks == before->looks) continue;
        changeSet(show_, side, next);
        ++changes_;
        if (shareSet) share(side, *before);
    }
}

void LookKeeper::share(Side from, const Set& before) {
    const Side to = from == Side::Live ? Side::Cue : Side::Live;
    const Shared<Set> set = show_.set(from);
    const Look* look = set->lookNamed(show_.deck(from).look().name());
    if (look == nullptr || !look->keepsChanges || show_.deck(to).look().name() == look->name) return;
    if (const Look* old = before.lookNamed(look->name); old != nullptr && *old == *look) return;
    SetWithValues next = show_.describe(to);
    if (!takeLook(next, show_.describe(from), *look)) return;
    changeSet(show_, to, next);
    ++changes_;
}

}  // namespace pvj
