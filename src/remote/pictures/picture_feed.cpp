#include "remote/pictures/picture_feed.hpp"

#include <algorithm>

namespace pvj {

std::vector<PictureFeed::Candidate> PictureFeed::readyPictures(const PictureOrigins& origins, PictureStock& stock) {
    constexpr std::size_t kMostStillsAtOnce = 12;
    std::vector<Candidate> ready;
    std::erase_if(sentMoving_, [this](const auto& sent) { return std::ranges::count(moving_, sent.first) == 0; });
    for (const std::string& name : moving_) {
        const PictureStock::Picture* picture = origins.contains(name) ? stock.want(name, origins.at(name)) : nullptr;
        if (picture != nullptr && picture->number != sentMoving_[name].number)
            ready.push_back({.name = name, .picture = picture, .isMoving = true, .lastTurn = sentMoving_[name].turn});
    }
    std::size_t asked = 0;
    for (const std::string& name : stills_) {
        if (!origins.contains(name)) continue;
        if (++asked > kMostStillsAtOnce) break;
        if (const PictureStock::Picture* picture = stock.want(name, origins.at(name)))
            ready.push_back({.name = name, .picture = picture, .lastTurn = turnOfStills_});
    }
    return ready;
}

std::vector<Shared<std::string>> PictureFeed::takeDue(const PictureOrigins& origins, PictureStock& stock) {
    std::vector<Candidate> ready = readyPictures(origins, stock);
    std::ranges::stable_sort(ready, {}, &Candidate::lastTurn);
    std::size_t bytes = 0;
    for (const auto& [name, size] : onTheirWay_) bytes += size;

    std::vector<Shared<std::string>> due;
    for (const Candidate& candidate : ready) {
        const Shared<std::string>& message = candidate.picture->message;
        if (bytes >= kMostBytesOnTheirWay || !onTheirWay_.try_emplace(candidate.name, message->size()).second) continue;
        bytes += message->size();
        due.push_back(message);
        if (candidate.isMoving) {
            sentMoving_[candidate.name] = {.number = candidate.picture->number, .turn = ++lastTurn_};
        } else {
            turnOfStills_ = ++lastTurn_;
            std::erase(stills_, candidate.name);
        }
    }
    return due;
}

}  // namespace pvj
