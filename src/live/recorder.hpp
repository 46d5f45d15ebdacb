#pragma once

#include "base/worker.hpp"
#include "formats/state/take.hpp"

namespace pvj {

/// Logs a performance as a take. The frame thread only appends to a string; a worker does the writing.
class Recorder {
public:
    Recorder(Path file, Log& log);
    ~Recorder() { flush(); }
    Recorder(const Recorder&) = delete;
    Recorder& operator=(const Recorder&) = delete;

    /// At the start, and whenever another show takes over.
    void add(Snapshot snapshot);
    void add(const Command& command, const ParameterStore& store) { lines_ += takeLine(command, store); }
    void add(const FrameInput& input);
    const Path& file() const { return file_; }

private:
    void flush();
    void write(const std::string& text);

    Path file_;
    std::string lines_{kTakeHeader};
    double unflushedSeconds_ = 0;
    std::ofstream stream_;  ///< The worker's.
    Worker worker_;
};

/// In the user's home folder, under portalvj/, named after this moment.
Path timestampedFile(std::string_view ending);

}  // namespace pvj
