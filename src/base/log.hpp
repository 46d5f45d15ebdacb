#pragma once

#include <memory>
#include <string>
#include <vector>

#include "base/diagnostics.hpp"

namespace pvj {

/// Messages for the performer, on standard error. Any thread may call; none waits for the terminal.
class Log {
public:
    enum class Output { Terminal, None };

    explicit Log(Output output = Output::Terminal);
    ~Log();
    Log(const Log&) = delete;
    Log& operator=(const Log&) = delete;

    void info(const std::string& message);
    /// For the terminal alone: it leaves `lastLine` as it is.
    void printOnly(const std::string& message);
    void warn(const std::string& message);
    /// For what repeats by itself, such as a retry or a stream of bad packets: says each text once.
    void warnOnce(const std::string& message);
    void report(const Diagnostics& diagnostics);
    struct Line {
        std::string text;
        bool isWarning = false;
    };
    Line lastLine() const;
    /// The latest warnings, oldest first.
    std::vector<std::string> warnings() const;

private:
    bool isNew(const std::string& message);
    void say(const std::string& message, bool isWarning);

    struct State;
    std::unique_ptr<State> state_;
};

}  // namespace pvj
