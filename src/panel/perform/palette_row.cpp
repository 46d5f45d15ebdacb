#include "panel/perform/palette_row.hpp"

#include "panel/files/media_uses.hpp"
#include "panel/parts/previews.hpp"
#include "panel/perform/menu_rows.hpp"
#include "panel/widgets/pad.hpp"
#include "panel/widgets/pad_row.hpp"
#include "show/palette/palettes.hpp"
#include "show/palette/ramp.hpp"

namespace pvj {
namespace {

using ui::em;

/// From the palette's shadows to its lights. The black end is left out, or every swatch would be half black.
void drawSwatch(const std::vector<Color>& colors, ImVec2 corner, ImVec2 end) {
    constexpr int kSteps = 8;
    const Ramp ramp(colors);
    const auto colorAt = [&](int step) { return ui::packed(ramp.swatchAt(static_cast<double>(step) / kSteps)); };
    const auto xAt = [&](int step) {
        return std::round(std::lerp(corner.x, end.x, static_cast<float>(step) / kSteps));
    };
    for (int step = 0; step < kSteps; ++step) {
        ImGui::GetWindowDrawList()->AddRectFilledMultiColor({xAt(step), corner.y}, {xAt(step + 1), end.y},
                                                            colorAt(step), colorAt(step + 1), colorAt(step + 1),
                                                            colorAt(step));
    }
}

/// The autopilot's harmony, if that is what the wall is fading to. Otherwise no colours.
std::vector<Color> harmonyOnShow(const ShowView& show) {
    const std::vector<PaletteShare>& shares = show.palette.shares;
    return !shares.empty() && shares.back().isHarmony ? shares.back().colors : std::vector<Color>{};
}

/// The colour picker's value while it is dragged lives with the menu, since each change is an edit of the set.
void editPaletteColor(PaletteDescription& palette, std::size_t index) {
    ImGui::PushID(static_cast<int>(index));
    if (index > 0) ImGui::SameLine();
    ImGuiStorage& storage = *ImGui::GetStateStorage();
    const ImGuiID key = ImGui::GetID("picked");
    if (ImGui::ColorButton("colour", ImGui::ColorConvertU32ToFloat4(ui::packed(palette.colors[index])),
                           ImGuiColorEditFlags_NoDragDrop, {em(2.2F), 0})) {
        storage.SetInt(key, static_cast<int>(ui::packed(palette.colors[index])));
        ImGui::OpenPopup("picker");
    }
    ui::name("palette colour " + std::to_string(index + 1));
    if (ImGui::BeginPopup("picker")) {
        const ImVec4 before = ImGui::ColorConvertU32ToFloat4(static_cast<ImU32>(storage.GetInt(key)));
        std::array<float, 3> picked{before.x, before.y, before.z};
        ImGui::ColorPicker3("##picker", picked.data(),
                            ImGuiColorEditFlags_NoSidePreview | ImGuiColorEditFlags_DisplayHex);
        storage.SetInt(key, static_cast<int>(ImGui::ColorConvertFloat4ToU32({picked[0], picked[1], picked[2], 1})));
        if (ImGui::IsItemDeactivatedAfterEdit()) palette.colors[index] = {picked[0], picked[1], picked[2], 1};
        ImGui::EndPopup();
    }
    ImGui::PopID();
}

void editOwnPalette(const PanelFrame& frame, const PaletteDescription& before) {
    if (const auto name = menu::text(frame, "name", "palette name", before.name))
        frame.edit(RenamePalette{.name = before.name, .newName = std::string(trim(*name))});
    PaletteDescription palette = before;
    std::vector<Color>& colors = palette.colors;
    ParameterWidgets::caption("colours");
    for (std::size_t index = 0; index < colors.size(); ++index) editPaletteColor(palette, index);
    if (ui::menuItem("One more colour", colors.size() < PaletteDescription::kMostColors))
        colors.insert(colors.end() - 1, mix(colors[colors.size() - 2], colors.back(), 0.5));
    if (ui::menuItem("One colour less", colors.size() > PaletteDescription::kFewestColors))
        colors.erase(colors.end() - 2);
    if (palette != before) frame.edit(PutPalette{palette});
    if (ui::menuItem("Remove")) frame.edit(RemovePalette{before.name});
}

void drawPaletteMenu(const PanelFrame& frame, const PaletteDescription& palette) {
    if (indexNamed(frame.show.liveSet->palettes, palette.name)) {
        editOwnPalette(frame, palette);
    } else {
        ui::text(palette.name);
    }
    if (ui::menuItem("Copy, to change it", !palette.colors.empty()))
        addAndChoosePalette(frame, palette.name, palette.colors);
    ActDescription act = actOrFirst(*frame.show.set, frame.show.edited().act);
    act.palette = palette.name;
    if (ui::menuItem("Give it to the act " + act.name, !act.name.empty()))
        frame.edit(SetAct{.name = act.name, .act = act});
    ImGui::Separator();
    frame.widgets.learnMenu(kCurrentPalette, palette.name);
}

void offerPaletteToMap(const PanelFrame& frame, const std::string& name) {
    if (!frame.mapping.isOn()) return;
    std::vector<BoundControl> controls;
    const auto [first, last] = frame.show.bindings->byParameter.equal_range(kCurrentPalette);
    for (auto bound = first; bound != last; ++bound) {
        if (bound->second.binding.value == Value(name)) controls.push_back(bound->second);
    }
    frame.mapping.offer(std::string(kGlobalTable[kCurrentPalette].name), name, std::move(controls));
}

// With no palette chosen, the first pad shows the autopilot's harmony.
void drawPalettePad(const PanelFrame& frame, const PaletteDescription& palette, const Pad& pad) {
    const std::vector<Color> colors = palette.colors.empty() ? harmonyOnShow(frame.show) : palette.colors;
    const bool isNone = palette.colors.empty();
    ImGui::GetWindowDrawList()->AddRectFilled(pad.corner(), pad.end(), ImGui::GetColorU32(ImGuiCol_FrameBg));
    if (!colors.empty())
        drawSwatch(colors, {pad.corner().x, isNone ? pad.end().y - em(0.4F) : pad.corner().y}, pad.end());
    if (isNone)
        ui::smallText(colors.empty() ? "none" : "auto", {pad.corner().x + em(0.25F), pad.corner().y + em(0.15F)},
                      pad.end().x - pad.corner().x - em(0.25F));
    if (frame.show.showStore.text(kCurrentPalette) == palette.name) {
        ui::frameInside({pad.corner().x + 2, pad.corner().y + 2}, {pad.end().x - 2, pad.end().y - 2}, IM_COL32_BLACK);
        ui::frameInside(pad.corner(), pad.end(), colorOf(Side::Live));
    }
    if (frame.widgets.hasButtonFor(kCurrentPalette, palette.name))
        ui::dot({pad.corner().x + em(0.45F), pad.corner().y + em(0.45F)});

    pad.button("palette " + palette.name);
    offerPaletteToMap(frame, palette.name);
    ui::help(isNone ? "The pictures' own colours, or the harmony that the autopilot takes from them"
                    : palette.name + ". Right-click for more.");
    if (ImGui::IsItemActivated()) frame.widgets.send(kCurrentPalette, palette.name);
    if (!ImGui::BeginPopup(Pad::kMenu)) return;
    drawPaletteMenu(frame, palette);
    ImGui::EndPopup();
}

void takeDropForPalette(const PanelFrame& frame) {
    const std::optional<ChosenFiles> files = frame.media.takeDrop("Make a palette of it");
    if (files && isMediaFile(files->front())) frame.palettes.makeFrom(SourceSpec::fromPath(files->front()));
}

void drawPalettePads(const PanelFrame& frame, float width) {
    const std::vector<PaletteDescription> palettes = palettesOf(*frame.show.liveSet);
    const PadRow row("palette pads", palettes.size(), width, {.low = em(2.2F), .high = em(5)});
    const ImVec2 size{row.padSize().x, ImGui::GetContentRegionAvail().y};
    for (std::size_t index = 0; index < palettes.size(); ++index) {
        ImGui::PushID(static_cast<int>(index));
        drawPalettePad(frame, palettes[index], Pad(row.cornerOf(index), size));
        ImGui::PopID();
    }
    row.follow(indexNamed(palettes, frame.show.showStore.text(kCurrentPalette)).value_or(0));
    row.finish();
    takeDropForPalette(frame);
}

void drawNewPaletteMenu(const PanelFrame& frame) {
    const ShowView& show = frame.show;
    const auto offer = [&frame](const char* label, const std::optional<SourceSpec>& picture) {
        if (ui::menuItem(label, picture && picture->kind == SourceKind::File) && picture)
            frame.palettes.makeFrom(*picture);
    };
    offer("From the logo", signsOfAct(*show.liveSet, show.live.act, show.logo).logo);
    offer("From the picture on show", show.live.pictureOfAct);
    if (ui::menuItem("From a file")) {
        askForOneFile(frame, "Choose a logo or a picture for a palette",
                      [&maker = frame.palettes](const Path& file) { maker.makeFrom(SourceSpec::fromPath(file)); });
    }
    const std::vector<Color> harmony = harmonyOnShow(show);
    if (ui::menuItem("From the autopilot's harmony", !harmony.empty())) addAndChoosePalette(frame, "harmony", harmony);
    ImGui::Separator();
    frame.widgets.slider(GlobalKey("/palette/mix").index, em(14), "amount ");
    frame.widgets.slider(GlobalKey("/palette/beats").index, em(14), "fades in beats ");
}

}  // namespace

float heightOfPaletteRow() {
    return std::round(em(1.55F));
}

void drawPaletteRow(const PanelFrame& frame) {
    const ImVec2 newSize{em(3.8F), heightOfPaletteRow()};
    ui::rowTitle("Palette", heightOfPaletteRow());
    drawPalettePads(frame, ImGui::GetContentRegionAvail().x - newSize.x - ImGui::GetStyle().ItemSpacing.x);
    ImGui::SameLine();
    if (ui::button("New", newSize)) ImGui::OpenPopup("new palette");
    ui::name("new palette");
    takeDropForPalette(frame);
    ui::help("Makes a palette from a logo or a picture. You can also drop one on this row.");
    if (!ImGui::BeginPopup("new palette")) return;
    drawNewPaletteMenu(frame);
    ImGui::EndPopup();
}

}  // namespace pvj
