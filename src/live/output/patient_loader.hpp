#pragma once

#include "picture/picture_loader.hpp"

namespace pvj {

/// Asks for the pictures of a thumbnail, which are never more urgent than the show's next ones.
class PatientLoader : public PictureLoader {
public:
    explicit PatientLoader(PictureLoader& inner) : inner_(inner) {}

    PictureStatus request(const SourceSpec& source, Need need) override {
        PictureStatus status = inner_.request(source, Need::Soon);
        isWaiting_ = isWaiting_ || (need == Need::Now && status.state == PictureStatus::State::Loading);
        return status;
    }
    /// Whether something that the thumbnail shows is still loading.
    bool isWaiting() const { return isWaiting_; }

private:
    PictureLoader& inner_;
    bool isWaiting_ = false;
};

}  // namespace pvj
