#include "panel/files/media_browser.hpp"

#include <fmt/format.h>
#include "panel/files/media_uses.hpp"
#include "panel/panel_frame.hpp"
#include "panel/widgets/pad_grid.hpp"
#include "picture/media_names.hpp"

namespace pvj {
namespace {

using ui::em;

constexpr const char* kDraggedFiles = "files";

/// A tab on top tells a folder from a picture.
void drawFolderFace(const PanelFrame& frame, const FolderReader::Entry& entry, const Pad& pad) {
    constexpr ImU32 kFolderColor = IM_COL32(52, 88, 138, 255);
    const float rim = std::round(em(0.25F));
    const ImVec2 body{pad.corner().x, pad.corner().y + em(0.45F)};
    ImDrawList& draw = *ImGui::GetWindowDrawList();
    draw.AddRectFilled(pad.corner(), {pad.corner().x + pad.pictureSize().x * 0.4F, body.y + rim}, kFolderColor, rim);
    draw.AddRectFilled(body, pad.pictureEnd(), kFolderColor, rim, ImDrawFlags_RoundCornersTop);
    if (entry.mediaCount == 0) return;
    const ImVec2 inside{body.x + rim, body.y + rim};
    frame.thumbnails.draw(SourceSpec::fromPath(entry.firstPicture), inside,
                          {pad.end().x - rim - inside.x, pad.pictureEnd().y - rim - inside.y});
    pad.drawFootnote(fmt::format("{} {}", entry.mediaCount, entry.mediaCount == 1 ? "file" : "files"));
}

std::string wordsForFiles(const MediaBrowser::Files& files) {
    return files.size() == 1 ? printable(files.front().filename().string()) : fmt::format("{} chosen", files.size());
}

}  // namespace

void MediaBrowser::setOpen(bool isOpen) {
    isOpen_ = isOpen;
    question_.reset();
}

void MediaBrowser::ask(Question question) {
    wasOpenedByQuestion_ = !isOpen_ || (question_ && wasOpenedByQuestion_);
    isOpen_ = true;
    question_ = std::move(question);
    marked_.clear();
}

void MediaBrowser::enter(const Path& place) {
    if (place != reader_.folder()) search_.clear();
    marked_.clear();
    reader_.enter(place,
                  {.takesFile = isMediaFile, .search = std::string(trim(search_)), .flattens = showsSubfolders_});
}

MediaBrowser::Files MediaBrowser::chosen() const {
    Files files;
    for (const FolderReader::Entry& entry :
         marked_.empty() ? std::span<const FolderReader::Entry>() : reader_.entries()) {
        if (marked_.contains(entry.path)) files.push_back(entry.path);
    }
    return files.empty() ? Files{reader_.folder()} : files;
}

void MediaBrowser::answer(const Files& files) {
    if (!question_) return;
    const Question question = *std::exchange(question_, std::nullopt);
    if (wasOpenedByQuestion_) isOpen_ = false;
    marked_.clear();
    places_.noteUse(reader_.folder());
    files.empty() ? question.otherAnswer() : question.answer(files);
}

void MediaBrowser::drawQuestion() {
    if (!question_) return;
    const float closeWidth = em(4.2F);
    const float right = ImGui::GetContentRegionAvail().x - closeWidth;
    ImGui::AlignTextToFramePadding();
    ImGui::PushTextWrapPos(right - em(0.3F));
    ui::text(question_->words, ui::kLive);
    ImGui::PopTextWrapPos();
    const std::string other = question_->otherLabel;
    ImGui::SameLine(right);
    if (ui::button("Cancel", {closeWidth, 0})) setOpen(!wasOpenedByQuestion_);
    if (!other.empty() && ui::lamp(other.c_str(), true, ui::kAccent, {-1, 0})) answer({});
}

void MediaBrowser::drawSearch() {
    const std::string before = search_;
    TextFields::plain("search files", search_, ImGui::GetContentRegionAvail().x - em(6.3F), "Search");
    ui::help("Finds names in this folder and in all below it");
    ImGui::SameLine();
    const bool isSwitched = ui::lamp("Subfolders", showsSubfolders_, ui::kAccent, {-1, 0});
    ui::help("Shows the files of all subfolders together");
    if (isSwitched) showsSubfolders_ = !showsSubfolders_;
    if (isSwitched || search_ != before) enter(reader_.folder());
}

void MediaBrowser::click(std::size_t index) {
    const std::vector<FolderReader::Entry>& entries = reader_.entries();
    const FolderReader::Entry entry = entries[index];
    const ImGuiIO& io = ImGui::GetIO();
    const bool wantsOneFile = question_ && question_->wantsOneFile;
    if (entry.isFolder && (wantsOneFile || (!io.KeyCtrl && !io.KeyShift))) return enter(entry.path);
    if (wantsOneFile) return answer({entry.path});

    if (io.KeyShift && !marked_.empty()) {
        const std::size_t last = std::min(std::max(index, lastClicked_), entries.size() - 1);
        for (std::size_t at = std::min(index, lastClicked_); at <= last; ++at) marked_.insert(entries[at].path);
        return;
    }
    const bool isUnmarked = marked_.contains(entry.path) && (io.KeyCtrl || marked_.size() == 1);
    if (!io.KeyCtrl) marked_.clear();
    marked_.insert(entry.path);
    if (isUnmarked) marked_.erase(entry.path);
    lastClicked_ = index;
}

void MediaBrowser::drawEntry(const PanelFrame& frame, std::size_t index, Pad pad) {
    const FolderReader::Entry& entry = reader_.entries()[index];
    const std::string name = printable(entry.path.filename().string());
    if (entry.isFolder) {
        drawFolderFace(frame, entry, pad);
    } else {
        const SourceSpec source = SourceSpec::fromPath(entry.path);
        frame.thumbnails.draw(source, pad.corner(), pad.pictureSize());
        pad.drawFootnote(frame.thumbnails.badge(source));
    }
    pad.drawCaption(name);

    ImGui::PushID(entry.path.c_str());
    ImGui::SetCursorScreenPos(pad.corner());
    const bool isClicked = ImGui::InvisibleButton("file", {pad.end().x - pad.corner().x, pad.end().y - pad.corner().y});
    ui::name("file " + name);
    if (ImGui::IsItemHovered()) ui::frameInside(pad.corner(), pad.end(), ui::kAccent);
    ui::help(printable(entry.path.lexically_relative(reader_.folder()).string()));
    if (ImGui::BeginDragDropSource()) {
        dragged_ = marked_.contains(entry.path) ? chosen() : Files{entry.path};
        ImGui::SetDragDropPayload(kDraggedFiles, nullptr, 0);
        // ImGui lets this tip show through, which makes it hard to read over the pads.
        ImGui::GetWindowDrawList()->PushClipRectFullScreen();
        const ImVec2 corner = ImGui::GetWindowPos();
        ImGui::GetWindowDrawList()->AddRectFilled(
            corner, {corner.x + ImGui::GetWindowWidth(), corner.y + ImGui::GetWindowHeight()},
            ImGui::GetColorU32(ImGuiCol_PopupBg));
        ImGui::GetWindowDrawList()->PopClipRect();
        ui::text(wordsForFiles(dragged_));
        const std::string effect = std::exchange(dropEffect_, "");
        ui::text(effect.empty() ? "Drop it on an act, a layer or the titles" : effect,
                 effect.empty() ? ui::kQuiet : ui::kLive);
        ImGui::EndDragDropSource();
    }
    ImGui::PopID();
    if (marked_.contains(entry.path)) pad.mark("chosen", ui::kAccent);
    if (isClicked && !ui::wasDragged()) click(index);
}

void MediaBrowser::drawLiveSources(const PanelFrame& frame) {
    if (ui::button("Camera")) {
        liveSources_.set({});
        finder_.postLatest("", [this] { liveSources_.set(provider_.liveSources()); });
        ImGui::OpenPopup("live video");
    }
    ui::name("Live video");
    ui::help("A camera, or another program's video");
    if (!ImGui::BeginPopup("live video")) return;
    const std::vector<LiveSource> sources = liveSources_.get();
    if (sources.empty()) ui::text("No program or camera offers video through PipeWire.", ui::kQuiet);
    for (const LiveSource& source : sources) {
        if (!ui::menuItem(printable(source.item), true, ui::drawable(printable(source.description)).c_str())) continue;
        question_ ? answer({source.item}) : addLayerOf(frame.engine, {source.item});
    }
    ImGui::EndPopup();
}

void MediaBrowser::drawFoot(const PanelFrame& frame) {
    if (question_ && question_->wantsOneFile) {
        ImGui::AlignTextToFramePadding();
        return ui::text("Click a file.", ui::kQuiet);
    }
    drawLiveSources(frame);
    ImGui::SameLine();
    if (reader_.folder().empty()) return;
    const std::string what = marked_.empty()       ? "this folder"
                             : marked_.size() == 1 ? "this one"
                                                   : fmt::format("these {}", marked_.size());
    if (question_) {
        if (ui::lamp(("Use " + what).c_str(), true, ui::kAccent, {-1, 0})) answer(chosen());
        return;
    }
    if (ui::lamp(("Add " + what + " to\u2026###add").c_str(), true, ui::kAccent, {-1, 0})) ImGui::OpenPopup("uses");
    ui::name("add chosen files");
    if (!ImGui::BeginPopup("uses")) return;
    if (drawUsesMenu(frame, chosen())) {
        places_.noteUse(reader_.folder());
        marked_.clear();
    }
    ImGui::EndPopup();
}

void MediaBrowser::draw(const PanelFrame& frame) {
    if (!std::exchange(hasStarted_, true)) enter(places_.firstFor(frame.show));
    reader_.update();
    drawQuestion();
    if (const std::optional<Path> place = reader_.drawBar(frame.show, places_, frame.fields)) enter(*place);
    drawSearch();
    if (!reader_.problem().empty()) ui::wrapped(printable(reader_.problem()), ui::kLive);

    ImGui::BeginChild("entries", {0, -ImGui::GetFrameHeightWithSpacing() - ImGui::GetTextLineHeightWithSpacing()});
    const PadGrid grid("files in " + reader_.folder().string(), reader_.entries().size(), {.narrowestEms = 5.4F});
    if (reader_.entries().empty() && reader_.isCurrent())
        ui::wrapped(search_.empty() ? "No pictures or clips here." : "No name has that in it.");
    for (std::size_t index = grid.first(); index < grid.end(); ++index) drawEntry(frame, index, grid.pad(index));
    grid.finish();
    ImGui::EndChild();

    ui::smallText("Drag files or folders. Ctrl and Shift choose more.", ImGui::GetCursorScreenPos(),
                  ImGui::GetContentRegionAvail().x, ui::kQuiet);
    ImGui::Dummy({0, ImGui::GetTextLineHeight()});
    drawFoot(frame);
}

std::optional<MediaBrowser::Files> MediaBrowser::takeDrop(const std::string& effect) {
    const ImGuiPayload* payload = ImGui::GetDragDropPayload();
    if (payload == nullptr || !payload->IsDataType(kDraggedFiles)) return std::nullopt;
    ImGui::GetWindowDrawList()->AddRect(ImGui::GetItemRectMin(), ImGui::GetItemRectMax(), ui::kAccent, em(0.2F));
    if (!ImGui::BeginDragDropTarget()) return std::nullopt;
    const ImGuiPayload* accepted = ImGui::AcceptDragDropPayload(
        kDraggedFiles, ImGuiDragDropFlags_AcceptBeforeDelivery | ImGuiDragDropFlags_AcceptNoDrawDefaultRect);
    const bool isOver = accepted != nullptr && accepted->IsPreview();
    const bool isDropped = accepted != nullptr && accepted->IsDelivery();
    if (isOver)
        ImGui::GetForegroundDrawList()->AddRect(ImGui::GetItemRectMin(), ImGui::GetItemRectMax(), ui::kLive, em(0.2F),
                                                0, em(0.15F));
    ImGui::EndDragDropTarget();
    if (isOver) dropEffect_ = effect;
    if (!isDropped) return std::nullopt;
    places_.noteUse(reader_.folder());
    marked_.clear();
    question_.reset();
    return dragged_;
}

}  // namespace pvj
