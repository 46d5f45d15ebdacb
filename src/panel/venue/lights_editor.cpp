#include "panel/venue/lights_editor.hpp"

#include <fmt/core.h>

#include "base/named.hpp"
#include "panel/venue/light_rows.hpp"
#include "venue/light_addresses.hpp"

namespace pvj {
namespace {

using ui::em;

const LightState* stateOf(const PanelFrame& frame, const StageLight& light) {
    const std::optional<std::size_t> index = indexNamed(*frame.show.lights, light.name);
    return index ? &(*frame.show.lights)[*index] : nullptr;
}

/// A strip's two ends, or a wash's top left and bottom right.
std::array<Point, 2> endsOf(const StageLight& light) {
    if (const LightLine* line = light.line()) return {line->from, line->to};
    const Crop& area = std::get<Crop>(light.place);
    return {area.onCanvas({0, 0}), area.onCanvas({1, 1})};
}

void putEnds(StageLight& light, std::array<Point, 2> ends) {
    constexpr double kLeastSide = 0.005;
    for (Point& end : ends) end = storable({saturate(end.x), saturate(end.y)});
    if (auto* line = std::get_if<LightLine>(&light.place)) {
        line->from = ends[0];
        line->to = ends[1];
    } else if (ends[1].x - ends[0].x >= kLeastSide && ends[1].y - ends[0].y >= kLeastSide) {
        light.place = boundsOf(ends);
    }
}

/// Whether a click there takes the light. `reach` is a share of the picture's width.
bool isOnLight(const StageLight& light, Point place, double reach, double aspect) {
    const auto [from, to] = endsOf(light);
    if (light.line() == nullptr) return Range{from.x, to.x}.contains(place.x) && Range{from.y, to.y}.contains(place.y);
    const Point side{to.x - from.x, (to.y - from.y) / aspect}, offset{place.x - from.x, (place.y - from.y) / aspect};
    const double along =
        saturate((offset.x * side.x + offset.y * side.y) / std::max(side.x * side.x + side.y * side.y, 1e-12));
    return std::hypot(offset.x - along * side.x, offset.y - along * side.y) < reach;
}

/// Calls `draw` with the start and the end of each piece as shares, and with its colour. A long strip has fewer pieces.
template <typename Draw>
void forEachPiece(const LightState* state, const Draw& draw) {
    constexpr std::size_t kMostPieces = 64;
    if (state == nullptr) return;
    const std::size_t pieces = std::min(state->colors.size(), kMostPieces);
    const auto shareAt = [pieces](std::size_t piece) { return static_cast<float>(piece) / static_cast<float>(pieces); };
    for (std::size_t piece = 0; piece < pieces; ++piece)
        draw(shareAt(piece), shareAt(piece + 1), ui::packed(state->colors[piece * state->colors.size() / pieces]));
}

void drawLightOnPicture(const PictureBox& box, const StageLight& light, const LightState* state, bool isChosen) {
    ImDrawList& draw = *ImGui::GetWindowDrawList();
    const ImU32 color = isChosen ? ui::kLive : ui::kAccent;
    const ImVec2 from = box.onScreen(endsOf(light)[0]), to = box.onScreen(endsOf(light)[1]);
    if (light.line() != nullptr) {
        const auto along = [&](float share) {
            return ImVec2{std::lerp(from.x, to.x, share), std::lerp(from.y, to.y, share)};
        };
        draw.AddLine(from, to, color, em(0.75F));
        forEachPiece(
            state, [&](float start, float end, ImU32 lit) { draw.AddLine(along(start), along(end), lit, em(0.55F)); });
        ui::smallBadge(light.name, {from.x + em(0.6F), from.y - em(1.6F)}, color);
        return;
    }
    draw.AddRect(from, to, color, 0, 0, em(isChosen ? 0.14F : 0.08F));
    ui::smallBadge(light.name, {from.x + em(0.6F), from.y - em(1.3F)}, color);
    const ImVec2 middle{(from.x + to.x) / 2, (from.y + to.y) / 2};
    const float radius = std::clamp(std::min(to.x - from.x, to.y - from.y) / 4, em(0.2F), em(0.9F));
    draw.AddCircleFilled(middle, radius + em(0.1F), color);
    forEachPiece(state, [&](float, float, ImU32 lit) { draw.AddCircleFilled(middle, radius, lit); });
}

void drawSwatch(const StageLight& light, const LightState* state) {
    const ImVec2 corner = ImGui::GetCursorScreenPos();
    const ImVec2 size{ImGui::GetContentRegionAvail().x, ImGui::GetFrameHeight()};
    ImGui::Dummy(size);
    ui::name("colour of " + light.name);
    forEachPiece(state, [&](float start, float end, ImU32 lit) {
        ImGui::GetWindowDrawList()->AddRectFilled({corner.x + start * size.x, corner.y},
                                                  {corner.x + end * size.x, corner.y + size.y}, lit);
    });
}

/// Empty if the venue can be played as it is.

}  // namespace

void LightsEditor::drawButtons(const PanelFrame& frame, Venue& venue) {
    ImGui::BeginDisabled(venue.lights.size() == StageLight::kMost);
    for (const bool isStrip : {false, true}) {
        if (ui::button(isStrip ? "Add a strip" : "Add a wash")) {
            chosen_ = venue.lights.size();
            venue.lights.push_back(nextLight(venue.lights, venue.desk, isStrip));
        }
        ui::help(isStrip ? "A row of pixels, which show what lies along a line"
                         : "One lamp, which shows the strong colour of an area");
        ImGui::SameLine();
    }
    ImGui::EndDisabled();
    ImGui::BeginDisabled(venue.lights.empty());
    if (ui::button("Remove the light")) venue.lights.erase(venue.lights.begin() + static_cast<std::ptrdiff_t>(chosen_));
    ImGui::EndDisabled();
    frame.widgets.row(GlobalKey("/master/lights").index);
}

void LightsEditor::dragWholeLight(const PictureBox& box, std::vector<StageLight>& lights) {
    box.background();
    const Point pointer = box.pointer();
    if (ImGui::IsItemActivated()) {
        // A strip is thin, and so wins over the washes under it. Otherwise the chosen light does.
        const auto claimOf = [&](std::size_t index) {
            if (!isOnLight(lights[index], pointer, box.shareOf(em(0.6F)), box.aspect())) return 0;
            return 1 + (lights[index].line() != nullptr ? 2 : 0) + (index == chosen_ ? 1 : 0);
        };
        std::size_t taken = chosen_;
        for (std::size_t index = 0; index < lights.size(); ++index) {
            if (claimOf(index) > 0 && claimOf(index) >= claimOf(taken)) taken = index;
        }
        const Point start = endsOf(lights[taken])[0];
        grip_ = claimOf(taken) > 0 ? std::optional(Point{pointer.x - start.x, pointer.y - start.y}) : std::nullopt;
        chosen_ = taken;
    }
    if (!grip_ || !PictureBox::isDragged()) return;
    const std::array<Point, 2> ends = endsOf(lights[chosen_]);
    const Crop bounds = boundsOf(ends);
    const Point step{Range{-bounds.left, 1 - bounds.right()}.clamp(pointer.x - grip_->x - ends[0].x),
                     Range{-bounds.top, 1 - bounds.bottom()}.clamp(pointer.y - grip_->y - ends[0].y)};
    putEnds(lights[chosen_], {{{ends[0].x + step.x, ends[0].y + step.y}, {ends[1].x + step.x, ends[1].y + step.y}}});
}

void LightsEditor::drawPlaces(const PanelFrame& frame, std::vector<StageLight>& lights) {
    const float height = std::max(ImGui::GetContentRegionAvail().y - em(9), em(10));
    const PictureBox box(frame.show.preview, frame.show.canvas.aspect(), height);
    if (lights.empty()) return;
    for (std::size_t index = 0; index < lights.size(); ++index) {
        if (index != chosen_) drawLightOnPicture(box, lights[index], stateOf(frame, lights[index]), false);
    }
    StageLight& light = lights[chosen_];
    drawLightOnPicture(box, light, stateOf(frame, light), true);
    std::array<Point, 2> ends = endsOf(light);
    box.nameArea("light", boundsOf(ends));
    for (std::size_t end = 0; end < ends.size(); ++end) {
        ImGui::GetWindowDrawList()->AddCircleFilled(box.onScreen(ends[end]), em(0.45F),
                                                    end == 0 ? IM_COL32_WHITE : ui::kLive);
        box.handle(end == 0 ? "light start" : "light end", ends[end], em(0.7F));
        if (!PictureBox::isDragged()) continue;
        // A strip that is nearly level or upright becomes so.
        const Point other = ends[1 - end], pointer = box.pointer();
        const double reach = light.line() != nullptr && !ImGui::GetIO().KeyCtrl ? box.shareOf(em(0.4F)) : 0;
        ends[end] = {std::abs(pointer.x - other.x) < reach ? other.x : pointer.x,
                     std::abs(pointer.y - other.y) < reach * box.aspect() ? other.y : pointer.y};
        putEnds(light, ends);
    }
    dragWholeLight(box, lights);
}

void LightsEditor::drawList(const PanelFrame& frame, std::vector<StageLight>& lights) {
    if (lights.empty())
        return ui::wrapped(
            "Washes and pixel strips take their colours from the picture, over Art-Net or sACN. Add one, "
            "place it, and give it its address. Nothing is sent until you press its Send.");
    if (!ImGui::BeginTable("lights", 5, ImGuiTableFlags_ScrollY)) return;
    for (const float width : {7.0F, 4.0F, 3.6F, 3.6F})
        ImGui::TableSetupColumn("", ImGuiTableColumnFlags_WidthFixed, em(width));
    ImGui::TableSetupColumn("", ImGuiTableColumnFlags_WidthStretch);
    for (std::size_t index = 0; index < lights.size(); ++index) {
        StageLight& light = lights[index];
        const LightState* state = stateOf(frame, light);
        ImGui::PushID(static_cast<int>(index));
        ImGui::TableNextColumn();
        if (ui::lamp(ui::drawable(light.name).c_str(), index == chosen_, ui::kLive, {-1, 0})) chosen_ = index;
        ImGui::TableNextColumn();
        drawSwatch(light, state);
        ImGui::TableNextColumn();
        if (ui::lamp("Send", light.sends, ui::kCalmGood, {-1, 0})) light.sends = !light.sends;
        ui::name("send " + light.name);
        ImGui::TableNextColumn();
        ImGui::BeginDisabled(!light.sends);
        if (ui::button("Find", {-1, 0})) frame.engine.post(request::FlashLight{light.name});
        ImGui::EndDisabled();
        ui::name("find " + light.name);
        ui::help("It blinks white for three seconds");
        ImGui::TableNextColumn();
        const ImVec2 corner = ImGui::GetCursorScreenPos();
        const float width = ImGui::GetContentRegionAvail().x;
        const bool fails = light.sends && state != nullptr && !state->isSent;
        ui::smallText(addressText(light), {corner.x, corner.y - em(0.1F)}, width);
        if (state != nullptr)
            ui::smallText(state->route, {corner.x, corner.y + em(0.75F)}, width, fails ? ui::kLive : ui::kQuiet);
        ImGui::PopID();
    }
    ImGui::EndTable();
}

void LightsEditor::draw(const PanelFrame& frame) {
    Venue venue = frame.show.venue;
    const auto keepChosenInList = [&] {
        chosen_ = std::min(chosen_, std::max<std::size_t>(venue.lights.size(), 1) - 1);
    };
    keepChosenInList();
    if (!ImGui::BeginTable("lights and desk", 2, ImGuiTableFlags_PadOuterX)) return;
    ImGui::TableSetupColumn("places", ImGuiTableColumnFlags_WidthStretch);
    ImGui::TableSetupColumn("settings", ImGuiTableColumnFlags_WidthFixed, em(15));
    ImGui::TableNextColumn();
    drawButtons(frame, venue);
    keepChosenInList();
    drawPlaces(frame, venue.lights);
    if (!problem_.empty()) ui::wrapped("Not changed: " + printable(problem_) + ".", ui::kLive);
    if (!problem_.empty()) ui::name("refusal");
    drawList(frame, venue.lights);

    ImGui::TableNextColumn();
    if (!venue.lights.empty())
        drawLightRows(frame, venue.lights, chosen_, stateOf(frame, venue.lights[chosen_]), problem_);
    drawDeskRows(frame, venue);
    ImGui::EndTable();
    if (venue == frame.show.venue) return;
    problem_ = newProblemOfLights(frame.show.venue, venue);
    if (problem_.empty()) frame.adjustVenue(venue);
}

}  // namespace pvj
