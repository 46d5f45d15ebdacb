#include "panel/edit/edit_page.hpp"

#include "panel/edit/effect_chain.hpp"
#include "panel/edit/layer_inspector.hpp"
#include "panel/edit/macro_list.hpp"
#include "panel/edit/modulator_list.hpp"
#include "panel/edit/parameter_rows.hpp"
#include "panel/edit/parameter_search.hpp"
#include "panel/perform/scene_menu.hpp"

namespace pvj {
namespace {

using ui::em;

constexpr Schema::IdRange kGlobals{.first = 0, .end = kGlobalTable.size()};

/// Says what will become of a change, and offers to keep it.
void drawKeepingLine(const PanelFrame& frame) {
    const ShowView& show = frame.show;
    const std::optional<std::size_t> scene = indexNamed(show.set->scenes, show.edited().sceneOnShow);
    const std::string name = shownNameAmong(show.set->scenes, show.edited().sceneOnShow);
    ImGui::AlignTextToFramePadding();
    if (show.edited().keepsChanges) return ui::text(name + " keeps every change.", ui::kGood);
    if (!scene) return ui::text("\"Store a scene\" keeps this picture.", ui::kQuiet);
    if (ui::button("Keep changes")) frame.widgets.send(show.schema().sceneParameter(*scene, "store"), 1.0);
    ui::help("Stores the picture over the scene " + name + ". Otherwise that comes back as it was.");
    ImGui::SameLine();
    ui::text("in " + name, ui::kQuiet);
}

void drawWholePicture(const PanelFrame& frame) {
    std::vector<ParamId> main;
    for (const GlobalKey key :
         std::initializer_list<GlobalKey>{"/master/background", "/master/brightness", "/master/speed", "/master/bloom",
                                          "/master/trails", "/camera/fly"})
        main.push_back(key.index);
    ui::heading("The whole picture of this look");
    drawParameterRows(frame, main);
    main.insert(main.end(), {GlobalKey("/master/level").index, GlobalKey("/master/blackout").index,
                             GlobalKey("/master/freeze").index});
    for (const char* group : {"Master", "Atmosphere", "Camera"}) drawFoldedGroup(frame, group, kGlobals, main);
    drawEffectChain(frame, frame.show.look->parts.effects, "");
}

void drawSceneOnShow(const PanelFrame& frame) {
    const ShowView& show = frame.show;
    const std::optional<std::size_t> scene = indexNamed(show.set->scenes, show.edited().sceneOnShow);
    ui::heading("The scene that is on");
    if (scene) drawSceneSettings(frame, *scene);
    if (!scene) ui::wrapped("None is. Click one, or store this picture as one.");
    const Look* look = show.look->look();
    if (look == nullptr) return;
    ui::heading("Its look");
    bool keepsChanges = look->keepsChanges;
    if (ImGui::Checkbox("Keeps every change", &keepsChanges))
        frame.edit(SetLookKeeping{.name = look->name, .keepsChanges = keepsChanges});
    ui::name("keeps changes");
    ui::wrapped(
        "New layers, effects and motion then join the look, and it comes back as you left it. Switch this off to play "
        "with it freely.");
}

void drawTempo(const PanelFrame& frame) {
    for (const char* group : {"Autopilot", "Tempo"}) {
        ui::heading(group);
        ImGui::PushID(group);
        drawParameterRows(frame, rowsOfGroup(frame, group, kGlobals));
        ImGui::PopID();
    }
    ui::text("Beat: " + frame.show.devices.tempo, ui::kQuiet);
}

}  // namespace

void EditPage::drawInspector(const PanelFrame& frame) {
    const float searchWidth = std::min(ImGui::GetContentRegionAvail().x * 0.36F, em(14));
    TextFields::plain("search controls", search_, searchWidth, "Find a control");
    ImGui::SameLine();
    if (search_.empty()) {
        drawKeepingLine(frame);
    } else if (ui::button("Clear")) {
        search_.clear();
    }

    const bool searches = !trim(search_).empty();
    ImGui::PushID(searches ? -1 : static_cast<int>(subject_));
    ImGui::BeginChild("subject");
    const std::optional<std::size_t> layer = frame.selected();
    if (searches) {
        drawSearchResults(frame, search_);
    } else if (subject_ == Subject::Layer && layer) {
        drawLayerInspector(frame, *layer);
    } else if (subject_ == Subject::Macros) {
        drawMacroList(frame);
    } else if (subject_ == Subject::Motion) {
        drawModulatorList(frame);
    } else if (subject_ == Subject::Scene) {
        drawSceneOnShow(frame);
    } else {
        subject_ == Subject::Tempo ? drawTempo(frame) : drawWholePicture(frame);
    }
    ImGui::EndChild();
    ImGui::PopID();
}

void EditPage::draw(const PanelFrame& frame, ShowColumn& column) {
    // A layer that has just been added is selected, and the inspector turns to it.
    const bool isSameLook = std::exchange(look_, frame.show.look->parts.name) == frame.show.look->parts.name;
    if (std::exchange(layerCount_, frame.show.layers.size()) < frame.show.layers.size() && isSameLook)
        subject_ = Subject::Layer;

    const ImVec2 room = ImGui::GetContentRegionAvail();
    const float listWidth = em(11.5F);
    const float previewWidth = std::clamp((room.x - listWidth) * 0.47F, em(18), std::max(room.y, em(18)));
    column.draw(frame, std::floor(previewWidth), [&](const ScreenBox& picture) {
        if (handles_.draw(frame, picture)) subject_ = Subject::Layer;
    });

    const Subject before = subject_;
    ImGui::BeginChild("parts", {listWidth, 0});
    drawPartList(frame, subject_);
    ImGui::EndChild();
    if (subject_ != before) search_.clear();
    ImGui::SameLine(0, em(0.75F));
    ImGui::BeginChild("inspector");
    drawInspector(frame);
    ImGui::EndChild();
}

}  // namespace pvj
