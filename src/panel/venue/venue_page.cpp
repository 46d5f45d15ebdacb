#include "panel/venue/venue_page.hpp"

#include <fmt/core.h>

#include "base/text.hpp"
#include "panel/venue/venue_rows.hpp"
#include "venue/outputs.hpp"

namespace pvj {
namespace {

using ui::em;

/// Writes down where each output is, and gives a new one the first free monitor. Left to choose, two outputs would
/// change places at a start with only one projector switched on.
void nameMonitors(const PanelFrame& frame, Venue& venue) {
    const std::vector<Monitor>& monitors = frame.desktop.monitors();
    if (monitors.empty()) return;
    std::vector<Monitor> taken = frame.outputs.coveredMonitors();
    taken.push_back(homeMonitor(monitors));
    const std::vector<OutputWindows::Output>& known = frame.outputs.outputs();
    // With --window, none is meant to be on a monitor.
    if (taken.size() == 1) return;
    for (std::size_t index = 0; index < venue.outputs.size(); ++index) {
        const auto isItsOwn = [&](const Monitor& monitor) {
            if (index >= known.size()) return !overlapsAny(monitor, taken);
            const MonitorChoice::Placement& placement = known[index].window->placement();
            return placement.mode == MonitorChoice::Mode::Fullscreen && placement.monitor.name == monitor.name;
        };
        const auto own = std::ranges::find_if(monitors, isItsOwn);
        if (own == monitors.end() || !venue.outputs[index].monitor.empty()) continue;
        const std::string name = lastingName(monitors, static_cast<std::size_t>(own - monitors.begin()));
        const auto hasIt = [&name](const VenueOutput& output) { return sameName(output.monitor, name); };
        if (std::ranges::none_of(venue.outputs, hasIt)) venue.outputs[index].monitor = name;
    }
}

/// The slider counts in the first projector's pixels, so that both show the canvas one to one.
void drawSideBySide(const PanelFrame& frame, Venue& venue) {
    constexpr double kUsualOverlap = 1.0 / 6;
    const VenueOutput first = outputsOf(venue).front();
    const int width = first.projection.canvasSize(frame.show.sizesOf(first.name).window).width;
    const std::optional<double> overlap = sideBySideOverlap(venue);
    int pixels = static_cast<int>(std::lround(overlap.value_or(kUsualOverlap) * width));
    if (!overlap) {
        if (!ui::button("Two projectors side by side", {-1, 0})) return;
        placeSideBySide(venue, 1.0 * pixels / width);
        return nameMonitors(frame, venue);
    }
    const int before = pixels;
    const ImVec2 square{ImGui::GetFrameHeight(), 0};
    ImGui::SetNextItemWidth(-2 * (square.x + em(0.2F)));
    ImGui::SliderInt("##overlap", &pixels, 0, width / 2, "overlap  %d px", ImGuiSliderFlags_AlwaysClamp);
    ui::name("overlap");
    ui::help("With the test card on, move it until the magenta and the green marks meet in white.");
    ImGui::PushButtonRepeat(true);
    for (const auto& [label, step] : {std::pair("-", -1), std::pair("+", 1)}) {
        ImGui::SameLine(0, em(0.2F));
        if (ui::button(label, square)) pixels = std::clamp(pixels + step, 0, width / 2);
    }
    ImGui::PopButtonRepeat();
    if (pixels != before) placeSideBySide(venue, 1.0 * pixels / width);
}

}  // namespace

void VenuePage::drawOutputList(const PanelFrame& frame, Venue& venue) {
    const std::vector<VenueOutput> outputs = venue.outputs;
    const float most = (ImGui::GetContentRegionAvail().x - em(14)) / static_cast<float>(std::max(outputs.size(), 1UL));
    for (std::size_t index = 0; index < outputs.size(); ++index) {
        const OutputWindow* window = frame.outputs.find(outputs[index].name);
        const bool isGone = window != nullptr && window->placement().mode == MonitorChoice::Mode::Hidden;
        const std::string label =
            ui::drawable(outputs[index].name) + (isGone ? " (gone)" : "") + "###" + std::to_string(index);
        const float width = std::min(ImGui::CalcTextSize(label.c_str(), nullptr, true).x + em(2), most - em(0.5F));
        if (ui::lamp(label.c_str(), index == chosen_, ui::kLive, {width, 0})) chosen_ = index;
        ui::name("output " + outputs[index].name);
        ImGui::SameLine();
    }
    ImGui::BeginDisabled(outputs.size() == kMaxOutputs);
    if (ui::button("Add an output")) {
        addOutput(venue);
        nameMonitors(frame, venue);
        chosen_ = venue.outputs.size() - 1;
        shapes_.useTool(MoveHandle::Kind::CropCorner);
    }
    ImGui::EndDisabled();
    if (outputs.size() < 2) return;
    ImGui::SameLine();
    if (ui::button("Remove")) removeOutput(venue, chosen_);
}

void VenuePage::drawOutputs(const PanelFrame& frame) {
    Venue venue = frame.show.venue;
    const auto keepChosenInList = [&] { chosen_ = std::min(chosen_, outputsOf(venue).size() - 1); };
    keepChosenInList();
    if (!ImGui::BeginTable("venue", 2, ImGuiTableFlags_PadOuterX)) return;
    ImGui::TableSetupColumn("editor", ImGuiTableColumnFlags_WidthStretch);
    ImGui::TableSetupColumn("settings", ImGuiTableColumnFlags_WidthFixed, em(15));
    ImGui::TableNextColumn();
    drawOutputList(frame, venue);
    keepChosenInList();
    shapes_.draw(frame, venue, chosen_);
    ui::heading("All outputs. Everything here is saved in the venue as you go");
    drawRoomRows(frame, venue);

    ImGui::TableNextColumn();
    if (canStandSideBySide(venue)) drawSideBySide(frame, venue);
    if (ui::lamp("Test card", frame.show.testCard, ui::kLive))
        frame.engine.post(request::ShowTestCard{!frame.show.testCard});
    ImGui::SameLine();
    if (ui::button("Identify monitors")) frame.desktop.identifyMonitors();
    drawOutputRows(frame, venue, chosen_, shapes_.slice());
    ImGui::EndTable();
    frame.adjustVenue(venue);
}

void VenuePage::draw(const PanelFrame& frame) {
    if (ui::lamp("Outputs", !showsLights_, ui::kAccent, {em(5.5F), 0})) showsLights_ = false;
    ImGui::SameLine(0, em(0.2F));
    if (ui::lamp("Lights", showsLights_, ui::kAccent, {em(5.5F), 0})) showsLights_ = true;
    ImGui::SameLine(0, em(1));
    choice_.draw(frame);
    ImGui::Separator();
    if (showsLights_) return lights_.draw(frame);
    drawnAt_ = ImGui::GetFrameCount();
    drawOutputs(frame);
}

}  // namespace pvj
