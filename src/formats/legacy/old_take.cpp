#include "formats/legacy/old_take.hpp"

#include "formats/legacy/version_1.hpp"
#include "formats/legacy/version_2.hpp"

namespace pvj::legacy {

bool OldTake::isItsLine(std::string_view line) {
    return line.starts_with('|') || line == "s" || line.starts_with("s ") || line.starts_with("d ") ||
           line.starts_with("o ");
}

ShowState OldTake::readVersion1() {
    Diagnostics diagnostics;
    const std::optional<Version1State> read = readVersion1State(std::exchange(yaml_, ""), file_, diagnostics);
    if (!read) throw Failure("the show that ends here is damaged: " + diagnostics.sorted().back().message);
    for (const Diagnostic& diagnostic : diagnostics.sorted())
        warn_(file_.string() + ": warning: " + diagnostic.message);
    autopilot_ = OldAutopilot({});
    return read->state;
}

std::optional<ShowState> OldTake::read(std::string_view line) {
    if (line == "s") return readVersion1();
    if (line.starts_with('|')) {
        if (yaml_.size() >= yaml::kOwnFileLimits.maxBytes) throw Failure("this line is not part of a take");
        yaml_ += std::string(line.substr(1)) + "\n";
    }
    if (line.starts_with('d')) liveSet_ = readVersion2Set(line.substr(2));
    if (line.starts_with('o')) otherSets_ = readVersion2Sets(line.substr(2));
    if (!line.starts_with('s')) return std::nullopt;
    StateSets sets = otherSets_;
    sets.insert(sets.begin(), liveSet_);
    Version2State read = readVersion2State(line.substr(2), sets);
    autopilot_ = OldAutopilot(std::move(read.autopilot));
    return std::move(read.show);
}

}  // namespace pvj::legacy
