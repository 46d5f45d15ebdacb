#include "panel/tabs/venue_tab.hpp"

#include <fmt/core.h>

#include "base/overloaded.hpp"
#include "base/text.hpp"
#include "panel/imgui_versions.hpp"
#include "panel/previews.hpp"
#include "venue/venue_keys.hpp"

namespace pvj {
namespace {

using ui::em;

void label(const char* words) {
    const float left = ImGui::GetCursorPosX();
    ImGui::AlignTextToFramePadding();
    ui::text(words);
    ImGui::SameLine();
    ImGui::SetCursorPosX(left + em(5.6F));
    ImGui::SetNextItemWidth(-1);
}

/// Returns the index that was picked.
std::optional<std::size_t> pick(const std::string& name, const std::string& current,
                                const std::vector<std::string>& options) {
    label(name.c_str());
    return ui::combo(name.c_str(), current, options);
}

void drawMonitorChoice(const PanelFrame& frame, Venue& venue) {
    const std::vector<Monitor>& monitors = frame.desktop.monitors();
    std::vector<std::string> options;
    for (const Monitor& monitor : monitors) {
        options.push_back(fmt::format("{}  {}  {}", options.size() + 1, monitor.label(), toText(monitor.rect.size)));
        if (!monitor.primary) continue;
        options.back() +=
            monitors.size() == 1 ? "  (covers this panel until Ctrl+P)" : "  (the panel moves to another)";
    }
    const MonitorChoice::Placement& placement = frame.output.placement();
    std::string current = placement.monitor.label();
    if (placement.mode == MonitorChoice::Mode::Hidden) current = "gone: choose one";
    if (placement.mode == MonitorChoice::Mode::Window) current = "a window";
    if (const auto index = pick("monitor", current, options)) venue.monitor = lastingName(monitors, *index);
}

void drawKey(const VenueKey& key, Venue& venue) {
    const std::string name(key.label);
    const Overloaded widgets{
        [&](bool* flag) { ImGui::Checkbox(name.c_str(), flag); },
        [&](double* number) {
            const double span = key.knob.high - key.knob.low;
            const int decimals = std::clamp(static_cast<int>(std::ceil(2.2 - std::log10(span))), 0, 3);
            label(name.c_str());
            ImGui::SliderScalar(("##" + name).c_str(), ImGuiDataType_Double, number, &key.knob.low, &key.knob.high,
                                fmt::format("%.{}f {}", decimals, key.unit).c_str(), ImGuiSliderFlags_AlwaysClamp);
        },
        [&](int* degrees) {
            const auto quarters = pick(name, std::to_string(*degrees), split(kRotationNames, ' '));
            if (quarters) *degrees = 90 * static_cast<int>(*quarters);
        },
        [&](Fit* fit) {
            if (const auto index = pick(name, nameOf(*fit, kFitNames), split(kFitNames, ' ')))
                *fit = static_cast<Fit>(*index);
        },
        [&](std::optional<Size>* size) {
            const std::vector<std::string> sizes =
                split("auto 1024x768 1280x720 1920x1080 1920x1200 1080x1080 1080x1920 3840x2160", ' ');
            if (const auto index = pick(name, *size ? toText(**size) : "auto", sizes)) *size = parseSize(sizes[*index]);
        },
        [](auto* /*withoutWidget*/) {},
    };
    std::visit(widgets, key.field(venue));
    if (!key.help.empty()) ui::help(std::string(key.help));
}

void drawOutputSettings(const PanelFrame& frame, Venue& venue) {
    ui::heading("Output");
    drawMonitorChoice(frame, venue);
    std::string_view section;
    for (const VenueKey& key : venueKeys()) {
        if (key.label.empty()) continue;
        if (std::exchange(section, key.section) != key.section) {
            std::string heading(section);
            std::ranges::replace(heading, '_', ' ');
            heading[0] = static_cast<char>(std::toupper(heading[0]));
            ui::heading(heading);
        }
        drawKey(key, venue);
    }
}

}  // namespace

void VenueTab::drawCorners(const PanelFrame& frame, Projection& projection) {
    // In the colours of the test card's corners.
    constexpr std::array kColors{IM_COL32(255, 70, 70, 255), IM_COL32(70, 230, 70, 255), IM_COL32(90, 120, 255, 255),
                                 IM_COL32(240, 230, 60, 255)};
    const float margin = em(1.5F);
    const ImVec2 start = ImGui::GetCursorScreenPos();
    const ImVec2 origin{start.x + margin, start.y + margin};
    const ImVec2 size = drawPreviewImage(frame, origin, {ImGui::GetContentRegionAvail().x - 2 * margin, em(19)});
    const auto onScreen = [&](Point point) {
        return ImVec2(origin.x + static_cast<float>(point.x) * size.x, origin.y + static_cast<float>(point.y) * size.y);
    };

    std::array<Point, 4> moved = projection.corners;
    for (std::size_t at = 0; at < 4; ++at) {
        const ImVec2 centre = onScreen(projection.corners[at]);
        ImGui::SetCursorScreenPos({centre.x - em(1), centre.y - em(1)});
        ImGui::PushID(static_cast<int>(at));
        ImGui::InvisibleButton("corner", {em(2), em(2)});
        ui::name(fmt::format("corner {}", at + 1));
        ImGui::PopID();
        if (ImGui::IsItemActive()) corner_ = at;
        if (ImGui::IsItemActive() && ImGui::IsMouseDragging(ImGuiMouseButton_Left)) {
            constexpr Range kReach{-0.05, 1.05};
            moved[at] = {kReach.clamp((ImGui::GetMousePos().x - origin.x) / size.x),
                         kReach.clamp((ImGui::GetMousePos().y - origin.y) / size.y)};
        }
        ImGui::GetWindowDrawList()->AddLine(centre, onScreen(projection.corners[(at + 1) % 4]), ui::kQuiet);
        ImGui::GetWindowDrawList()->AddCircleFilled(centre, em(0.45F), kColors[at]);
        if (at == corner_) ImGui::GetWindowDrawList()->AddCircle(centre, em(0.8F), IM_COL32_WHITE, 0, em(0.12F));
    }
    const ImGuiIO& io = ImGui::GetIO();
    const auto pixelsFor = [&io](ImGuiKey key) {
        if (io.WantTextInput || !ui::isKeyPressed(key)) return 0.0;
        return io.KeyShift ? 10.0 : 1.0;
    };
    const Size output = frame.output.window().size();
    const Range reach = venueKey("corners", "top_left").limits;
    Point& nudged = moved[corner_];
    nudged.x = reach.clamp(nudged.x + (pixelsFor(ImGuiKey_RightArrow) - pixelsFor(ImGuiKey_LeftArrow)) / output.width);
    nudged.y = reach.clamp(nudged.y + (pixelsFor(ImGuiKey_DownArrow) - pixelsFor(ImGuiKey_UpArrow)) / output.height);
    if (isConvex(moved)) projection.corners = moved;
    ImGui::SetCursorScreenPos({start.x, origin.y + size.y + margin});
}

void VenueTab::draw(const PanelFrame& frame) {
    drawnAt_ = ImGui::GetFrameCount();
    Venue venue = frame.show.venue;
    if (!ImGui::BeginTable("venue", 2, ImGuiTableFlags_PadOuterX)) return;
    ImGui::TableSetupColumn("corners", ImGuiTableColumnFlags_WidthStretch);
    ImGui::TableSetupColumn("settings", ImGuiTableColumnFlags_WidthFixed, em(16));
    ImGui::TableNextColumn();
    if (ui::lamp("Test card", frame.show.testCard, ui::kLive)) frame.engine.post(request::ToggleTestCard{});
    ImGui::SameLine();
    if (ui::button("Identify monitors")) frame.desktop.identifyMonitors();
    ImGui::SameLine();
    if (ui::button("Reset corners")) venue.projection.corners = Projection{}.corners;
    drawCorners(frame, venue.projection);
    ui::wrapped(
        "Drag a corner. The arrow keys nudge the ringed one by a pixel, or with Shift by ten. Everything on this tab "
        "is saved as you go.");
    ImGui::TableNextColumn();
    drawOutputSettings(frame, venue);
    ImGui::EndTable();
    if (venue != frame.show.venue) frame.engine.post(request::AdjustVenue{.before = frame.show.venue, .after = venue});
}

}  // namespace pvj
