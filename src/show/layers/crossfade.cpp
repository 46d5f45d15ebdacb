#include "show/layers/crossfade.hpp"

#include <algorithm>

#include "show/plan/frame_plan.hpp"

namespace pvj {
namespace {
constexpr double kAppearSeconds = 0.3;
constexpr double kMakeRoomSeconds = 0.25;
}  // namespace

bool Crossfade::hasTransitions() const {
    const auto isDissolve = [](const Share& share) { return share.transition.empty(); };
    return !shares.empty() && !std::all_of(shares.begin() + 1, shares.end(), isDissolve);
}

void Crossfade::fadeTo(const SourceSpec& target, const std::string& transition, double step, double seconds) {
    if (isHeadingFor(target)) return advance(step, seconds);
    if (shares.empty() || (transition.empty() && !hasTransitions())) {
        dissolveTo(target, seconds);
    } else if (shares.size() < kMaxMixedPictures) {
        shares.push_back({.source = target, .transition = transition});
    } else {
        // The target waits for its place while the oldest transition hurries to its end.
        advanceEach(seconds / kMakeRoomSeconds, 0);
    }
    advance(step, seconds);
}

void Crossfade::dissolveTo(const SourceSpec& target, double seconds) {
    const auto known = std::ranges::find(shares, target, &Share::source);
    if (known != shares.end()) {
        std::rotate(known, known + 1, shares.end());
    } else if (shares.size() < kMaxMixedPictures) {
        shares.push_back({target, shares.empty() ? 1.0 : 0.0});
    } else {
        // The shader mixes only so many: the faintest fades out quickly, and the target waits for its place.
        const auto faintest = std::min_element(shares.begin(), shares.end() - 1,
                                               [](const Share& a, const Share& b) { return a.weight < b.weight; });
        setWeight(static_cast<std::size_t>(faintest - shares.begin()), faintest->weight - seconds / kMakeRoomSeconds);
    }
}

void Crossfade::wait(double step, double seconds) {
    if (shares.empty()) {
        presence = 0;
    } else {
        advance(step, seconds);
    }
}

void Crossfade::keep(PictureLoader& loader) {
    for (std::size_t index = shares.size(); index-- > 0;) {
        const PictureStatus status = loader.request(shares[index].source, PictureLoader::Need::Now);
        if (status.isReady()) continue;
        const bool wasAll = shares[index].weight >= 1;
        setWeight(index, 0);
        shares.erase(shares.begin() + static_cast<std::ptrdiff_t>(index));
        if (wasAll && !shares.empty()) shares.back().weight = 1;
    }
}

void Crossfade::advance(double step, double seconds) {
    presence = saturate(presence + seconds / kAppearSeconds);
    if (hasTransitions()) return advanceEach(step, step);
    setWeight(shares.size() - 1, shares.back().weight + step);
    const auto hasFaded = [](const Share& share) { return share.weight < 1e-6; };
    const auto target = shares.end() - 1;
    shares.erase(std::remove_if(shares.begin(), target, hasFaded), target);
}

void Crossfade::advanceEach(double oldestStep, double step) {
    constexpr double kAsGoodAsEnded = 1 - 1e-6;
    std::vector<double> progress;
    double sum = 0;
    for (const Share& share : shares) {
        sum += share.weight;
        const double before = sum > 0 ? share.weight / sum : 1;
        progress.push_back(before + (progress.size() == 1 ? oldestStep : step));
    }
    double left = 1;
    for (std::size_t index = shares.size(); index-- > 0;) {
        const bool coversAll = index == 0 || progress[index] >= kAsGoodAsEnded;
        shares[index].weight = coversAll ? left : left * progress[index];
        left -= shares[index].weight;
        if (!coversAll) continue;
        shares.erase(shares.begin(), shares.begin() + static_cast<std::ptrdiff_t>(index));
        return;
    }
}

void Crossfade::setWeight(std::size_t index, double weight) {
    const double restBefore = 1 - shares[index].weight;
    if (restBefore <= 0) return;
    weight = saturate(weight);
    for (Share& share : shares) share.weight *= (1 - weight) / restBefore;
    shares[index].weight = weight;
}

}  // namespace pvj
