#include "live/files/live_venue.hpp"

#include "base/fault_guard.hpp"
#include "base/named.hpp"
#include "formats/loading.hpp"
#include "formats/venue/named_venues.hpp"
#include "venue/light_addresses.hpp"
#include "venue/outputs.hpp"

namespace pvj {
namespace {

/// Damaged adjustments are set aside. Throws Failure.
VenueFiles loadAndMend(const Path& file, Log& log) {
    VenueFiles files = loadVenueOrFail(file, log);
    if (std::exchange(files.adjustmentsAreDamaged, false))
        attempt(log, "", [&] { setDamagedFileAside(adjustmentsFile(file), log); });
    return files;
}

/// A file with one wrong value is set aside as a whole, so the last good one must not be replaced by such a text.
void requireReadable(const std::string& text, const Path& file) {
    Diagnostics diagnostics;
    Reader reader(file, diagnostics);
    Venue venue;
    if (const std::optional<yaml::Node> root = reader.parse(text)) readVenue(reader, *root, venue);
    if (diagnostics.hasErrors())
        throw Failure("the last change could not be read back (" + diagnostics.sorted().front().message + "); undo it");
}

bool haveSameMonitors(const Venue& a, const Venue& b) {
    return std::ranges::equal(a.outputs, b.outputs, {}, &VenueOutput::monitor, &VenueOutput::monitor);
}

}  // namespace

LiveVenue::LiveVenue(const PlayOptions& options, const VenueFiles& files, std::optional<bool> lanInPanel,
                     History& history, Replies& replies, Disk& disk)
    : fileOfOption_(options.venue),
      replies_(replies),
      disk_(disk),
      history_(history),
      options_(venueOptionsOf(options)),
      files_(files),
      lanInPanel_(lanInPanel),
      watch_(disk.watcher),
      reader_(disk.log, disk.mode) {
    putInForce();
    watchFiles();
}

void LiveVenue::watchFiles() {
    watch_.setPaths({files_.file, adjustmentsFile(files_.file), namedVenuesFolder()});
}

std::string LiveVenue::saveKey() const {
    return "the venue's adjustments" +
           (files_.file == fileOfOption_ ? "" : " for '" + files_.file.stem().string() + "'");
}

std::vector<Path> LiveVenue::choices() const {
    std::vector<Path> files = named_.get();
    if (!fileOfOption_.empty() && std::ranges::count(files, fileOfOption_) == 0)
        files.insert(files.begin(), fileOfOption_);
    return files;
}

void LiveVenue::postChoice(std::optional<Asker> asker, std::function<std::optional<VenueFiles>()> work) {
    reader_.post("choices", [this, asker, work = std::move(work)] {
        Choice choice{.asker = asker};
        try {
            choice.files = work();
            named_.set(namedVenues());
        } catch (const Failure& failure) {
            choice.problem = failure.what();
        }
        choices_.post(std::move(choice), 0);
    });
}

void LiveVenue::load(std::optional<Asker> asker, std::function<Path()> findFile) {
    postChoice(asker, [&log = disk_.log, findFile = std::move(findFile)] {
        const Path file = findFile();
        VenueFiles files = loadAndMend(file, log);
        attempt(log, "", [&file] { rememberChosenVenue(file); });
        return files;
    });
}

void LiveVenue::choose(const request::ChooseVenue& wanted, const Asker& asker) {
    load(asker, [file = wanted.file] { return file; });
}

void LiveVenue::saveAs(const request::SaveVenueAs& wanted, const Asker& asker) {
    load(asker, [name = wanted.name, venue = wanted.isBlank ? Venue{} : files_.adjusted] {
        return saveNamedVenue(name, venue);
    });
}

void LiveVenue::remove(const request::RemoveVenue& wanted, const Asker& asker) {
    if (wanted.file == files_.file) throw Failure("cannot remove the venue that is in force");
    postChoice(asker, [file = wanted.file] {
        removeNamedVenue(file);
        return std::nullopt;
    });
}

void LiveVenue::take(const Choice& choice) {
    if (!choice.problem.empty())
        return choice.asker ? replies_.refuse(*choice.asker, choice.problem) : disk_.log.warn(choice.problem);
    if (choice.asker) replies_.done(*choice.asker);
    if (!choice.files || choice.files->file == files_.file) return;

    const auto move = [this, before = files_.file, after = choice.files->file](History::Direction direction) {
        load(std::nullopt, [file = direction == History::Direction::Undo ? before : after] { return file; });
    };
    if (choice.asker) history_.add({.name = "choose another venue", .move = move});
    adjustedAt_.clear();
    use(*choice.files);
    watchFiles();
    disk_.log.info("the venue is now " + venueTitle(files_.file));
}

// Nobody has asked for the venue of the last night in so many words, so a fault in it must not keep the show from
// starting.
VenueFiles LiveVenue::loadAtStart(const Path& file, Log& log) {
    std::optional<VenueFiles> chosen;
    if (file.empty()) {
        attempt(log, "the venue that was chosen last is left out: ", [&] {
            if (const Path named = chosenVenue(); !named.empty()) chosen = loadAndMend(named, log);
        });
    }
    return chosen ? *chosen : loadAndMend(file, log);
}

void LiveVenue::use(const VenueFiles& files) {
    std::erase_if(options_.keys, [&](const VenueKey* key) {
        return key->editOutranksOption && key->differs(files.adjusted, files_.adjusted);
    });
    if (!haveSameMonitors(files.adjusted, files_.adjusted)) std::erase(options_.keys, &venueKey("", "monitor"));
    if (files.adjusted.osc.lan != files_.adjusted.osc.lan) lanInPanel_.reset();
    files_ = files;
    putInForce();
}

void LiveVenue::putInForce() {
    inForce_ = options_.over(files_.adjusted);
    if (lanInPanel_) inForce_.osc.lan = *lanInPanel_;
}

void LiveVenue::allowNetwork(bool isOn) {
    lanInPanel_ = isOn;
    putInForce();
}

void LiveVenue::adjust(const request::AdjustVenue& wanted) {
    if (const std::string problem = newProblemOfLights(wanted.before, wanted.after); !problem.empty())
        throw Refusal(problem);
    const auto differs = [&wanted](const VenueKey& key) { return key.differs(wanted.before, wanted.after); };
    const auto first = std::ranges::find_if(venueKeys(), differs);
    if (first != venueKeys().end()) adjustAsStep(wanted, "change the venue's " + std::string(first->topLevelName()));
}

void LiveVenue::warp(const request::Warp& wanted) {
    const std::optional<std::size_t> index = indexNamed(outputsOf(inForce_), wanted.output);
    if (!index) throw Refusal("the venue has no output '" + wanted.output + "' now");
    const request::AdjustVenue adjustment{
        .before = inForce_, .after = warped(inForce_, *index, wanted.change, wanted.sizes), .gesture = wanted.gesture};
    if (adjustment.after != adjustment.before) adjustAsStep(adjustment, std::string(kWarpStepName));
}

void LiveVenue::adjustAsStep(const request::AdjustVenue& wanted, const std::string& stepName) {
    adjust(wanted.before, wanted.after);
    // Two fingers that drag at once take turns. Their moves all go into the step of the one that began last.
    constexpr std::size_t kMostAtOnce = 16;
    const bool followsOn = lastGesture_ && lastGesture_->historyChanges == history_.changes();
    std::deque<double> numbers = followsOn ? lastGesture_->numbers : std::deque<double>();
    if (wanted.gesture && std::ranges::count(numbers, *wanted.gesture) > 0) {
        lastGesture_->whole.after = wanted.after;
        return;
    }
    if (wanted.gesture) numbers.push_back(*wanted.gesture);
    if (numbers.size() > kMostAtOnce) numbers.pop_front();
    lastGesture_ = std::make_shared<Gesture>(Gesture{.whole = wanted, .numbers = std::move(numbers)});
    const auto move = [this, gesture = lastGesture_](History::Direction direction) {
        const auto& [before, after, number] = gesture->whole;
        direction == History::Direction::Undo ? adjust(after, before) : adjust(before, after);
    };
    history_.add({.name = stepName, .move = move, .isInReachFrom = [this, file = files_.file](Side) {
                      return file == files_.file;
                  }});
    lastGesture_->historyChanges = history_.changes();
}

void LiveVenue::adjust(const Venue& before, const Venue& after) {
    VenueFiles files = files_;
    for (const VenueKey& key : venueKeys()) {
        if (!key.differs(before, after)) continue;
        key.copy(after, files.adjusted);
        std::erase(options_.keys, &key);
        adjustedAt_[&key] = disk_.saver.nextTicket();
    }
    // The panel sees the monitors as --monitor has changed them. Only a choice of its own is saved, and outranks that.
    if (!haveSameMonitors(before, after)) {
        std::erase(options_.keys, &venueKey("", "monitor"));
    } else if (haveSameMonitors(before, inForce_)) {
        for (std::size_t index = 0; index < files.adjusted.outputs.size(); ++index)
            files.adjusted.outputs[index].monitor = files_.adjusted.outputs[index].monitor;
    }
    // The file may have moved another corner since the panel looked.
    if (!isConvex(files.adjusted.projection.corners)) files.adjusted.projection.corners = after.projection.corners;
    use(files);
    const auto write = [file = files.file, files, &log = disk_.log] {
        if (Diagnostics ignored; loadVenue(file, ignored).adjustmentsAreDamaged)
            setDamagedFileAside(adjustmentsFile(file), log);
        const std::string text = adjustmentsText(files);
        requireReadable(text, adjustmentsFile(file));
        saveInFolder(adjustmentsFile(file), text);
    };
    disk_.saver.save({.key = saveKey(), .write = write});
}

void LiveVenue::take(Reading reading) {
    VenueFiles& files = reading.files;
    if (files.file != files_.file) return;
    // What the panel changed after the last save is newer than the file. Otherwise a drag would keep jumping back.
    for (const auto& [key, ticket] : adjustedAt_) {
        if (ticket > reading.savedBefore) key->copy(files_.adjusted, files.adjusted);
    }
    // The file rounds, so the program's own save is recognised by its text.
    const bool isNews = files.written != files_.written || adjustmentsText(files) != adjustmentsText(files_);
    if (!isNews || !isConvex(files.adjusted.projection.corners)) return;
    use(files);
    disk_.log.info("reloaded the venue");
}

void LiveVenue::followFiles() {
    if (const FileWatcher::Change change = watch_.takeChange(); change != FileWatcher::Change::None) {
        reader_.postLatest("", [this, change, file = files_.file, savedBefore = disk_.saver.savedTicket(saveKey())] {
            named_.set(namedVenues());
            Diagnostics diagnostics;
            const VenueFiles files = loadVenue(file, diagnostics);
            const bool isBroken = diagnostics.hasErrors() || files.adjustmentsAreDamaged;
            if (isBroken || change == FileWatcher::Change::Changed) disk_.log.report(diagnostics);
            if (isBroken) return disk_.log.printOnly("the venue cannot be used as it is; the last good one stays");
            readings_.post({.files = files, .savedBefore = savedBefore}, 0);
        });
    }
    for (Reading& reading : readings_.collect().items) take(std::move(reading));
    for (const Choice& choice : choices_.collect().items) take(choice);
}

}  // namespace pvj
