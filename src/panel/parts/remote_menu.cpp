#include "panel/parts/remote_menu.hpp"

#include <fmt/core.h>

namespace pvj {
namespace {

using ui::em;

constexpr const char* kRemotePopup = "remote";

/// Each square is a whole number of pixels wide, or a camera would see seams between them.
void drawQrCode(const QrCode& code, float room) {
    const float square = std::floor(room / static_cast<float>(code.size()));
    const float side = square * static_cast<float>(code.size());
    ImGui::SetCursorPosX(ImGui::GetCursorPosX() + std::floor((room - side) / 2));
    const ImVec2 corner = ImGui::GetCursorScreenPos();
    ImGui::Dummy({side, side});
    ui::name("remote code");
    const auto placeOf = [&](std::size_t column, std::size_t row) {
        return ImVec2(corner.x + square * static_cast<float>(column), corner.y + square * static_cast<float>(row));
    };
    ImDrawList& draw = *ImGui::GetWindowDrawList();
    draw.AddRectFilled(corner, placeOf(code.size(), code.size()), IM_COL32_WHITE);
    for (std::size_t row = 0; row < code.size(); ++row) {
        for (std::size_t column = 0; column < code.size(); ++column) {
            if (code[row][column])
                draw.AddRectFilled(placeOf(column, row), placeOf(column + 1, row + 1), IM_COL32_BLACK);
        }
    }
}

void drawVisitors(const RemoteStatus& remote) {
    ui::heading("Connected");
    if (remote.visitors.empty()) return ui::text("Nobody yet", ui::kQuiet);
    // The menu must fit a laptop's screen, so a long list scrolls.
    const float lines = std::min(static_cast<float>(remote.visitors.size()), 3.5F);
    ImGui::BeginChild("visitors", {0, lines * ImGui::GetTextLineHeightWithSpacing()});
    for (const RemoteStatus::Visitor& visitor : remote.visitors) {
        const std::string line = fmt::format("{} at {}", visitor.kind, hostText(visitor.host));
        ui::text(line, ui::kGood);
        ui::name("visitor " + line);
    }
    ImGui::EndChild();
}

}  // namespace

void RemoteMenu::drawCode(const ShowView& show) {
    const std::vector<std::uint32_t>& hosts = show.remote.hosts;
    const std::uint32_t firstHost = hosts.empty() ? kLoopbackHost : hosts.front();
    const std::uint32_t host = std::ranges::count(hosts, chosenHost_) > 0 ? chosenHost_ : firstHost;
    const std::string link = remoteLink(host, show.venue.osc.port, show.sending.remoteKey);
    if (std::exchange(link_, link) != link) code_ = qrCodeOf(link);
    drawQrCode(code_, ImGui::GetContentRegionAvail().x);
    if (hosts.empty()) {
        ui::wrapped(
            "This machine is on no network, so no phone can reach it yet. Join a Wi-Fi, or switch on its hotspot.",
            ui::kLive);
    } else {
        ui::wrapped("Join the same Wi-Fi, and point the phone's camera here. Anyone who scans this can play.");
    }
    if (hosts.size() < 2) return;
    std::vector<std::string> names;
    std::ranges::transform(hosts, std::back_inserter(names), hostText);
    ImGui::SetNextItemWidth(-1);
    if (const auto picked = ui::combo("remote network", hostText(host), names, "network of "))
        chosenHost_ = hosts[*picked];
    ui::help("This machine is on several networks. Choose the one that the phone is on.");
}

void RemoteMenu::draw(const PanelFrame& frame) {
    const ShowView& show = frame.show;
    const bool isOn = show.sending.servesRemote;
    if (ui::lamp("Phone", isOn, ui::kCalmGood, {em(4.2F), 0})) ImGui::OpenPopup(kRemotePopup);
    ui::help("Play from a phone or a tablet, with nothing installed");
    ImGui::SetNextWindowPos({ImGui::GetItemRectMin().x, ImGui::GetItemRectMax().y + em(0.3F)});
    ImGui::SetNextWindowSize({em(21), 0});
    if (!ImGui::BeginPopup(kRemotePopup)) return;

    if (ui::lamp(isOn ? "The remote is on###remote" : "Switch the remote on###remote", isOn, ui::kGood, {-1, em(2)}))
        frame.engine.post(request::ServeRemote{!isOn});
    ui::name("remote switch");
    if (!isOn) {
        ui::wrapped(
            "It shows a code for a phone to scan, and lets other programs find every control through OSCQuery.");
    } else if (!show.remote.isListening) {
        ui::wrapped(show.remote.problem.empty() ? "Starting" : show.remote.problem, ui::kLive);
    } else {
        drawCode(show);
        if (ui::button("Renew the key", {-1, 0})) frame.engine.post(request::RenewRemoteKey{});
        ui::help("Shuts out every phone at once. Those that should play scan the new code.");
        drawVisitors(show.remote);
    }
    ImGui::EndPopup();
}

}  // namespace pvj
