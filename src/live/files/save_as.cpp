#include "live/files/save_as.hpp"

#include "formats/set/scenes.hpp"
#include "formats/set/set_writer.hpp"

namespace pvj {
namespace {

void writeSet(const SetFile& set, const Path& file, bool mayReplace) {
    if (!mayReplace && isThere(file)) throw SaveRefused(file.string() + " is there already, and was left as it is");
    SetTexts texts;
    try {
        texts = textsToSave(set, file);
    } catch (const Failure& failure) {
        throw SaveRefused(failure.what());
    }
    // The side file goes first, so that a set that is there has its scenes.
    if (texts.storedScenes) writeFileWhole(storedScenesFile(file), *texts.storedScenes);
    writeFileWhole(file, texts.set);
}

}  // namespace

void saveSetAs(SetFile set, const Path& file, bool mayReplace, Disk& disk) {
    disk.saver.save({.key = "the set",
                     .write = [held = std::move(set), file, mayReplace] { writeSet(held, file, mayReplace); },
                     .onSaved = [file, &log = disk.log](Saver::Ticket) { log.info("saved " + file.string()); }});
}

}  // namespace pvj
