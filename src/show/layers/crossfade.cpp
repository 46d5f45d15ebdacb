#include "show/layers/crossfade.hpp"

#include <algorithm>

#include "show/frame_plan.hpp"

namespace pvj {
namespace {
constexpr double kAppearSeconds = 0.3;
constexpr double kMakeRoomSeconds = 0.25;
}  // namespace

void Crossfade::fadeTo(const std::string& target, double step, double seconds) {
    const auto known = std::ranges::find(shares_, target, &Share::path);
    if (known != shares_.end()) {
        std::rotate(known, known + 1, shares_.end());
    } else if (shares_.size() < kMaxMixedPictures) {
        shares_.push_back({target, shares_.empty() ? 1.0 : 0.0});
    } else {
        // The shader mixes only so many: hurry the faintest out, and take the target once there is room.
        const auto faintest = std::min_element(shares_.begin(), shares_.end() - 1,
                                               [](const Share& a, const Share& b) { return a.weight < b.weight; });
        setWeight(static_cast<std::size_t>(faintest - shares_.begin()), faintest->weight - seconds / kMakeRoomSeconds);
    }
    advance(step, seconds);
}

void Crossfade::wait(double step, double seconds) {
    if (shares_.empty()) {
        presence_ = 0;
    } else {
        advance(step, seconds);
    }
}

void Crossfade::keep(PictureLoader& loader) {
    for (std::size_t index = shares_.size(); index-- > 0;) {
        const PictureStatus status = loader.request(shares_[index].path, PictureLoader::Need::Now);
        shares_[index].id = status.id;
        if (status.state == PictureStatus::State::Ready) continue;
        const bool wasAll = shares_[index].weight >= 1;
        setWeight(index, 0);
        shares_.erase(shares_.begin() + static_cast<std::ptrdiff_t>(index));
        if (wasAll && !shares_.empty()) shares_.back().weight = 1;
    }
}

void Crossfade::advance(double step, double seconds) {
    presence_ = saturate(presence_ + seconds / kAppearSeconds);
    setWeight(shares_.size() - 1, shares_.back().weight + step);
    shares_.erase(
        std::remove_if(shares_.begin(), shares_.end() - 1, [](const Share& share) { return share.weight < 1e-6; }),
        shares_.end() - 1);
}

void Crossfade::setWeight(std::size_t index, double weight) {
    const double restBefore = 1 - shares_[index].weight;
    if (restBefore <= 0) return;
    weight = saturate(weight);
    for (Share& share : shares_) share.weight *= (1 - weight) / restBefore;
    shares_[index].weight = weight;
}

}  // namespace pvj
