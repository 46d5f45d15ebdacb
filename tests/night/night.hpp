#pragma once

#include <random>

#include "support/performance_rig.hpp"

namespace pvj::test {

/// A seeded random night: a performance on a fake clock, under commands, edits, vanishing files and restarts.
///
/// A feature joins it in one of two ways. A new parameter needs nothing, since commands are drawn from the schema.
/// Anything else gets a row in `actions`.
class Night {
public:
    explicit Night(std::uint64_t seed);

    /// One random action, a few frames, and the checks.
    void step();
    /// Ends the show, and checks the last take.
    void finish();

    /// The seed and the steps so far.
    std::string story() const;
    /// The built-in parameters that can be set and have not been.
    std::vector<std::string> unsentParameters() const;

private:
    struct Action {
        int weight = 1;
        /// Returns what it did, for the story.
        std::string (Night::*act)() = nullptr;
    };
    struct RecordedFrame {
        FramePlan plan;
        std::size_t step = 0;
    };
    static std::vector<Action> actions();

    std::size_t below(std::size_t count) { return random_() % count; }
    bool oneIn(std::size_t count) { return below(count) == 0; }
    /// From 0 to 1, with both ends likely.
    double amount() { return std::clamp(static_cast<double>(below(1201)) / 1000 - 0.1, 0.0, 1.0); }
    std::string anyOf(const std::vector<std::string>& names) { return names.empty() ? "" : names[below(names.size())]; }
    std::string anyName(Section section) {
        return anyOf(rig_.show().wholeStore(rig_.show().editedSide()).schema().names(section));
    }
    ParamId anyParameter(const Schema& schema);
    std::string anySetText();
    std::string anyShaderText(const std::string& file);

    std::string sendCommands();
    std::string sendCommand();
    std::string playTransport();
    std::string playMix();
    std::string editScenes();
    std::string editLists();
    std::string playLooks();
    std::string playActsAndClips();
    std::string editActs();
    std::string editTitlesAndRack();
    std::string editOwnLooks();
    std::string playPalettesAndVary();
    std::string editPalettes();
    std::string editPlaylists();
    std::string editVenues();
    std::string playDesk();
    std::string storeScene();
    std::string moveKnob();
    std::string editInPanel();
    std::string undoOrRedo();
    std::string editSetFile();
    std::string editShaderFile();
    std::string editEffects();
    std::string changePictureFiles();
    std::string delayPictures();
    std::string saveAsAndOpen();
    std::string restartRecording();
    std::string soundCheck();
    std::string switchSending();
    std::string playFromPhone();
    std::string crash();

    void playFrames(std::size_t count);
    void hearOtherMusic();
    void playFrame(double seconds);
    void checkRestore();
    void checkSaveAndOpen();
    void checkStoredScenes() const;
    void checkWarnings() const;
    void checkKeysAreInNoFile() const;
    void checkTake(bool isWhole);

    std::uint64_t seed_;
    std::mt19937_64 random_;
    PerformanceRig rig_{""};
    std::vector<std::string> steps_;
    std::set<Path> outdatedSets_;
    bool hasSavedOverFirstSet_ = false;
    std::set<std::string> sent_;
    std::optional<BeatReading> outsideBeat_;
    HeardMusic music_;
    Path take_;
    std::vector<RecordedFrame> recorded_;
    /// The show's sets, and what their texts read back as. They change seldom and are large.
    StateSets sets_, setsFromFile_;
};

}  // namespace pvj::test
