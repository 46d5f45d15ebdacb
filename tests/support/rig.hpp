#pragma once

#include <doctest/doctest.h>

#include <cstdlib>
#include <fstream>
#include <set>

#include "base/log.hpp"
#include "base/oklab.hpp"
#include "base/time.hpp"
#include "formats/set/set_file.hpp"
#include "show/show.hpp"

namespace pvj::test {

using doctest::Approx;
inline constexpr double kFrame = 1.0 / 60;

inline bool contains(const std::string& text, const std::string& part) {
    return text.find(part) != std::string::npos;
}

/// Removed with all it holds when the test ends.
class Folder {
public:
    Folder() {
        std::string name = (std::filesystem::temp_directory_path() / "portalvj-XXXXXX").string();
        path = mkdtemp(name.data());
    }
    ~Folder() {
        std::error_code ignored;
        std::filesystem::remove_all(path, ignored);
    }
    Folder(const Folder&) = delete;
    Folder& operator=(const Folder&) = delete;

    Path write(const std::string& name, const std::string& text = "") const {
        std::filesystem::create_directories((path / name).parent_path());
        std::ofstream(path / name, std::ios::binary) << text;
        return path / name;
    }

    Path path;
};

inline std::string allProblems(const Diagnostics& diagnostics) {
    std::string text;
    for (const Diagnostic& diagnostic : diagnostics.sorted()) text += diagnostic.text() + "\n";
    return text;
}

/// Reads a set that must have no errors. Every playlist holds the files 1 to 5, in a folder of the playlist's name.
inline SetFile setFrom(const std::string& text) {
    Diagnostics diagnostics;
    Reader reader("/nowhere/set.yaml", diagnostics);
    const std::optional<yaml::Node> root = reader.parse("version: 1\n" + text);
    SetFile set = root ? readSet(reader, *root) : SetFile{};
    INFO(allProblems(diagnostics));
    REQUIRE_FALSE(diagnostics.hasErrors());
    for (PlaylistDescription& playlist : set.show.playlists) {
        std::vector<std::string> files;
        for (int file = 1; file <= 5; ++file) files.push_back(playlist.name + "/" + std::to_string(file));
        playlist.sources = playlistSources(files, {});
    }
    return set;
}

/// Every picture is there at once, unless a test says otherwise.
class FakeLoader : public PictureLoader {
public:
    PictureStatus request(const SourceSpec& source, Need need) override {
        requested.insert(source.name);
        if (broken.contains(source.name)) return {.state = PictureStatus::State::Broken};
        if (loading.contains(source.name)) return {.state = PictureStatus::State::Loading};
        return {.state = PictureStatus::State::Ready,
                .aspect = 1.5,
                .duration = durationOf(source),
                .openings = source.isMask ? openings : MaskOpenings{},
                .listens = listening.contains(source.name),
                .colors = need == Need::Colors ? colorsFor(source) : PictureColors{}};
    }

    /// One vivid colour, whose hue follows from the file's name. The folder is left out, since it differs between runs.
    static PictureColors colorsFor(const SourceSpec& source) {
        std::uint64_t lot = 0;
        for (const char letter : Path(source.name).filename().string())
            lot = randomAt(lot, static_cast<unsigned char>(letter));
        return {.main = {toColor(Oklab::polar(0.65, 0.11, static_cast<double>(lot % 360)))}};
    }

    double durationOf(const SourceSpec& source) const {
        if (durations.contains(source.name)) return durations.at(source.name);
        return source.name.ends_with(".mp4") ? 2 : 0;
    }

    std::set<std::string> requested, loading, broken, listening;
    MaskOpenings openings;                    ///< Of every mask.
    std::map<std::string, double> durations;  ///< Otherwise an .mp4 lasts two seconds, and the rest are stills.
};

inline bool wasWarned(const Log& log, const std::string& part) {
    return std::ranges::any_of(log.warnings(), [&part](const std::string& line) { return contains(line, part); });
}

/// Runs `step` until it returns true. The limit only ends a hang.
template <typename Step>
void repeatUntil(const Step& step) {
    for (int tries = 0; !step(); ++tries) {
        REQUIRE(tries < 60'000);
        sleepSeconds(0.001);
    }
}

/// A show on a fake clock.
struct ShowRig {
    explicit ShowRig(const std::string& text) : set(setFrom(text)), show(set.show) { step(0); }

    void step(double seconds = kFrame) {
        input.seconds = seconds;
        plan = show.advance(input, loader);
        now += seconds;
    }
    void run(double seconds) {
        for (long frame = 0; frame < std::lround(seconds / kFrame); ++frame) step();
    }
    Target target(const std::string& address) const {
        const std::optional<Target> found = show.resolve(address);
        INFO(address);
        REQUIRE(found);
        return *found;
    }
    void send(const std::string& address, const Value& value = 1.0, double glide = 0) {
        show.apply({.target = target(address), .value = value, .glide = glide});
    }
    double operator[](const std::string& address) const { return show.number(target(address)); }
    /// Of the nearest portal, unless `fromFront` says otherwise.
    const Portal& portal(std::size_t fromFront = 0) const {
        return plan.portals.at(plan.portals.size() - 1 - fromFront);
    }
    double weightOf(const std::string& path, std::size_t fromFront = 0) const {
        double weight = 0;
        for (const PictureShare& share : portal(fromFront).pictures) {
            if (share.source.name == path) weight += share.weight;
        }
        return weight;
    }

    SetFile set;
    Show show;
    FakeLoader loader;
    FrameInput input;
    FramePlan plan;
    double now = 100;
};

}  // namespace pvj::test
