#pragma once

#include <map>

#include "base/shared.hpp"
#include "remote/pictures/picture_order.hpp"

namespace pvj {

/// The JPEGs that phones are waiting for. Each is made once, however many phones want it, and dropped when none does.
/// Only the phones' thread uses it.
class PictureStock {
public:
    struct Picture {
        /// As it goes to a phone: its name, a zero byte, and the JPEG.
        Shared<std::string> message{};
        std::uint64_t number = 0;  ///< Rises with every picture that is made.
    };

    explicit PictureStock(PictureOrders& orders) : orders_(orders) {}

    /// In each round in which a phone wants it. A moving picture keeps its name, and is made anew whenever its origin
    /// has changed. Null until it has been made.
    const Picture* want(const std::string& name, const PictureOrigin& origin);
    /// Ends a round, and forgets what was not wanted in it.
    void dropUnwanted();
    void takeJpeg(const std::string& name, const std::string& jpeg);

private:
    struct Entry {
        std::optional<Picture> picture{};
        std::optional<std::uint64_t> orderedSerial{};  ///< Of the texture that was last ordered, or 0 for a poster.
        bool isBeingMade = false;
        bool isWanted = false;
    };

    PictureOrders& orders_;
    std::map<std::string, Entry> entries_;
    std::uint64_t lastNumber_ = 0;
};

}  // namespace pvj
