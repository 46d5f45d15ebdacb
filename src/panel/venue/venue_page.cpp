#include "panel/venue/venue_page.hpp"

#include <fmt/core.h>

#include "base/text.hpp"
#include "panel/venue/venue_rows.hpp"
#include "venue/outputs.hpp"

namespace pvj {
namespace {

using ui::em;

Size windowSizeOf(const PanelFrame& frame, const VenueOutput& output) {
    const OutputWindow* window = frame.outputs.find(output.name);
    return window != nullptr ? window->window().size() : Size{16, 9};
}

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
    const int width = first.projection.canvasSize(windowSizeOf(frame, first)).width;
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

void drawMeshSize(Mesh& mesh) {
    const std::vector<std::string> sizes = split("3x2 3x3 5x2 5x3 5x5 9x3 9x5 9x9 17x9", ' ');
    ImGui::SetNextItemWidth(em(7));
    const std::optional<std::size_t> picked =
        ui::combo("mesh size", mesh.isEmpty() ? "no mesh" : fmt::format("{}x{}", mesh.columns, mesh.rows), sizes);
    ui::help("Points across and down. Start with few: more take over the shape that you have made.");
    if (!picked) return;
    const std::vector<std::string> sides = split(sizes[*picked], 'x');
    mesh = mesh.resampled(std::stoi(sides[0]), std::stoi(sides[1]));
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
        tool_ = Tool::Crop;
    }
    ImGui::EndDisabled();
    if (outputs.size() < 2) return;
    ImGui::SameLine();
    if (ui::button("Remove")) removeOutput(venue, chosen_);
}

void VenuePage::drawTools(VenueOutput& output) {
    for (const auto& [tool, label] :
         {std::pair(Tool::Crop, "Crop"), std::pair(Tool::Corners, "Corners"), std::pair(Tool::Mesh, "Mesh")}) {
        if (ui::lamp(label, tool_ == tool, ui::kAccent, {em(5), 0})) tool_ = tool;
        ImGui::SameLine(0, em(tool == Tool::Mesh ? 1.5F : 0.2F));
    }
    if (tool_ == Tool::Crop && ui::button("Whole canvas")) output.crop = {};
    if (tool_ == Tool::Corners && ui::button("Reset corners")) output.projection.corners = Projection{}.corners;
    if (tool_ != Tool::Mesh) return;
    drawMeshSize(output.projection.mesh);
    if (output.projection.mesh.isEmpty()) return;
    ImGui::SameLine();
    if (ui::button("Remove the mesh")) output.projection.mesh = {};
}

void VenuePage::drawEditor(const PanelFrame& frame, Venue& venue) {
    const std::vector<VenueOutput> outputs = outputsOf(venue);
    VenueOutput output = outputs[chosen_];
    drawTools(output);
    const float height = std::max(ImGui::GetContentRegionAvail().y - em(10.4F), em(10));
    const char* help = "Drag a point. The arrow keys nudge the ringed one by a pixel, or with Shift by ten.";
    if (tool_ == Tool::Crop) {
        const PictureBox box(frame.show.preview, frame.show.canvas.aspect(), height);
        const Crop crop = cropEditor_.draw(box, frame.show.canvas, outputs, chosen_);
        if (crop != outputs[chosen_].crop) {
            output.crop = crop;
            // An automatic canvas follows the crop, and would change shape under the pointer.
            venue.projection.canvas = frame.show.canvas;
        }
        help = "Drag the part that this output shows, or its edges. The arrow keys nudge it.";
    } else {
        const Size size = windowSizeOf(frame, output);
        frame.engine.post(request::PreviewOutput{output.name});
        const auto view = frame.show.outputs.find(output.name);
        const PictureBox box(view != frame.show.outputs.end() ? view->second.preview : nullptr, size.aspect(), height);
        if (tool_ == Tool::Corners) warpEditor_.drawCorners(box, size, output.projection);
        if (tool_ == Tool::Mesh) warpEditor_.drawMesh(box, size, output.projection);
        if (tool_ == Tool::Mesh && output.projection.mesh.isEmpty())
            help = "A mesh bends the picture onto a curved screen. Choose how many points it has.";
    }
    ui::wrapped(help);
    putOutput(venue, chosen_, output);
}

void VenuePage::draw(const PanelFrame& frame) {
    drawnAt_ = ImGui::GetFrameCount();
    choice_.draw(frame);
    ImGui::Separator();
    Venue venue = frame.show.venue;
    const auto keepChosenInList = [&] { chosen_ = std::min(chosen_, outputsOf(venue).size() - 1); };
    keepChosenInList();
    if (!ImGui::BeginTable("venue", 2, ImGuiTableFlags_PadOuterX)) return;
    ImGui::TableSetupColumn("editor", ImGuiTableColumnFlags_WidthStretch);
    ImGui::TableSetupColumn("settings", ImGuiTableColumnFlags_WidthFixed, em(15));
    ImGui::TableNextColumn();
    drawOutputList(frame, venue);
    keepChosenInList();
    drawEditor(frame, venue);
    ui::heading("All outputs. Everything here is saved in the venue as you go");
    drawRoomRows(frame, venue);

    ImGui::TableNextColumn();
    drawSideBySide(frame, venue);
    if (ui::lamp("Test card", frame.show.testCard, ui::kLive))
        frame.engine.post(request::ShowTestCard{!frame.show.testCard});
    ImGui::SameLine();
    if (ui::button("Identify monitors")) frame.desktop.identifyMonitors();
    drawOutputRows(frame, venue, chosen_);
    ImGui::EndTable();
    frame.adjustVenue(venue);
}

}  // namespace pvj
