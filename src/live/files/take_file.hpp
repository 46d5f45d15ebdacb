#pragma once

#include <deque>
#include <mutex>
#include <variant>

#include "base/log.hpp"
#include "formats/state/take_shaders.hpp"
#include "formats/state/take_writer.hpp"

namespace pvj {

/// The file of a take that is being recorded. The engine's thread adds to it, and one worker at a time writes.
///
/// What a full disk does not take stays in memory, and the next write goes on at the very byte where that one stopped.
/// So the file is always the start of a whole take.
class TakeFile {
public:
    /// If `wanted` is there already, the take gets the next free number: an earlier night is not to be lost to the same
    /// command typed again, or to a restart.
    TakeFile(Path wanted, Log& log) : path_(std::move(wanted)), log_(log) {}
    ~TakeFile();
    TakeFile(const TakeFile&) = delete;
    TakeFile& operator=(const TakeFile&) = delete;

    /// Lines of text, or a state or a shader, which the worker turns into text.
    using Part = std::variant<std::string, ShowState, EntryPoint, ShaderVersion>;
    void add(Part part);
    Path path() const;

    /// Writes all that has been added. Throws Failure.
    void write();

private:
    void open();

    mutable std::mutex mutex_;  ///< For the next two.
    Path path_;
    std::deque<Part> parts_;

    // The writing worker's.
    Log& log_;
    int descriptor_ = -1;
    TakeStateWriter states_;
    std::string unwritten_{kTakeHeader};
    bool hasOverflowed_ = false;
};

}  // namespace pvj
