#include "panel/perform/title_pads.hpp"

#include "panel/files/media_uses.hpp"
#include "panel/parts/previews.hpp"
#include "panel/perform/act_menu.hpp"
#include "panel/perform/logo_buttons.hpp"
#include "panel/perform/menu_rows.hpp"
#include "panel/perform/title_menu.hpp"
#include "panel/widgets/pad.hpp"
#include "panel/widgets/pad_grid.hpp"
#include "picture/media_names.hpp"

namespace pvj {
namespace {

using ui::em;

void addTitleOfWords(const PanelFrame& frame, const std::string& words) {
    TitleDescription title = newTitle(chosenTitleStyle(frame.show));
    title.text = words;
    frame.edit(AddTitle{title});
}

void drawNewTitleButton(const PanelFrame& frame) {
    if (ui::button("New")) ImGui::OpenPopup("new title");
    ui::name("new title");
    ui::help("Makes a pad of a name or a picture");
    if (!ImGui::BeginPopup("new title")) return;

    if (ImGui::IsWindowAppearing()) ImGui::SetKeyboardFocusHere();
    if (const auto words = frame.fields.text("words of new title", "", em(14), "Its words, then Enter")) {
        addTitleOfWords(frame, *words);
        ImGui::CloseCurrentPopup();
    }
    if (ui::menuItem("Or choose a picture")) {
        askForOneFile(frame, "Choose a picture for a title",
                      [&engine = frame.engine, style = chosenTitleStyle(frame.show)](const Path& file) {
                          addTitlesOf(engine, {file}, style);
                      });
    }
    ImGui::EndPopup();
}

void drawTitleButtons(const PanelFrame& frame) {
    const TitlePlayer::State& titles = frame.show.titles;
    ui::partTitle("Titles");
    drawNewTitleButton(frame);
    ImGui::SameLine();
    const bool canHide = titles.hasTitleToHide();
    frame.widgets.button(GlobalKey("/title/hide").index, "Hide", ui::kAlarm, {}, canHide);
    ImGui::SameLine();
    drawLogoButtons(frame);
}

void drawTypedTitle(const PanelFrame& frame) {
    const float styleWidth = em(3.1F);
    const float width = ImGui::GetContentRegionAvail().x - styleWidth - ImGui::GetStyle().ItemSpacing.x;
    const std::string& words = frame.show.showStore.text(GlobalKey("/title/text").index);
    if (const auto typed = frame.fields.text("title", words, width, "Type a name, then Enter"))
        frame.widgets.send(GlobalKey("/title/text").index, *typed);
    if (!words.empty()) {
        ui::frameInside(ImGui::GetItemRectMin(), ImGui::GetItemRectMax(),
                        frame.show.titles.waiting ? ui::kLive : colorOf(Side::Live));
    }
    ui::help("It goes on the wall, over whatever look is live");
    ImGui::SameLine();
    if (ui::button("Style", {styleWidth, 0})) ImGui::OpenPopup("title style");
    ui::help("The style of a typed name, and what every title waits for");
    if (!ImGui::BeginPopup("title style")) return;
    frame.widgets.choice(GlobalKey("/title/style").index, menu::controlWidth(), "style: ");
    frame.widgets.choice(GlobalKey("/title/quantize").index, menu::controlWidth(), "quantize: ");
    if (ui::menuItem("Keep the name as a pad", !words.empty())) addTitleOfWords(frame, words);
    ImGui::EndPopup();
}

void drawTitleState(const TitlePlayer::State& titles, const std::string& name, Pad& pad) {
    if (titles.waiting && titles.waiting->name == name) return pad.mark("waiting", ui::kLive);
    if (!titles.on || titles.on->title.name != name) return;
    if (titles.on->isToLeave || titles.on->left) return pad.mark("leaving", ui::kLive);
    pad.mark("live", colorOf(Side::Live));
}

void drawTitlePad(const PanelFrame& frame, std::size_t index, Pad pad) {
    const ShowView& show = frame.show;
    const TitleDescription& title = show.liveSet->titles[index];
    const std::string address = show.showStore.address({show.showStore.schema().titleParameter(index, "show")});
    // The edited deck lacks it while the cue holds another set.
    const std::optional<Target> inView = show.store.resolve(address);
    ImGui::PushID(static_cast<int>(index));
    pad.drawWholePicture(index < show.titleThumbnails.size() ? show.titleThumbnails[index].get() : nullptr);
    pad.drawCaption(title.name);
    if (inView && frame.widgets.hasButtonFor(inView->id)) pad.drawControlDot();
    pad.menuButton("title " + title.name);
    pad.button("title " + title.name);
    if (ImGui::IsItemActivated()) frame.engine.post(request::SetValue{address});
    if (inView) frame.mapping.offer(show, inView->id);
    ui::help(title.name);
    const std::optional<ChosenFiles> dropped = frame.media.takeDrop("Make it the picture of " + title.name);
    if (dropped && isMediaFile(dropped->front())) putPictureInTitle(frame.engine, title, dropped->front());
    if (frame.missing.has(title.image)) pad.mark("missing", ui::kAlarm);
    drawTitleState(show.titles, title.name, pad);
    if (ImGui::BeginPopup(Pad::kMenu)) {
        drawTitleMenu(frame, index, inView);
        ImGui::EndPopup();
    }
    ImGui::PopID();
}

void drawFirstTitles(const PanelFrame& frame) {
    ui::wrapped("\"New\" makes a pad that shows a name.");
    const std::vector<ActDescription>& acts = frame.show.liveSet->acts;
    if (acts.size() < 2 || !ui::button("One for each act")) return;
    for (ActDescription act : acts) {
        addTitleOfAct(frame, act);
        act.title = act.name;
        frame.edit(SetAct{.name = act.name, .act = act});
    }
}

}  // namespace

void drawTitlePads(const PanelFrame& frame) {
    drawTitleButtons(frame);
    drawTypedTitle(frame);
    const std::size_t count = frame.show.liveSet->titles.size();
    const PadGrid grid("title pads", count, {.fewestRows = 2, .narrowestEms = 4.8F});
    if (count == 0) drawFirstTitles(frame);
    for (std::size_t index = grid.first(); index < grid.end(); ++index) drawTitlePad(frame, index, grid.pad(index));
    grid.finish();
}

}  // namespace pvj
