#include "remote/pictures/picture_stock.hpp"

namespace pvj {

const PictureStock::Picture* PictureStock::want(const std::string& name, const PictureOrigin& origin) {
    Entry& entry = entries_[name];
    entry.isWanted = true;
    const auto* texture = std::get_if<std::shared_ptr<const gl::FencedTexture>>(&origin);
    const std::uint64_t serial = texture != nullptr ? (*texture)->serial : 0;
    if (!entry.isBeingMade && entry.orderedSerial != serial) {
        entry.orderedSerial = serial;
        entry.isBeingMade = true;
        orders_.order(name, origin);
    }
    return entry.picture ? &*entry.picture : nullptr;
}

void PictureStock::dropUnwanted() {
    for (auto entry = entries_.begin(); entry != entries_.end();) {
        const bool isWanted = std::exchange(entry->second.isWanted, false);
        if (!isWanted && entry->second.isBeingMade) orders_.cancel(entry->first);
        entry = isWanted ? std::next(entry) : entries_.erase(entry);
    }
}

void PictureStock::takeJpeg(const std::string& name, const std::string& jpeg) {
    const auto entry = entries_.find(name);
    if (entry == entries_.end()) return;
    entry->second.isBeingMade = false;
    entry->second.picture = {.message = name + '\0' + jpeg, .number = ++lastNumber_};
}

}  // namespace pvj
