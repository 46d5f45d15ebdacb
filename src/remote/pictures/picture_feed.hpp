#pragma once

#include <set>
#include <vector>

#include "remote/pictures/picture_stock.hpp"

namespace pvj {

/// By the name that a phone asks for it by.
using PictureOrigins = std::map<std::string, PictureOrigin>;

/// Decides which pictures go to one phone. The phone says when each has come, and only a few are ever on their way. So
/// on a bad Wi-Fi the live picture gets fewer frames, and never falls behind or holds up the controls.
class PictureFeed {
public:
    /// Those that are sent again and again, such as the live picture.
    void watch(std::vector<std::string> moving) { moving_ = std::move(moving); }
    /// The thumbnails that the phone lacks, the most urgent first. Each is sent once.
    void want(std::vector<std::string> stills) { stills_ = std::move(stills); }
    void noteArrival(const std::string& name) { onTheirWay_.erase(name); }
    /// Once a round. A name that `origins` lacks is no picture that this phone may have.
    std::vector<Shared<std::string>> takeDue(const PictureOrigins& origins, PictureStock& stock);

private:
    std::vector<std::string> moving_, stills_;
    std::set<std::string> onTheirWay_;
    std::map<std::string, std::uint64_t> sentNumbers_;  ///< Of the moving pictures.
};

}  // namespace pvj
