#pragma once

#include <cstdint>
#include <string>

namespace pvj {

/// On standard error: one line that is redrawn on a terminal, and otherwise a new line every few seconds.
class ProgressBar {
public:
    /// `unit` is a word such as "frame". Work that is done within `quietSeconds` shows no bar.
    explicit ProgressBar(std::string unit, double quietSeconds = 0);
    ~ProgressBar();
    ProgressBar(const ProgressBar&) = delete;
    ProgressBar& operator=(const ProgressBar&) = delete;

    /// `done` is at least 1.
    void show(std::int64_t done, std::int64_t total);

private:
    std::string unit_;
    bool isTerminal_;
    double start_;
    double quietUntil_;
    double shownAt_ = 0;
};

}  // namespace pvj
