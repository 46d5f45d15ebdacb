#include "show/layers/mask_track.hpp"

namespace pvj {

void MaskTrack::advance(const Frame& frame) {
    std::optional<SourceSpec> wanted = file_;
    if (!frame.word.empty()) wanted = SourceSpec::ofText(frame.word, frame.font);
    if (frame.ofAct) wanted = frame.ofAct;
    const PictureLoader::Need need = frame.isInUse ? PictureLoader::Need::Now : PictureLoader::Need::Soon;

    PictureStatus status{.state = PictureStatus::State::Broken};
    if (wanted) {
        wanted->isMask = true;
        status = frame.loader.request(*wanted, need);
    }
    const bool isLoading = status.state == PictureStatus::State::Loading;
    if (!isLoading) {
        state_.shown = wanted;
    } else if (state_.shown) {
        status = frame.loader.request(*state_.shown, need);
    }
    if (!status.isReady()) state_.shown.reset();
    openings_ = status.openings;
    isWaiting_ = frame.isInUse && isLoading && !state_.shown;
}

void MaskTrack::keep(PictureLoader& loader) const {
    if (state_.shown) loader.request(*state_.shown, PictureLoader::Need::Now);
}

}  // namespace pvj
