#include "panel/pages.hpp"

#include "panel/parts/previews.hpp"
#include "panel/tabs/tabs.hpp"
#include "picture/media_names.hpp"

namespace pvj {

using ui::em;

void Pages::drawTabs(const PanelFrame& frame) {
    constexpr std::array kNames{"Perform", "Layer",  "Pictures", "Effects", "Master",
                                "Motion",  "Macros", "Bindings", "Devices", "Venue"};
    for (std::size_t index = 0; index < kNames.size(); ++index) {
        const auto page = static_cast<Page>(index);
        ImGui::PushStyleColor(ImGuiCol_Button, page == page_ ? ImGui::GetColorU32(ImGuiCol_TabActive) : 0);
        if (ImGui::Button(kNames[index], {em(5), 0})) page_ = page;
        ImGui::PopStyleColor();
        ui::name(std::string("tab ") + kNames[index]);
        // A gap sets apart playing, building a look, and setting up.
        ImGui::SameLine(0, page == Page::Perform || page == Page::Macros ? em(1.5F) : em(0.1F));
    }
    ImGui::SetCursorPosX(std::max(ImGui::GetCursorPosX(), ImGui::GetWindowContentRegionMax().x - em(12.2F)));
    drawSideSwitch(frame);
}

void Pages::drawPage(const PanelFrame& frame, const std::vector<std::string>& warnings) {
    if (page_ == Page::Perform) return performPage_.draw(frame);
    performPage_.rest(frame.engine);
    ImGui::BeginChild("left", {std::clamp(ImGui::GetContentRegionAvail().x - em(51.5F), em(18), em(40)), 0});
    drawSideColumn(frame);
    ImGui::EndChild();
    ImGui::SameLine();
    ImGui::PushID(static_cast<int>(page_));
    ImGui::BeginChild("right");
    switch (page_) {
        case Page::Layer: drawLayerTab(frame); break;
        case Page::Pictures: drawPicturesTab(frame); break;
        case Page::Effects: drawEffectsTab(frame); break;
        case Page::Master: drawMasterTab(frame); break;
        case Page::Motion: drawMotionTab(frame); break;
        case Page::Macros: drawMacrosTab(frame); break;
        case Page::Bindings: drawBindingsTab(frame); break;
        case Page::Devices: drawDevicesTab(frame, warnings); break;
        default: venueTab_.draw(frame);
    }
    ImGui::EndChild();
    ImGui::PopID();
}

void Pages::draw(const PanelFrame& frame, const std::vector<std::string>& warnings) {
    drawTabs(frame);
    ImGui::Spacing();
    ImGui::BeginChild("page", {0, -ImGui::GetFrameHeightWithSpacing() - em(0.3F)});
    drawPage(frame, warnings);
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
    ImGui::Spacing();
}

void Pages::takeDrops(const PanelFrame& frame, const std::vector<Path>& dropped) const {
    std::vector<Path> files;
    for (const Path& path : dropped) {
        if (isSetFile(path)) return frame.unsaved.open(path, frame.show);
        if (page_ == Page::Pictures && frame.selected()) {
            frame.engine.post(request::AddPicturesOf{frame.show.look->parts.layers[*frame.selected()].name, path});
        } else if (isMediaFile(path)) {
            files.push_back(path);
        } else if (frame.show.layers.empty()) {
            // An act would have no layer to be seen in. This one's playlist is the set's first act.
            frame.engine.post(request::AddLayerOf{path});
        } else {
            frame.engine.post(request::AddActOf{path});
        }
    }
    if (!files.empty())
        frame.engine.post(
            request::AddLayerOf{.fileOrFolder = files.front(), .others = {files.begin() + 1, files.end()}});
}

}  // namespace pvj
