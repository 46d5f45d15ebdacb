#pragma once

#include <fstream>
#include <functional>

#include "formats/state/snapshot.hpp"

namespace pvj {

// A take is lines of text, so that one cut short reads up to its last whole line:
//   portalvj take 1
//   | ...   a line of a snapshot        s   the snapshot is complete, and its show takes over
//   c ADDRESS GLIDE AGE VALUE           a command, for the next frame
//   f SECONDS LAG LEVEL BASS MID HIGH ONSET [BPM BEATS_PER_BAR [BEAT]]

inline constexpr std::string_view kTakeHeader = "portalvj take 1\n";
std::string takeLines(const Snapshot& snapshot);
std::string takeLine(const Command& command, const ParameterStore& store);
std::string takeLine(const FrameInput& input);

/// Plays a take into a show, a frame at a time. Throws Failure, with the line, for one that is not a take.
class TakeReader {
public:
    /// `warn` hears of what a replay will lack, such as pictures that have moved.
    explicit TakeReader(const Path& file, std::function<void(const std::string&)> warn = {});

    /// Applies the next frame's commands to `show`, which a snapshot replaces, and returns the frame. Nothing at the
    /// end.
    std::optional<FrameInput> next(Show& show);
    /// Reads the whole file once.
    double length() const;

private:
    bool readLine(std::string& line);
    FrameInput readFrame(const std::string& line) const;
    void readCommand(const std::string& line, Show& show) const;
    [[noreturn]] void refuse(const std::string& cause) const;

    Path file_;
    std::function<void(const std::string&)> warn_;
    std::ifstream stream_;
    std::int64_t lineNumber_ = 0;
};

}  // namespace pvj
