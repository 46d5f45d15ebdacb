#include "panel/pages.hpp"

#include <fmt/format.h>
#include "panel/devices/devices_page.hpp"
#include "panel/files/media_uses.hpp"
#include "panel/parts/previews.hpp"
#include "picture/media_names.hpp"

namespace pvj {
namespace {

using ui::em;

bool hasRoomForBrowser(Page page) {
    return page == Page::Perform || page == Page::Edit || page == Page::Media;
}

bool showsBrowser(const PanelFrame& frame) {
    return frame.page == Page::Media || (hasRoomForBrowser(frame.page) && frame.media.isOpen());
}

void drawModeButtons(const PanelFrame& frame) {
    if (ui::lamp("Files", showsBrowser(frame), ui::kAccent, {em(4.2F), 0})) {
        frame.media.setOpen(!showsBrowser(frame));
        if (frame.page != Page::Edit) frame.page = Page::Perform;
    }
    ui::help("Your pictures and clips, beside the show");
    ImGui::SameLine();
    if (ui::lamp("Map", frame.mapping.isOn(), ui::kMapped, {em(4.2F), 0})) {
        frame.mapping.toggle();
        if (frame.mapping.isOn() && frame.page != Page::Edit) frame.page = Page::Perform;
    }
    ui::help("Shows what every control is bound to. Click one, move a knob, and go on to the next.");
    ImGui::SameLine(0, em(1.5F));
}

}  // namespace

void Pages::drawTabs(const PanelFrame& frame) {
    constexpr std::array kNames{"Sets", "Perform", "Edit", "Media", "Devices", "Venue", "Takes"};
    for (std::size_t index = 0; index < kNames.size(); ++index) {
        const auto page = static_cast<Page>(index);
        const std::optional<double> progress = page == Page::Takes ? takes_.progress() : std::nullopt;
        const std::string label =
            progress ? fmt::format("Takes {:.0f}%###Takes", 100 * *progress) : fmt::format("{0}###{0}", kNames[index]);
        ImGui::PushStyleColor(ImGuiCol_Button, page == frame.page ? ImGui::GetColorU32(ImGuiCol_TabActive) : 0);
        if (ImGui::Button(label.c_str(), {em(5.5F), 0})) frame.page = page;
        ImGui::PopStyleColor();
        ui::name(std::string("tab ") + kNames[index]);
        ImGui::SameLine(0, em(0.1F));
    }
    ImGui::SetCursorPosX(std::max(ImGui::GetCursorPosX(), ImGui::GetWindowContentRegionMax().x - em(27.3F)));
    remote_.draw(frame);
    ImGui::SameLine();
    drawModeButtons(frame);
    drawSideSwitch(frame);
}

void Pages::drawPage(const PanelFrame& frame, Page page, const std::vector<std::string>& warnings) {
    if (page != Page::Perform) perform_.rest(frame.engine);
    ImGui::PushID(static_cast<int>(page));
    switch (page) {
        case Page::Sets: sets_.draw(frame); break;
        case Page::Perform: perform_.draw(frame); break;
        case Page::Edit: edit_.draw(frame, showColumn_); break;
        case Page::Media: media_.draw(frame, showColumn_); break;
        case Page::Devices: drawDevicesPage(frame, warnings); break;
        case Page::Takes: takes_.draw(frame); break;
        case Page::Venue:
            showColumn_.draw(frame, std::floor(std::clamp(ImGui::GetContentRegionAvail().x - em(52), em(18), em(30))));
            ImGui::BeginChild("venue");
            venue_.draw(frame);
            ImGui::EndChild();
    }
    ImGui::PopID();
}

void Pages::draw(const PanelFrame& frame, const std::vector<std::string>& warnings) {
    drawTabs(frame);
    sets_.follow(frame);
    takes_.follow(frame);
    ImGui::Spacing();

    const float height = -ImGui::GetFrameHeightWithSpacing() - em(0.3F);
    const bool hasBrowser = showsBrowser(frame);
    const float browserWidth = std::floor(std::clamp(ImGui::GetContentRegionAvail().x * 0.24F, em(17.5F), em(26)));
    const float gap = std::round(em(0.9F));
    ImGui::BeginChild("page", {hasBrowser ? -browserWidth - gap : 0, height});
    drawPage(frame, frame.page, warnings);
    ImGui::EndChild();
    if (frame.show.cue) {
        const float margin = em(0.33F);
        const ImVec2 low{ImGui::GetItemRectMin().x - margin, ImGui::GetItemRectMin().y - margin};
        const ImVec2 high{ImGui::GetItemRectMax().x + margin, ImGui::GetItemRectMax().y + margin};
        ImDrawList& draw = *ImGui::GetWindowDrawList();
        draw.PushClipRectFullScreen();
        draw.AddRect(low, high, colorOf(frame.show.side), em(0.3F), 0, 2);
        draw.PopClipRect();
    }
    if (hasBrowser) {
        ImGui::SameLine(0, gap);
        const ImVec2 top{ImGui::GetCursorScreenPos().x - gap / 2, ImGui::GetCursorScreenPos().y};
        if (!frame.show.cue)
            ImGui::GetWindowDrawList()->AddLine(top, {top.x, ImGui::GetItemRectMax().y},
                                                ImGui::GetColorU32(ImGuiCol_Button));
        ImGui::BeginChild("browser", {0, height});
        frame.media.draw(frame);
        ImGui::EndChild();
    }
    ImGui::Spacing();
}

void Pages::takeDrops(const PanelFrame& frame, const std::vector<Path>& dropped) const {
    if (dropped.empty()) return;
    if (const auto set = std::ranges::find_if(dropped, isSetFile); set != dropped.end())
        return frame.unsaved.open(*set, frame.show);
    if (frame.page == Page::Media && !media_.playlist().empty()) {
        frame.engine.post(request::AddToPlaylistOf{.playlist = media_.playlist(), .filesOrFolders = dropped});
        return;
    }
    ChosenFiles files;
    for (const Path& path : dropped) {
        if (isMediaFile(path)) {
            files.push_back(path);
        } else if (frame.show.layers.empty()) {
            // An act would have no layer to be seen in. This one's playlist is the set's first act.
            addLayerOf(frame.engine, {path});
        } else {
            addActsOf(frame.engine, {path});
        }
    }
    if (!files.empty()) addLayerOf(frame.engine, files);
}

}  // namespace pvj
