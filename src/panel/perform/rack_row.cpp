#include "panel/perform/rack_row.hpp"

#include "panel/perform/menu_rows.hpp"
#include "panel/widgets/number_bar.hpp"
#include "panel/widgets/pad_row.hpp"

namespace pvj {
namespace {

using ui::em;

std::string rackAddress(const ShaderUse& effect, RackKey key) {
    return ShaderPlace::ofRack(effect.name).prefix + std::string(key.name());
}

double rackNumber(const ShowView& show, const ShaderUse& effect, RackKey key) {
    return show.showStore.number(show.showStore.resolve(rackAddress(effect, key)).value());
}

/// Its id among the edited deck's parameters. There is none while the cue holds a set with another rack.
std::optional<ParamId> rackIdInView(const ShowView& show, const ShaderUse& effect, RackKey key) {
    const std::optional<Target> target = show.store.resolve(rackAddress(effect, key));
    return target ? std::optional(target->id) : std::nullopt;
}

void drawRackInputs(const PanelFrame& frame, const ShaderUse& effect) {
    const std::optional<ParamId> mix = rackIdInView(frame.show, effect, "mix");
    if (!mix) return ui::wrapped("The cue holds another set. Choose LIVE for this effect's inputs and pads.");
    const Schema::IdRange ids = frame.show.schema().parametersUnder(ShaderPlace::ofRack(effect.name).prefix);
    frame.widgets.row(*mix);
    frame.widgets.shaderRows({.first = ids.first + kRackTable.size(), .end = ids.end});
    ImGui::Separator();
    const auto offerLearning = [&](const char* label, RackKey key) {
        frame.widgets.learnMenu(rackIdInView(frame.show, effect, key).value(), std::nullopt, label);
    };
    offerLearning("Learn a pad that holds it", "hold");
    offerLearning("Learn a pad that latches it", "latch");
    offerLearning("Learn a fader for its mix", "mix");
}

void drawRackMenu(const PanelFrame& frame, std::size_t index) {
    const std::vector<ShaderUse>& rack = frame.show.liveSet->rack;
    const ShaderUse& effect = rack[index];
    ui::text(effect.name);
    const auto problem = frame.show.shaderProblems.find(effect.file);
    if (problem != frame.show.shaderProblems.end()) ui::wrapped(problem->second, ui::kAlarm);
    drawRackInputs(frame, effect);
    ImGui::Separator();
    if (const std::optional<int> places = menu::move(index, rack.size()))
        frame.edit(MoveRackEffect{.name = effect.name, .places = *places});
    if (ui::menuItem("Remove")) frame.edit(RemoveRackEffect{effect.name});
}

void drawLatchAndAmount(const PanelFrame& frame, const ShaderUse& effect, ImVec2 size) {
    const auto decorate = [&](RackKey key) {
        ImGui::PushID(static_cast<int>(key.index));
        if (const std::optional<ParamId> id = rackIdInView(frame.show, effect, key)) frame.widgets.decorate(*id);
        ImGui::PopID();
    };
    const bool isLatched = rackNumber(frame.show, effect, "latch") != 0;
    const float gap = std::round(em(0.12F));
    const float latchWidth = std::floor(size.x / 2);
    ImGui::PushStyleVar(ImGuiStyleVar_FramePadding, {0, 0});
    ui::lamp("latch", isLatched, ui::kLive, {latchWidth, size.y});
    ImGui::PopStyleVar();
    if (ImGui::IsItemActivated())
        frame.engine.post(request::SetValue{.address = rackAddress(effect, "latch"), .value = isLatched ? 0.0 : 1.0});
    decorate("latch");

    ImGui::SameLine(0, gap);
    const std::string address = rackAddress(effect, "hold_mix");
    const NumberBar amount{.name = address,
                           .value = rackNumber(frame.show, effect, "hold_mix"),
                           .size = {size.x - latchWidth - gap, size.y}};
    const NumberBar::Drag drag = amount.draw();
    if (drag.hasBegun) frame.engine.post(request::Checkpoint{address});
    if (drag.hasMoved) frame.engine.post(request::SetValue{.address = address, .value = drag.value});
    decorate("hold_mix");
}

void drawAddToRackButton(const PanelFrame& frame, ImVec2 size) {
    ImGui::BeginDisabled(frame.show.liveSet->rack.size() >= kMaxEffects);
    if (ui::button("Add", size)) {
        frame.gallery.show(ShaderKind::Effect, [&engine = frame.engine](const std::string& file) {
            engine.post(request::Edit{AddRackEffect{file}});
        });
    }
    ui::name("add a rack effect");
    ui::help("Adds any effect to the rack");
    ImGui::EndDisabled();
}

}  // namespace

float RackRow::height() {
    return std::round(em(3.5F));
}

void RackRow::letGo(EngineClient& engine) {
    if (!held_.empty()) engine.post(request::SetValue{.address = std::exchange(held_, ""), .value = 0.0});
}

void RackRow::drawHoldButton(const PanelFrame& frame, const ShaderUse& effect, const Pad& pad) {
    const ShowView& show = frame.show;
    const bool isOn = rackNumber(show, effect, "hold") != 0 || rackNumber(show, effect, "latch") != 0;
    ImDrawList& draw = *ImGui::GetWindowDrawList();
    const float rounding = ImGui::GetStyle().FrameRounding;
    draw.AddRectFilled(pad.corner(), pad.end(), isOn ? ui::kLive : ImGui::GetColorU32(ImGuiCol_Button), rounding);
    // A fader may have the effect up although no button does.
    if (const auto mix = static_cast<float>(rackNumber(show, effect, "mix")); mix > 0 && !isOn)
        draw.AddRectFilled({pad.corner().x, pad.end().y - em(0.3F)},
                           {std::lerp(pad.corner().x, pad.end().x, std::max(mix, 0.05F)), pad.end().y}, ui::kLive);
    const ImVec2 menuCorner{pad.end().x - em(1), pad.corner().y};
    const ImU32 restingInk = show.shaderProblems.contains(effect.file) ? ui::kAlarm : 0;
    ui::centredText(effect.name, {pad.corner().x + em(0.3F), pad.corner().y}, {menuCorner.x, pad.end().y},
                    isOn ? IM_COL32_BLACK : restingInk);
    for (const RackKey key : {RackKey("hold"), RackKey("latch")}) {
        const std::optional<ParamId> id = rackIdInView(show, effect, key);
        if (id && frame.widgets.hasButtonFor(*id)) ui::dot({pad.corner().x + em(0.4F), pad.corner().y + em(0.4F)});
    }
    menuButtonOnPad("rack " + effect.name, menuCorner, pad.end());

    const std::string address = rackAddress(effect, "hold");
    pad.button(address);
    if (const std::optional<ParamId> id = rackIdInView(show, effect, "hold")) frame.mapping.offer(show, *id);
    ui::help("On for as long as you hold it");
    if (ImGui::IsItemActivated()) {
        letGo(frame.engine);
        held_ = address;
        frame.engine.post(request::SetValue{.address = address, .value = 1.0});
    }
    const bool isPointerInPanel = ImGui::IsMouseHoveringRect({0, 0}, ImGui::GetIO().DisplaySize, false);
    if (held_ == address && ImGui::IsItemActive() && isPointerInPanel) isStillHeld_ = true;
}

void RackRow::drawEffect(const PanelFrame& frame, std::size_t index, ImVec2 corner, ImVec2 size) {
    const ShaderUse& effect = frame.show.liveSet->rack[index];
    const float lowerHeight = std::round(em(1.3F));
    ImGui::PushID(static_cast<int>(index));
    drawHoldButton(frame, effect, Pad(corner, {size.x, size.y - lowerHeight - std::round(em(0.12F))}));
    ImGui::SetCursorScreenPos({corner.x, corner.y + size.y - lowerHeight});
    drawLatchAndAmount(frame, effect, {size.x, lowerHeight});
    ImGui::SetNextWindowSize({em(21), 0});
    if (ImGui::BeginPopup(Pad::kMenu)) {
        drawRackMenu(frame, index);
        ImGui::EndPopup();
    }
    ImGui::PopID();
}

void RackRow::drawEffects(const PanelFrame& frame, float width) {
    const std::size_t count = frame.show.liveSet->rack.size();
    const PadRow row("effects", count, width, {.low = em(4.6F), .high = em(10)});
    if (count == 0) ui::wrapped("The rack's effects work on the finished mix, and stay through every scene.");
    for (std::size_t index = 0; index < count; ++index) drawEffect(frame, index, row.cornerOf(index), row.padSize());
    row.finish();
}

void RackRow::draw(const PanelFrame& frame) {
    const ImVec2 addSize{em(2.7F), height()};
    isStillHeld_ = false;
    ui::rowTitle("Rack", height());
    drawEffects(frame, ImGui::GetContentRegionAvail().x - addSize.x - ImGui::GetStyle().ItemSpacing.x);
    ImGui::SameLine();
    drawAddToRackButton(frame, addSize);
    if (!isStillHeld_) letGo(frame.engine);
}

}  // namespace pvj
