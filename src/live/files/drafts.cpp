#include "live/files/drafts.hpp"

#include "base/text.hpp"
#include "formats/set/scenes.hpp"
#include "formats/set/set_writer.hpp"
#include "live/files/recorder.hpp"

namespace pvj {
namespace {

constexpr std::size_t kDraftsKept = 20;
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

void removeDraft(const Path& draft) {
    std::error_code ignored;
    std::filesystem::remove(storedScenesFile(draft), ignored);
    std::filesystem::remove(draft, ignored);
}

void writeDraft(const SetFile& set, const Path& file) {
    const SetTexts texts = textsToSave(set, file);
    if (texts.storedScenes) saveInFolder(storedScenesFile(file), *texts.storedScenes);
    saveInFolder(file, texts.set);
    const std::vector<Path> drafts = listDrafts();
    for (std::size_t index = 0; index + kDraftsKept < drafts.size(); ++index) removeDraft(drafts[index]);
}

}  // namespace

Path Drafts::folder() {
    return stateFolder() / "drafts";
}

Drafts::Drafts(Disk& disk) : disk_(disk), finder_(disk.log, disk.mode) {
    finder_.post("", [offered = offered_, &log = disk.log] {
        const std::vector<Path> drafts = listDrafts();
        if (drafts.empty()) return;
        offered->set(drafts.back());
        log.info("there is a draft of unsaved work; open it from the panel, or with: portalvj play " +
                 shellQuoted(drafts.back()));
    });
}

void Drafts::keep(SetFile set, const Path& original) {
    std::string name = (original.has_filename() ? original : original.parent_path()).stem();
    if (isDraft(original)) name.erase(0, name.find(kTimeEnd) + 1);
    const Path file = folder() / timestampedFile(std::string(kTimeEnd) + name + ".yaml").filename();
    const auto onSaved = [this, file](Saver::Ticket) {
        disk_.log.info("kept the unsaved work as a draft: " + file.string());
        offered_->set(file);
    };
    disk_.saver.save({.key = "the draft " + file.filename().string(),
                      .write = [held = std::move(set), file] { writeDraft(held, file); },
                      .onSaved = onSaved});
}

void Drafts::remove(const Path& draft) {
    if (offered() == draft) stopOffering();
    disk_.saver.save(
        {.key = "the draft " + draft.filename().string(), .write = [draft] { removeDraft(draft); }, .removes = true});
}

}  // namespace pvj
