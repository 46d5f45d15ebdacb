#include <fmt/core.h>

#include "base/text.hpp"
#include "panel/views.hpp"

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

void amount(const char* name, double& value, Range range, const char* format = "%.2f") {
    label(name);
    ImGui::SliderScalar((std::string("##") + name).c_str(), ImGuiDataType_Double, &value, &range.low, &range.high,
                        format, ImGuiSliderFlags_AlwaysClamp);
}

/// Returns the index that was picked.
std::optional<std::size_t> pick(const char* name, const std::string& current, const std::vector<std::string>& options) {
    std::optional<std::size_t> picked;
    label(name);
    if (!ImGui::BeginCombo((std::string("##") + name).c_str(), current.c_str(), ImGuiComboFlags_HeightLarge))
        return picked;
    for (std::size_t index = 0; index < options.size(); ++index) {
        if (ImGui::Selectable(options[index].c_str(), options[index] == current)) picked = index;
    }
    ImGui::EndCombo();
    return picked;
}

void drawOutputSettings(const View& view, Venue& venue) {
    Projection& projection = venue.projection;
    std::vector<std::string> monitors;
    for (const Monitor& monitor : view.status.monitors) {
        monitors.push_back(fmt::format("{}  {}  {}x{}{}", monitors.size() + 1, monitor.name, monitor.rect.size.width,
                                       monitor.rect.size.height,
                                       !monitor.primary                   ? ""
                                       : view.status.monitors.size() == 1 ? "  (covers this panel until Ctrl+P)"
                                                                          : "  (the panel moves to another)"));
    }
    const std::string current = view.status.outputHidden            ? "gone: choose one"
                                : view.status.outputMonitor.empty() ? "a window"
                                                                    : view.status.outputMonitor;
    ui::heading("Output");
    if (const auto index = pick("monitor", current, monitors)) venue.monitor = view.status.monitors[*index].name;
    const std::vector<std::string> canvases =
        split("auto 1024x768 1280x720 1920x1080 1920x1200 1080x1080 1080x1920 3840x2160", ' ');
    if (const auto index =
            pick("canvas",
                 projection.canvas ? fmt::format("{}x{}", projection.canvas->width, projection.canvas->height) : "auto",
                 canvases))
        projection.canvas = parseSize(canvases[*index]);
    const std::vector<std::string> fits{"contain", "cover", "stretch"};
    if (const auto index = pick("fit", fits[static_cast<std::size_t>(projection.fit)], fits))
        projection.fit = static_cast<Fit>(*index);
    if (const auto index = pick("rotate", std::to_string(projection.rotation), {"0", "90", "180", "270"}))
        projection.rotation = 90 * static_cast<int>(*index);
    label("flip");
    ImGui::Checkbox("sideways", &projection.flipX);
    ImGui::SameLine();
    ImGui::Checkbox("over", &projection.flipY);
    amount("gamma", projection.gamma, {0.5, 2.5});
    amount("black level", projection.blackLevel, {-0.2, 0.2}, "%.3f");
    amount("lag", venue.lagMilliseconds, {0, 250}, "%.0f ms");
    ui::help("How late the projector is. The beat runs early by as much.");
    ui::heading("Soft edges");
    std::size_t edge = 0;
    for (const char* name : {"left", "right", "top", "bottom"}) amount(name, projection.softEdges[edge++], {0, 0.5});
    ImGui::Spacing();
    ImGui::Checkbox("Flash limiter", &venue.flashLimiter);
    ui::help("At most three large flashes a second. It lowers a risk; it does not make a show medically safe.");
    ImGui::Checkbox("Lower the resolution when late", &venue.adaptiveResolution);
}

}  // namespace

void VenueTab::drawCorners(const View& view, Projection& projection) {
    // In the colours of the test card's corners.
    constexpr std::array kColors{IM_COL32(255, 70, 70, 255), IM_COL32(70, 230, 70, 255), IM_COL32(90, 120, 255, 255),
                                 IM_COL32(240, 230, 60, 255)};
    const float margin = em(1.5F);
    const ImVec2 start = ImGui::GetCursorScreenPos();
    const ImVec2 origin{start.x + margin, start.y + margin};
    const ImVec2 size = drawPreviewImage(view.status, origin, {ImGui::GetContentRegionAvail().x - 2 * margin, em(19)});
    const auto onScreen = [&](Point point) {
        return ImVec2(origin.x + static_cast<float>(point.x) * size.x, origin.y + static_cast<float>(point.y) * size.y);
    };

    std::array<Point, 4> moved = projection.corners;
    for (std::size_t at = 0; at < 4; ++at) {
        const ImVec2 centre = onScreen(projection.corners[at]);
        ImGui::SetCursorScreenPos({centre.x - em(1), centre.y - em(1)});
        ImGui::PushID(static_cast<int>(at));
        ImGui::InvisibleButton("corner", {em(2), em(2)});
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
    const auto pressed = [](ImGuiKey key) {
        return !ImGui::GetIO().WantTextInput && ImGui::IsKeyPressed(ImGui::GetKeyIndex(key))
                   ? (ImGui::GetIO().KeyShift ? 10.0 : 1.0)
                   : 0.0;
    };
    moved[corner_].x = std::clamp(
        moved[corner_].x + (pressed(ImGuiKey_RightArrow) - pressed(ImGuiKey_LeftArrow)) / view.status.outputSize.width,
        -2.0, 3.0);
    moved[corner_].y = std::clamp(
        moved[corner_].y + (pressed(ImGuiKey_DownArrow) - pressed(ImGuiKey_UpArrow)) / view.status.outputSize.height,
        -2.0, 3.0);
    if (isConvex(moved)) projection.corners = moved;
    ImGui::SetCursorScreenPos({start.x, origin.y + size.y + margin});
}

void VenueTab::draw(const View& view) {
    drawnAt_ = ImGui::GetFrameCount();
    Venue venue = view.desk.venue();
    if (!ImGui::BeginTable("venue", 2, ImGuiTableFlags_PadOuterX)) return;
    ImGui::TableSetupColumn("corners", ImGuiTableColumnFlags_WidthStretch);
    ImGui::TableSetupColumn("settings", ImGuiTableColumnFlags_WidthFixed, em(16));
    ImGui::TableNextColumn();
    if (ui::lamp("Test card", view.status.testCard, ui::kLive)) view.desk.request(Desk::Request::ToggleTestCard);
    ImGui::SameLine();
    if (ImGui::Button("Identify monitors")) view.desk.request(Desk::Request::Identify);
    ImGui::SameLine();
    if (ImGui::Button("Reset corners")) venue.projection.corners = Projection{}.corners;
    drawCorners(view, venue.projection);
    ui::wrapped(
        "Drag a corner. The arrow keys nudge the ringed one by a pixel, or with Shift by ten. Everything on this tab "
        "is saved as you go.");
    ImGui::TableNextColumn();
    drawOutputSettings(view, venue);
    ImGui::EndTable();
    if (venue != view.desk.venue()) view.desk.adjust(venue);
}

}  // namespace pvj
