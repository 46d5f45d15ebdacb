#include <fmt/core.h>

#include "base/text.hpp"
#include "base/threads/time_limit.hpp"
#include "cli/doctor/findings.hpp"
#include "devices/audio/audio_input.hpp"
#include "devices/midi/midi_hub.hpp"
#include "devices/udp_socket.hpp"

namespace pvj {

void examineMidi(Findings& findings, const Venue& venue) {
    constexpr double kAnswerSeconds = 3;
    const std::optional<std::vector<MidiListing>> listings = withTimeLimit(kAnswerSeconds, listMidi);
    if (!listings) return findings.push_back({"MIDI", "the JACK server does not answer", "restart it"});
    if (listings->empty())
        findings.push_back({"MIDI", "no ALSA sequencer and no JACK server", "run `sudo modprobe snd-seq`"});
    for (const MidiListing& listing : *listings) {
        if (listing.inputs.empty()) findings.push_back({"MIDI", listing.system + ": no inputs"});
        for (const std::string& input : listing.inputs) {
            const char* note = isIgnoredMidi(input, venue.ignoredMidi) ? "  (the venue leaves it alone)" : "";
            findings.push_back({"MIDI", listing.system + ": " + input + note});
        }
    }
}

void examineAudio(Findings& findings, const Venue& venue) {
    const AudioListing listing = listAudioInputs();
    const std::string& wanted = venue.audioInput;
    for (const std::string& input : listing.inputs)
        findings.push_back({"Audio", input + (input == listing.defaultInput ? "  (default)" : "")});
    for (const std::string& system : listing.stuckSystems) {
        findings.push_back({"Audio", system + " does not answer",
                            "restart it; for PipeWire, `systemctl --user restart pipewire pipewire-pulse`"});
    }
    const auto isWanted = [&wanted](const std::string& input) { return containsName(input, wanted); };
    if (listing.inputs.empty()) {
        findings.push_back(
            {"Audio", "no inputs", "to follow the music, plug a sound card in or start the sound server"});
    } else if (!wanted.empty() && std::ranges::none_of(listing.inputs, isWanted)) {
        findings.push_back({"Audio", "none is called '" + wanted + "', as the venue asks",
                            "plug it in, or choose another in the Devices tab"});
    }
}

bool isPortFree(std::uint16_t port) {
    try {
        const UdpSocket probe({kLoopbackHost, port});
        return true;
    } catch (const Failure&) {
        return false;
    }
}

void examinePorts(Findings& findings, const Venue& venue) {
    const auto examine = [&findings](std::uint16_t port, const std::string& purpose, const std::string& option) {
        const bool isFree = isPortFree(port);
        const std::string cure = fmt::format("`ss -ulpn` names the program; close it, or play with {} PORT", option);
        findings.push_back({"Ports", fmt::format("UDP {} for {} is {}", port, purpose, isFree ? "free" : "in use"),
                            isFree ? "" : cure});
    };
    examine(venue.osc.port, "OSC", "--osc");
    examine(venue.ableton.replyPort, "Ableton Live", "--ableton-reply-port");
    std::vector<std::string> hosts;
    for (const std::uint32_t host : networkHosts()) hosts.push_back(hostText(host));
    findings.push_back({"Ports", hosts.empty() ? "no network, so only this machine can send"
                                               : "with --lan, a tablet sends to " + join(hosts, " or ")});
}

}  // namespace pvj
