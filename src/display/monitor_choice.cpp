#include "display/monitor_choice.hpp"

#include "base/text.hpp"

namespace pvj {
namespace {

bool hasSameName(const Monitor& a, const Monitor& b) {
    return a.name == b.name || a.label() == b.label();
}

/// Whether the two could be one monitor under two names.
bool looksAlike(const Monitor& a, const Monitor& b) {
    const bool modelsDiffer = !a.model.empty() && !b.model.empty() && a.model != b.model;
    return !modelsDiffer && a.millimetres == b.millimetres && a.rect.size == b.rect.size;
}

template <typename Test>
const Monitor* firstThat(const std::vector<Monitor>& monitors, const Test& test) {
    const auto found = std::ranges::find_if(monitors, test);
    return found != monitors.end() ? &*found : nullptr;
}

const Monitor* firstApartFrom(const std::vector<Monitor>& monitors, const Monitor& own, std::vector<Monitor> taken) {
    taken.push_back(own);
    return firstThat(monitors, [&taken](const Monitor& monitor) { return !overlapsAny(monitor, taken); });
}

}  // namespace

const Monitor* MonitorChoice::findFirst(const std::vector<Monitor>& monitors, const std::vector<Monitor>& taken) {
    const Monitor* named = findMonitor(monitors, asked_);
    isChosen_ = named != nullptr;
    if (isChosen_ && overlapsAny(*named, taken)) return nullptr;
    // A temporary name from an earlier login will never come back, so it counts as no choice.
    if (isChosen_ || (!asked_.empty() && !isTemporaryName(asked_))) return named;

    // With no primary marked, a projector that is plugged in later may be listed before the laptop.
    const Monitor* home = &homeMonitor(monitors);
    if (!home->primary && !others_.empty()) {
        const Monitor* first = firstThat(monitors, [this](const Monitor& one) { return hasSameName(one, others_[0]); });
        if (first != nullptr) home = first;
    }
    others_ = {*home};
    return firstApartFrom(monitors, *home, taken);
}

// Three tries, from the surest. First, the projector has kept one of its names. Second, a monitor with a new name has
// its model and sizes; if another one has them too, it must not be the primary. Third, where no lasting name was asked
// for, any monitor that has not been seen before and is not the primary: the projector may be back in another mode.
const Monitor* MonitorChoice::findAgain(const std::vector<Monitor>& monitors, const Monitor& projector,
                                        const std::vector<Monitor>& taken) const {
    const auto isNamedLikeIt = [&](const Monitor& monitor) { return hasSameName(monitor, projector); };
    if (const Monitor* found = firstThat(monitors, isNamedLikeIt)) return overlapsAny(*found, taken) ? nullptr : found;

    const auto hasNewName = [&](const Monitor& monitor) {
        return !overlapsAny(monitor, taken) &&
               firstThat(others_, [&](const Monitor& other) { return hasSameName(monitor, other); }) == nullptr;
    };
    // Only those that are missing by their old names can have come back under a new one.
    const auto couldBeAnother = [&](const Monitor& monitor) {
        return std::ranges::any_of(others_, [&](const Monitor& other) {
            const auto isStillThere = [&other](const Monitor& one) { return hasSameName(one, other); };
            return looksAlike(monitor, other) && std::ranges::none_of(monitors, isStillThere);
        });
    };
    const auto looksLikeIt = [&](const Monitor& monitor) {
        const bool hasItsRole = monitors.size() > 1 && monitor.primary == projector.primary;
        return hasNewName(monitor) && looksAlike(monitor, projector) && (hasItsRole || !couldBeAnother(monitor));
    };
    if (const Monitor* found = firstThat(monitors, looksLikeIt)) return found;

    if (isChosen_ && !isTemporaryName(projector.label())) return nullptr;
    return firstThat(monitors, [&](const Monitor& monitor) {
        return monitors.size() > 1 && !monitor.primary && hasNewName(monitor) && !couldBeAnother(monitor);
    });
}

void MonitorChoice::remember(const std::vector<Monitor>& monitors, const Monitor& projector) {
    // A monitor that stands alone is the primary only for lack of another. That says nothing of its role.
    const bool wasPrimary = projector_ && projector_->primary;
    projector_ = projector;
    if (monitors.size() == 1) projector_->primary = wasPrimary;

    for (const Monitor& monitor : monitors) {
        std::erase_if(others_, [&](const Monitor& other) {
            const bool isRenamed =
                &monitor != &projector && isTemporaryName(other.label()) && looksAlike(other, monitor);
            return hasSameName(other, monitor) || isRenamed;
        });
    }
    for (const Monitor& monitor : monitors) {
        if (&monitor != &projector) others_.push_back(monitor);
    }
}

// While the projector is gone the output hides, so that the show never lands on the performer's own screen.
MonitorChoice::Placement MonitorChoice::place(const std::vector<Monitor>& monitors, const std::vector<Monitor>& taken) {
    if (monitors.empty()) return {Mode::Hidden, {}, name()};
    const Monitor& home = homeMonitor(monitors);
    if (windowed_) return {Mode::Window, home};

    // An output that was left to choose gives way to one that names its monitor, and chooses again.
    const auto isMine = [this](const Monitor& monitor) { return hasSameName(monitor, *projector_); };
    if (isAutomatic() && projector_ && std::ranges::any_of(taken, isMine)) *this = monitor("");

    const Monitor* projector = projector_ ? findAgain(monitors, *projector_, taken) : findFirst(monitors, taken);
    if (projector == nullptr) return {name().empty() ? Mode::Window : Mode::Hidden, home, name()};
    remember(monitors, *projector);

    // Desktops often bring a replugged projector back as a mirror of the laptop for a moment.
    const bool isMirrored = std::ranges::any_of(monitors, [projector](const Monitor& other) {
        return &other != projector && overlap(other.rect, projector->rect);
    });
    if (isMirrored && stoodApart_) return {Mode::Hidden, home, name()};
    stoodApart_ = !isMirrored;

    // The desktop puts its bar, its notices and new windows on the primary, so that is covered only by choice.
    const Monitor* free = projector->primary && !isChosen_ ? firstApartFrom(monitors, *projector, taken) : nullptr;
    return {Mode::Fullscreen, free != nullptr ? *free : *projector};
}

const Monitor* MonitorChoice::claim(const std::vector<Monitor>& monitors) const {
    if (windowed_) return nullptr;
    if (!projector_) return isAutomatic() ? nullptr : findMonitor(monitors, asked_);
    return firstThat(monitors, [this](const Monitor& monitor) { return hasSameName(monitor, *projector_); });
}

// First each output claims the monitor that is its own by name: those that the venue names, and then those that were
// left to choose. Only then may an output guess, among the monitors that are left. So of two identical projectors, one
// never takes the place of the other while that is unplugged.
std::vector<MonitorChoice::Placement> placeAll(const std::vector<MonitorChoice*>& choices,
                                               const std::vector<Monitor>& monitors) {
    std::vector<std::optional<Monitor>> held(choices.size());
    const auto heldByOthers = [&held](std::size_t index) {
        std::vector<Monitor> others;
        for (std::size_t other = 0; other < held.size(); ++other) {
            if (other != index && held[other]) others.push_back(*held[other]);
        }
        return others;
    };
    for (const bool automatic : {false, true}) {
        for (std::size_t index = 0; index < choices.size(); ++index) {
            const Monitor* own = choices[index]->isAutomatic() == automatic ? choices[index]->claim(monitors) : nullptr;
            if (own != nullptr && !overlapsAny(*own, heldByOthers(index))) held[index] = *own;
        }
    }

    std::vector<MonitorChoice::Placement> placements;
    std::vector<Monitor> covered;
    for (std::size_t index = 0; index < choices.size(); ++index) {
        const auto& placement = placements.emplace_back(choices[index]->place(monitors, heldByOthers(index)));
        if (placement.mode != MonitorChoice::Mode::Fullscreen) continue;
        held[index] = placement.monitor;
        covered.push_back(placement.monitor);
    }
    for (MonitorChoice::Placement& placement : placements) {
        const bool isFullscreen = placement.mode == MonitorChoice::Mode::Fullscreen;
        placement.sharesWithPanel =
            isFullscreen && overlap(panelMonitor(monitors, covered).rect, placement.monitor.rect);
    }
    return placements;
}

std::string monitorToSyncTo(MonitorChoice choice, const std::vector<Monitor>& monitors) {
    const MonitorChoice::Placement placement = choice.place(monitors);
    if (placement.mode == MonitorChoice::Mode::Fullscreen) return placement.monitor.name;
    return parseNumber(choice.name()) ? "" : choice.name();
}

}  // namespace pvj
