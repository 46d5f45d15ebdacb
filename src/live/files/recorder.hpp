#pragma once

#include "live/files/disk.hpp"
#include "live/files/take_file.hpp"

namespace pvj {

/// Logs a performance as a take. It only appends to a string, and hands that on four times a second. Engine thread
/// only.
class Recorder {
public:
    Recorder(std::shared_ptr<TakeFile> file, Disk& disk);

    /// At the start, and whenever another show takes over.
    void add(ShowState state);
    /// Every now and then a take gets a state from which a replay can start, so that any moment of a night is near one.
    bool wantsEntryPoint() const;
    void addEntryPoint(ShowState state);
    void add(const Command& command, const ShowParameters& show) { lines_ += takeLine(command, show); }
    void add(const Sound& sound) { lines_ += takeLine(sound); }
    void add(const Decision& decision) { lines_ += takeLine(decision); }
    /// Before the frame in which these shaders run. Only new versions are written.
    void add(const std::vector<ShaderVersion>& shaders);
    void add(const FrameInput& input, const MissingPictures& missing);
    /// Says "recorded" once the rest is on the disk.
    void finish();
    Path file() const { return file_->path(); }
    double seconds() const { return seconds_; }
    /// The mark itself is a command like any other. Returns its number, from 1.
    std::size_t countMark() { return ++marks_; }
    std::size_t marks() const { return marks_; }

private:
    Saver::Save flush();

    std::shared_ptr<TakeFile> file_;
    Disk& disk_;
    std::string saveKey_;
    std::string lines_;
    MissingPictures missing_;  ///< As the take last said.
    TakeShaders shaders_;
    double unflushedSeconds_ = 0;
    double seconds_ = 0, lastStateAt_ = 0;
    std::size_t marks_ = 0;
};

/// In the user's home folder, under portalvj/, named after this moment.
Path timestampedFile(std::string_view ending,
                     std::chrono::system_clock::time_point now = std::chrono::system_clock::now());

}  // namespace pvj
