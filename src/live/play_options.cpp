#include "live/play_options.hpp"

#include <fmt/core.h>

#include <utility>

#include "base/diagnostics.hpp"
#include "base/source_text.hpp"
#include "base/text.hpp"

namespace pvj {
namespace {

HostRange hostRangeOption(std::string_view option, const std::string& text, std::string_view examples) {
    const std::optional<HostRange> range = parseHostRange(text);
    if (!range) throw UsageError(fmt::format("{} {}: write an address such as {}", option, text, examples));
    return *range;
}

std::string streamAddressIn(const Path& file) {
    constexpr std::size_t kLargestFile = std::size_t{16} << 10U;
    try {
        return checkedStreamAddress(SourceText(readFile(file, kLargestFile)).text());
    } catch (const std::runtime_error& error) {
        throw UsageError(fmt::format("--stream-file {}: {}", file.string(), error.what()));
    }
}

}  // namespace

OscSettings oscSettings(const OscOptions& options) {
    OscSettings settings;
    settings.port = static_cast<std::uint16_t>(options.port.value_or(settings.port));
    settings.lan = options.lan;
    for (const std::string& text : options.allowed)
        settings.allowed.push_back(
            hostRangeOption("--allow", text, "192.168.1.20, or a network such as 192.168.1.0/24"));
    return settings;
}

Sending sendingOf(const PlayOptions& options) {
    std::string address;
    if (options.stream) address = checkedStreamAddress(*options.stream);
    if (options.streamFile) address = streamAddressIn(*options.streamFile);
    return {
        .shares = options.share, .streams = !address.empty(), .streamAddress = address, .servesRemote = options.remote};
}

Venue VenueOptions::over(Venue venue) const {
    for (const VenueKey* key : keys) key->copy(values, venue);
    if (!venue.outputs.empty() && std::ranges::count(keys, &venueKey("", "monitor")) > 0) {
        // An output that had that monitor gets the first one's in return.
        for (VenueOutput& output : venue.outputs) {
            if (sameName(output.monitor, values.monitor)) output.monitor = venue.outputs.front().monitor;
        }
        venue.outputs.front().monitor = std::exchange(venue.monitor, "");
    }
    return venue;
}

VenueOptions venueOptionsOf(const PlayOptions& options) {
    const auto port = [](std::optional<int> number) { return static_cast<std::uint16_t>(number.value_or(0)); };
    VenueOptions given;
    given.values.monitor = options.monitor;
    given.values.adaptiveResolution = !options.fixedResolution;
    given.values.osc = oscSettings(options.osc);
    given.values.feedbackPort = port(options.feedbackPort);
    given.values.audioInput = options.audio.value_or("");
    given.values.ableton = {.live = {.port = port(options.abletonPort)}, .replyPort = port(options.abletonReplyPort)};
    if (!options.abletonHost.empty())
        given.values.ableton.live.host = hostRangeOption("--ableton-host", options.abletonHost, "192.168.1.20").host;

    const auto note = [&given](bool isGiven, std::string_view section, std::string_view name) {
        if (isGiven) given.keys.push_back(&venueKey(section, name));
    };
    note(!options.monitor.empty(), "", "monitor");
    note(options.fixedResolution, "", "adaptive_resolution");
    note(options.osc.port.has_value(), "osc", "port");
    note(options.osc.lan, "osc", "lan");
    note(!options.osc.allowed.empty(), "osc", "allow");
    note(options.feedbackPort.has_value(), "osc", "feedback");
    note(options.audio.has_value(), "audio", "input");
    note(!options.abletonHost.empty(), "ableton", "host");
    note(options.abletonPort.has_value(), "ableton", "port");
    note(options.abletonReplyPort.has_value(), "ableton", "reply_port");
    return given;
}

}  // namespace pvj
