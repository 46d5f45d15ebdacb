#pragma once

#include <optional>
#include <string>
#include <vector>

namespace pvj {

/// This program, run again with other arguments. The child gets the processor and the disks only while nothing else
/// wants them. No call here waits for it. It belongs to one thread.
class ChildProcess {
public:
    /// Throws Failure.
    explicit ChildProcess(std::vector<std::string> arguments);
    /// Closes the child's input, and leaves it running.
    ~ChildProcess();
    ChildProcess(const ChildProcess&) = delete;
    ChildProcess& operator=(const ChildProcess&) = delete;

    /// To its standard input. A few short lines always fit.
    void send(const std::string& line) const;
    /// Takes in what it has written since the last call, and notices its end.
    void poll();
    /// As Ctrl+C would.
    void askToStop() const;

    /// What has come on its standard output. The caller takes away what it has used.
    std::string& output() { return output_; }
    /// Its last line on standard error.
    std::string lastMessage() const;
    /// Unset while it runs.
    std::optional<bool> hasSucceeded() const { return hasSucceeded_; }

private:
    int process_ = 0;
    int inputEnd_ = -1, outputEnd_ = -1, messagesEnd_ = -1;
    std::string output_, messages_;
    std::optional<bool> hasSucceeded_;
};

}  // namespace pvj
