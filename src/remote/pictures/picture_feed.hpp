#pragma once

#include <vector>

#include "remote/pictures/picture_stock.hpp"

namespace pvj {

/// By the name that a phone asks for it by.
using PictureOrigins = std::map<std::string, PictureOrigin>;

/// Decides which pictures go to one phone. The phone says when each has come, and only a few bytes are ever on their
/// way. So on a bad Wi-Fi the live picture gets fewer frames, and neither falls behind nor holds up the controls. The
/// picture that was sent longest ago goes first, and the thumbnails take their turn as one.
class PictureFeed {
public:
    /// No further picture starts while so many bytes have not arrived.
    static constexpr std::size_t kMostBytesOnTheirWay = 12U << 10U;

    /// Those that are sent again and again, such as the live picture.
    void watch(std::vector<std::string> moving) { moving_ = std::move(moving); }
    /// The thumbnails that the phone lacks, the most urgent first. Each is sent once.
    void want(std::vector<std::string> stills) { stills_ = std::move(stills); }
    void noteArrival(const std::string& name) { onTheirWay_.erase(name); }
    /// Once a round. A name that `origins` lacks is no picture that this phone may have.
    std::vector<Shared<std::string>> takeDue(const PictureOrigins& origins, PictureStock& stock);

private:
    struct Candidate {
        std::string name;
        const PictureStock::Picture* picture = nullptr;
        bool isMoving = false;
        std::uint64_t lastTurn = 0;
    };
    struct Sent {
        std::uint64_t number = 0, turn = 0;
    };

    std::vector<Candidate> readyPictures(const PictureOrigins& origins, PictureStock& stock);

    std::vector<std::string> moving_, stills_;
    std::map<std::string, std::size_t> onTheirWay_;  ///< Their sizes in bytes.
    std::map<std::string, Sent> sentMoving_;
    std::uint64_t lastTurn_ = 0, turnOfStills_ = 0;
};

}  // namespace pvj
