#include "remote/pictures/picture_feed.hpp"

#include <algorithm>

namespace pvj {

std::vector<Shared<std::string>> PictureFeed::takeDue(const PictureOrigins& origins, PictureStock& stock) {
    constexpr std::size_t kMostOnTheirWay = 8, kMostStillsAtOnce = 12;
    std::vector<Shared<std::string>> due;
    const auto maySend = [this](const std::string& name) {
        return onTheirWay_.size() < kMostOnTheirWay && onTheirWay_.insert(name).second;
    };

    std::erase_if(sentNumbers_, [this](const auto& sent) { return std::ranges::count(moving_, sent.first) == 0; });
    for (const std::string& name : moving_) {
        const auto origin = origins.find(name);
        const PictureStock::Picture* picture = origin != origins.end() ? stock.want(name, origin->second) : nullptr;
        if (picture == nullptr || picture->number == sentNumbers_[name] || !maySend(name)) continue;
        sentNumbers_[name] = picture->number;
        due.push_back(picture->message);
    }

    std::size_t asked = 0;
    for (auto name = stills_.begin(); name != stills_.end() && asked < kMostStillsAtOnce;) {
        const auto origin = origins.find(*name);
        const PictureStock::Picture* picture = origin != origins.end() ? stock.want(*name, origin->second) : nullptr;
        if (origin != origins.end()) ++asked;
        const bool isSent = picture != nullptr && maySend(*name);
        if (isSent) due.push_back(picture->message);
        name = isSent ? stills_.erase(name) : std::next(name);
    }
    return due;
}

}  // namespace pvj
