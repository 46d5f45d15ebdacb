#include "cli/progress_bar.hpp"

#include <fmt/core.h>
#include <unistd.h>

#include <cmath>

#include "base/time.hpp"

namespace pvj {

ProgressBar::ProgressBar(std::string unit, double quietSeconds)
    : unit_(std::move(unit)),
      isTerminal_(isatty(STDERR_FILENO) != 0),
      start_(steadySeconds()),
      quietUntil_(start_ + (isTerminal_ ? 0 : quietSeconds)) {}

ProgressBar::~ProgressBar() {
    if (isTerminal_ && shownAt_ > 0) std::fputc('\n', stderr);
}

void ProgressBar::show(std::int64_t done, std::int64_t total) {
    constexpr std::int64_t kWidth = 30;
    const double now = steadySeconds();
    if (now < quietUntil_ || (done < total && now - shownAt_ < (isTerminal_ ? 0.2 : 5))) return;
    shownAt_ = now;
    const long left = std::lround((now - start_) * static_cast<double>(total - done) / static_cast<double>(done));
    fmt::print(stderr, "[{:<{}}] {:3}%  {} {} of {}, {}:{:02} left  {}",
               std::string(static_cast<std::size_t>(kWidth * done / total), '#'), kWidth, 100 * done / total, unit_,
               done, total, left / 60, left % 60, isTerminal_ ? '\r' : '\n');
}

}  // namespace pvj
