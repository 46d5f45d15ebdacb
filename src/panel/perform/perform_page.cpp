#include "panel/perform/perform_page.hpp"

#include "panel/files/media_uses.hpp"
#include "panel/perform/act_row.hpp"
#include "panel/perform/deck_column.hpp"
#include "panel/perform/faders.hpp"
#include "panel/perform/palette_row.hpp"
#include "panel/perform/sound_box.hpp"
#include "panel/perform/title_pads.hpp"
#include "show/set/acts.hpp"

namespace pvj {
namespace {

using ui::em;

/// A part of the page that never scrolls as a whole.
void beginPagePart(const char* id, ImVec2 size) {
    ImGui::BeginChild(id, size, false, ImGuiWindowFlags_NoScrollbar | ImGuiWindowFlags_NoScrollWithMouse);
}

/// Leaves a little more room under a part than there is between two rows of one.
void endPagePartAbove() {
    ImGui::EndChild();
    ImGui::SetCursorPosY(ImGui::GetCursorPosY() + std::round(em(0.25F)));
}

}  // namespace

void PerformPage::drawGrids(const PanelFrame& frame) {
    beginPagePart("scenes", {0, std::floor((ImGui::GetContentRegionAvail().y - em(0.55F)) / 2)});
    scenes_.draw(frame);
    endPagePartAbove();
    beginPagePart("clips", {});
    clips_.draw(frame);
    ImGui::EndChild();
    const ActDescription act = actOrFirst(*frame.show.set, frame.show.edited().act);
    act.name.empty() || act.name == kActOfNewSet ? takeDropForNewAct(frame)
                                                 : takeDropForPlaylist(frame, act.playlist, act.name);
}

void PerformPage::drawRightColumn(const PanelFrame& frame) {
    const float line = ImGui::GetFrameHeightWithSpacing();
    beginPagePart("sound", {0, heightOfSoundBox()});
    drawSoundBox(frame);
    endPagePartAbove();
    const float layerLines = std::max(std::floor(ImGui::GetContentRegionAvail().y * 0.42F / line), 2.0F);
    beginPagePart("layers", {0, layerLines * line - ImGui::GetStyle().ItemSpacing.y});
    drawLayerFaders(frame);
    endPagePartAbove();
    beginPagePart("titles", {});
    drawTitlePads(frame);
    ImGui::EndChild();
    if (const auto files = frame.media.takeDrop("Make a title"))
        addTitlesOf(frame.engine, *files, chosenTitleStyle(frame.show));
}

void PerformPage::draw(const PanelFrame& frame) {
    const ImVec2 room = ImGui::GetContentRegionAvail();
    const float gap = std::round(em(0.75F));
    ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, {std::round(em(0.3F)), std::round(em(0.24F))});
    beginPagePart("decks", {std::floor(std::clamp(room.x * 0.29F, em(17), std::max(room.y * 0.75F, em(17)))), 0});
    drawDeckColumn(frame);
    ImGui::EndChild();

    ImGui::SameLine(0, gap);
    beginPagePart("pads", {});
    beginPagePart("acts", {0, heightOfActRow()});
    drawActRow(frame);
    endPagePartAbove();
    beginPagePart("palettes", {0, heightOfPaletteRow()});
    drawPaletteRow(frame);
    endPagePartAbove();
    const float middleHeight = std::max(ImGui::GetContentRegionAvail().y - RackRow::height() - em(0.55F), 1.0F);
    const float rightWidth = std::floor(std::clamp(room.x * 0.21F, em(15.5F), em(22)));
    beginPagePart("grids", {-rightWidth - gap / 2, middleHeight});
    drawGrids(frame);
    ImGui::EndChild();
    ImGui::SameLine(0, gap / 2);
    beginPagePart("right", {0, middleHeight});
    drawRightColumn(frame);
    endPagePartAbove();
    rack_.draw(frame);
    ImGui::EndChild();
    ImGui::PopStyleVar();
}

void PerformPage::rest(EngineClient& engine) {
    rack_.letGo(engine);
    clips_.rest(engine);
}

}  // namespace pvj
