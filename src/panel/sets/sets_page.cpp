#include "panel/sets/sets_page.hpp"

#include <fmt/format.h>
#include "formats/set/pack_layout.hpp"
#include "formats/set/set_file.hpp"
#include "panel/parts/previews.hpp"

namespace pvj {
namespace {

using ui::em;

void openAndPerform(const PanelFrame& frame, const Path& set) {
    frame.page = Page::Perform;
    if (set != frame.show.setPath) frame.unsaved.open(set, frame.show);
}

/// A wide button with a second, quiet line.
bool drawCard(const std::string& title, const std::string& note) {
    const ImVec2 corner = ImGui::GetCursorScreenPos();
    const float width = ImGui::GetContentRegionAvail().x;
    ImGui::PushID((title + note).c_str());
    const bool isClicked = ImGui::Button("", {width, em(2.8F)});
    ImGui::PopID();
    ui::name(title);
    ui::clippedText(title, {corner.x + em(0.6F), corner.y + em(0.35F)}, width - em(1.2F));
    ui::smallText(note, {corner.x + em(0.6F), corner.y + em(1.5F)}, width - em(1.2F), ui::kQuiet);
    return isClicked;
}

/// A folder's show goes by the folder, also once it has been saved.
std::string titleOfRecent(const Path& set) {
    if (set.filename() == kSetOfFolder) return printable(set.parent_path().filename().string());
    return printable(isSetFile(set) ? set.stem().string() : setTitle(set));
}

void drawUnsavedWork(const PanelFrame& frame) {
    const std::vector<Path>& drafts = frame.show.drafts;
    ui::heading("Unsaved work of earlier shows");
    if (drafts.empty()) return ui::wrapped("None. What is not saved when a show ends is kept, and offered here.");
    ImGui::BeginChild("drafts");
    for (auto draft = drafts.rbegin(); draft != drafts.rend(); ++draft) {
        // A draft is called after its time and its set.
        const std::string name = printable(draft->stem().string());
        if (drawCard(name.substr(name.find(' ') + 1), "Kept on " + wordsForTimestamp(name)))
            openAndPerform(frame, *draft);
    }
    ImGui::EndChild();
}

}  // namespace

void askForSet(const PanelFrame& frame, const std::string& title) {
    frame.files.show(FileDialog::Wanted::SetOrFolder, title, frame.show,
                     [&unsaved = frame.unsaved, &page = frame.page](const Path& set) {
                         if (page == Page::Sets) page = Page::Perform;
                         unsaved.openSoon(set);
                     });
}

void SetsPage::follow(const PanelFrame& frame) {
    if (packing_) packing_->poll();
    const ShowView& show = frame.show;
    const bool isOwn = !show.isDraft && !show.setFile->placeToSave.empty();
    if (std::exchange(notedSet_, show.setPath) != show.setPath && isOwn) recent_.note(normalPath(show.setPath));
}

void SetsPage::drawNewSet(const PanelFrame& frame) {
    ui::heading("A new set");
    const bool isEntered =
        TextFields::plain("name of new set", name_, ImGui::GetContentRegionAvail().x - em(6.5F), "Its name");
    ImGui::SameLine();
    const bool isClicked = ui::lamp("New set", true, ui::kAccent, {-1, 0});
    ImGui::Checkbox("With the ready-made looks", &hasShippedLooks_);
    ui::name("with looks");
    ui::wrapped("It starts without pictures, and is saved in " + shortPath(ownFolder()) + ".");
    if (!isEntered && !isClicked) return;
    frame.unsaved.replaceSet(request::NewSet{.name = name_, .hasShippedLooks = hasShippedLooks_}, frame.show);
    frame.page = Page::Perform;
    frame.media.setOpen(true);
}

void SetsPage::drawRecentSets(const PanelFrame& frame) const {
    const std::vector<Path> sets = recent_.paths();
    ui::heading("Recent sets");
    if (sets.empty()) return ui::wrapped("Those that you open or save will be listed here.");
    ImGui::BeginChild("recent");
    for (const Path& set : sets) {
        // A folder opens what was saved from its show, so the two would be the same card.
        if (std::ranges::count(sets, set / kSetOfFolder) > 0) continue;
        if (drawCard(titleOfRecent(set), printable(shortPath(set)))) openAndPerform(frame, set);
    }
    ImGui::EndChild();
}

void SetsPage::pack(const Path& set, const Path& place) {
    packFolder_ = freePath(place / fileNameFor(titleOfRecent(set) + " packed"));
    packing_.emplace(std::vector<std::string>{"pack", set, packFolder_});
}

void SetsPage::drawPacking(const PanelFrame& frame) {
    const ShowView& show = frame.show;
    const bool isPacking = packing_ && !packing_->hasSucceeded();
    ui::heading("For the spare laptop");
    ImGui::BeginDisabled(isPacking || show.edited().hasUnsavedWork);
    if (ui::button("Pack this set", {-1, 0})) {
        frame.files.show(FileDialog::Wanted::Folder, "Pack the set into a new folder here", show,
                         [this, set = show.setPath](const Path& place) { pack(set, place); });
    }
    ImGui::EndDisabled();
    ui::wrapped(
        show.edited().hasUnsavedWork
            ? "Press Save first, since a pack is made from the file."
            : "Copies it with its pictures, clips and bindings into a folder on a stick. The venue stays here.");
    const auto learned = std::ranges::count(show.bindings->listed, "", &ListedBinding::mapping);
    if (learned > 0)
        ui::wrapped(
            fmt::format("The bindings of this computer ({}) stay behind. The Devices page moves them into the set.",
                        learned),
            ui::kLive);

    if (!packing_) return;
    const std::string message = packing_->lastMessage();
    if (isPacking) return ui::wrapped("Packing\u2026", ui::kLive);
    if (packing_->hasSucceeded() == false) return ui::wrapped("Not packed: " + message, ui::kLive);
    ui::wrapped("Packed into " + printable(shortPath(packFolder_)), ui::kGood);
    ui::name("packed");
    if (!message.starts_with('[')) ui::wrapped(message, ui::kLive);
}

void SetsPage::draw(const PanelFrame& frame) {
    const float gap = em(1.5F);
    const float width = std::floor((ImGui::GetContentRegionAvail().x - 2 * gap) / 3);
    ImGui::BeginChild("start", {width, 0});
    drawNewSet(frame);
    ui::heading("Or play at once");
    if (drawCard("A folder of pictures", "Each subfolder becomes an act, with all the looks"))
        askForSet(frame, "Go into the folder of pictures");
    if (drawCard("Another set", "From a file, a stick or a pack")) askForSet(frame, "Open a set");
    if (drawCard("The demo", "With pictures of its own")) openAndPerform(frame, dataFolder() / "sets/demo.yaml");
    ImGui::Dummy({0, em(0.5F)});
    drawPacking(frame);
    ImGui::EndChild();

    ImGui::SameLine(0, gap);
    ImGui::BeginChild("sets", {width, 0});
    drawRecentSets(frame);
    ImGui::EndChild();

    ImGui::SameLine(0, gap);
    ImGui::BeginChild("work");
    drawLookPreview(frame, Side::Live, {ImGui::GetContentRegionAvail().x, std::round(width * 9 / 16)});
    drawUnsavedWork(frame);
    ImGui::EndChild();
}

}  // namespace pvj
