#include "live/files/drafts.hpp"

#include "base/text.hpp"
#include "formats/set/set_writer.hpp"
#include "formats/set/stored_scenes_file.hpp"
#include "live/files/recorder.hpp"

namespace pvj {
namespace {

constexpr std::size_t kDraftsKept = 200;
constexpr std::string_view kTimeEnd = " ";

/// Oldest first, since a name starts with its time.
std::vector<Path> listDrafts() {
    std::vector<Path> drafts;
    if (!isFolder(Drafts::folder())) return drafts;
    for (const std::string& name : yamlNamesIn(Drafts::folder())) {
        if (!name.ends_with(".scenes")) drafts.push_back(Drafts::folder() / (name + ".yaml"));
    }
    return drafts;
}

Path draftFile(const Path& original, std::chrono::system_clock::time_point time) {
    std::string name = (original.has_filename() ? original : original.parent_path()).stem();
    if (Drafts::isDraft(original)) name.erase(0, name.find(kTimeEnd) + 1);
    return Drafts::folder() / timestampedFile(std::string(kTimeEnd) + name + ".yaml", time).filename();
}

void removeDraft(const Path& draft) {
    std::error_code ignored;
    std::filesystem::remove(storedScenesFile(draft), ignored);
    std::filesystem::remove(draft, ignored);
}

}  // namespace

Path Drafts::folder() {
    return stateFolder() / "drafts";
}

Drafts::Drafts(Disk& disk) : disk_(disk), finder_(disk.log, disk.mode) {
    finder_.post("", [this] {
        const std::vector<Path> drafts = listDrafts();
        for (const Path& draft : drafts) found_.post(draft, 0);
        if (drafts.empty()) return;
        disk_.log.info("there is a draft of unsaved work; open it from the panel, or with: portalvj play " +
                       shellQuoted(drafts.back()));
    });
}

void Drafts::write(SetFile set, const Path& original, std::chrono::system_clock::time_point time, Log& log) {
    const Path file = draftFile(original, time);
    if (!isDraft(original)) set.draftOf = original;
    const SetTexts texts = textsToSave(set, file);
    if (texts.storedScenes) saveInFolder(storedScenesFile(file), *texts.storedScenes);
    saveInFolder(file, texts.set);
    log.info("kept the unsaved work as a draft: " + file.string());
    const std::vector<Path> drafts = listDrafts();
    for (std::size_t index = 0; index + kDraftsKept < drafts.size(); ++index) {
        removeDraft(drafts[index]);
        log.warn("there are more than " + std::to_string(kDraftsKept) +
                 " drafts, so the oldest was deleted: " + drafts[index].string());
    }
}

void Drafts::keep(SetFile set, const Path& original) {
    // Two drafts of one moment must not get one name.
    lastTime_ = std::max(std::chrono::system_clock::now(), lastTime_ + std::chrono::milliseconds(1));
    const Path file = draftFile(original, lastTime_);
    const auto onSaved = [this, file](Saver::Ticket) {
        --writing_;
        found_.post(file, 0);
    };
    ++writing_;
    disk_.saver.save({.key = "the draft " + file.filename().string(),
                      .write = [held = std::move(set), original, time = lastTime_,
                                &log = disk_.log] { write(held, original, time, log); },
                      .onSaved = onSaved});
}

void Drafts::takeFound() {
    for (const Path& draft : found_.collect().items) {
        all_.push_back(draft);
        unanswered_.push_back(draft);
    }
}

const std::vector<Path>& Drafts::all() {
    takeFound();
    return all_;
}

Path Drafts::offered() {
    takeFound();
    return unanswered_.empty() ? Path() : unanswered_.back();
}

void Drafts::decline(bool removes) {
    const Path draft = offered();
    if (!removes) return unanswered_.clear();
    if (!draft.empty()) remove(draft);
}

void Drafts::remove(const Path& draft) {
    takeFound();
    std::erase(all_, draft);
    std::erase(unanswered_, draft);
    disk_.saver.save(
        {.key = "the draft " + draft.filename().string(), .write = [draft] { removeDraft(draft); }, .removes = true});
}

}  // namespace pvj
