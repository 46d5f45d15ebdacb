#include "live/devices/live_desk.hpp"

#include "venue/light_addresses.hpp"

namespace pvj {

void LiveDesk::follow(const Venue& venue) {
    const std::optional<LightProblem> clash = findLightOnDesk(venue.lights, venue.desk);
    clash_ = clash ? clash->cause : "";
    if (clash) log_.warnOnce("the desk is left out, since " + clash_);
    const auto deskOn = [&](DmxProtocol protocol) {
        return !clash && venue.desk && venue.desk->protocol == protocol ? venue.desk : std::nullopt;
    };
    const auto needsNodes = [](const StageLight& light) {
        return light.sends && light.protocol == DmxProtocol::ArtNet && !light.to;
    };
    keep(artNet_, {.protocol = DmxProtocol::ArtNet,
                   .desk = deskOn(DmxProtocol::ArtNet),
                   .findsNodes = std::ranges::any_of(venue.lights, needsNodes),
                   .admission = venue.osc});
    keep(sacn_, {.protocol = DmxProtocol::Sacn, .desk = deskOn(DmxProtocol::Sacn), .admission = venue.osc});
}

void LiveDesk::keep(Port& port, const DmxPort::Settings& wanted) {
    if (port.settings == wanted) return;
    port.settings = wanted;
    if (!wanted.desk && !wanted.findsNodes) return port.open.close();
    port.open.open([wanted, &inputs = inputs_, &log = log_] {
        // Each event has the whole universe, and so weighs as much as many messages.
        constexpr std::size_t kWeight = 64;
        return std::make_shared<DmxPort>(
            wanted, [&inputs](DmxEvent event) { inputs.post(std::move(event), kWeight); }, log);
    });
}

DeskStatus LiveDesk::status() {
    if (!clash_.empty()) return {.words = "left out, since " + clash_};
    const DmxPort* port = (artNet_.settings.desk ? artNet_ : sacn_).open.get();
    return port != nullptr ? port->deskStatus() : DeskStatus{};
}

ArtNetNodes LiveDesk::nodes() {
    const DmxPort* port = artNet_.open.get();
    return port != nullptr ? port->nodes() : ArtNetNodes{};
}

}  // namespace pvj
