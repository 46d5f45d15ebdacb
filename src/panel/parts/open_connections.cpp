#include "panel/parts/open_connections.hpp"

#include <fmt/core.h>

#include "base/text.hpp"

namespace pvj {
namespace {

struct ConnectionMark {
    std::string words;
    std::string help;
    ImU32 color = ui::kGood;
};

ConnectionMark markOfStream(const ShowView& show) {
    if (!show.sendingStatus.isStreaming)
        return {.words = "the stream is not connected", .help = show.sendingStatus.stream, .color = ui::kLive};
    const bool hasSound = show.venue.hasChosenAudioInput();
    return {.words = hasSound ? "streaming with sound" : "streaming, silent",
            .help = "To " + receiverOf(show.sending.streamAddress)};
}

ConnectionMark markOfRemote(const RemoteStatus& remote) {
    if (!remote.problem.empty())
        return {.words = "the remote cannot start", .help = remote.problem, .color = ui::kLive};
    const std::size_t count = remote.visitors.size();
    return {.words = count == 0 ? "remote" : fmt::format("remote, {} connected", count),
            .help = "Phone, at the top, has the code and lists who is connected"};
}

std::vector<ConnectionMark> marksOf(const ShowView& show) {
    const ShowView::Devices& devices = show.devices;
    std::vector<ConnectionMark> marks;
    if (devices.wantsAudio) marks.push_back({.words = "audio input", .help = devices.audio});
    if (const std::size_t count = devices.liveSources.size(); count > 0) {
        marks.push_back({.words = count == 1 ? "camera" : fmt::format("{} cameras", count),
                         .help = join(devices.liveSources, "\n")});
    }
    if (show.venue.osc.lan) marks.push_back({.words = "network", .help = devices.osc});
    if (show.sending.servesRemote) marks.push_back(markOfRemote(show.remote));
    if (devices.usesLink) marks.push_back({.words = "Link", .help = "Shares the tempo with the network"});
    if (devices.talksToLive)
        marks.push_back({.words = "Ableton", .help = "Talks to Live at " + hostText(show.venue.ableton.live.host)});
    if (show.sending.shares) marks.push_back({.words = "sharing", .help = "As the PipeWire source \"portalvj\""});
    if (show.sending.streams) marks.push_back(markOfStream(show));
    return marks;
}

}  // namespace

void drawOpenConnections(const ShowView& show) {
    for (const ConnectionMark& mark : marksOf(show)) {
        ui::text("\u2022 " + mark.words, mark.color);
        ui::name("open " + mark.words);
        ui::help(mark.help);
        ImGui::SameLine(0, ui::em(1));
    }
}

}  // namespace pvj
