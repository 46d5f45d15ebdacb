#include "live/supervision/supervised_run.hpp"

#include <fcntl.h>
#include <fmt/core.h>
#include <poll.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include <csignal>
#include <utility>

#include "base/diagnostics.hpp"
#include "base/system/signals.hpp"
#include "base/system/system.hpp"
#include "base/text.hpp"
#include "base/time.hpp"
#include "live/supervision/protocol.hpp"

namespace pvj {
namespace {

constexpr double kFrozenSeconds = 5, kStartSeconds = 30;
/// The show ends itself a little sooner than this after it is asked to.
constexpr double kStopSeconds = 2.5;
/// A process with a thread that a disk holds cannot be reaped, so a killed one is waited for only this long.
constexpr double kKilledSeconds = 0.25;

pid_t startChild(int pipe, int socket, const std::vector<std::string>& banned) {
    const std::string program = programFile();
    std::vector<std::string> words = programArguments();
    std::vector<char*> arguments;
    arguments.reserve(words.size() + 1);
    for (std::string& word : words) arguments.push_back(word.data());
    arguments.push_back(nullptr);
    setenv(supervision::kChannelsVariable, fmt::format("{} {}", pipe, socket).c_str(), 1);
    setenv(supervision::kBannedVariable, join(banned, " ").c_str(), 1);
    const pid_t child = fork();
    if (child != 0) return child;
    dieWithParent();  // Not cleanly, which would discard the saved state.
    for (const int inherited : {pipe, socket}) fcntl(inherited, F_SETFD, 0);
    execv(program.c_str(), arguments.data());
    _exit(1);
}

/// Reads what is there, and returns the lines that are now whole. `unfinished` keeps the rest.
std::vector<std::string> readLines(int descriptor, std::string& unfinished) {
    std::vector<std::string> lines;
    std::vector<char> bytes(std::size_t{1} << 16U);
    for (ssize_t count = 0; (count = read(descriptor, bytes.data(), bytes.size())) > 0;) {
        std::string_view rest(bytes.data(), static_cast<std::size_t>(count));
        for (std::size_t end = 0; (end = rest.find('\n')) != std::string_view::npos; rest.remove_prefix(end + 1))
            lines.push_back(std::exchange(unfinished, "").append(rest.substr(0, end)));
        unfinished += rest;
    }
    return lines;
}

}  // namespace

SupervisedRun::SupervisedRun(Kept& kept, const std::vector<std::string>& banned) : kept_(kept) {
    std::array<int, 2> pipeEnds{}, socketEnds{};
    if (pipe2(pipeEnds.data(), O_NONBLOCK | O_CLOEXEC) != 0 ||
        socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, socketEnds.data()) != 0)
        throw Failure("cannot start the show");
    pipe_ = pipeEnds[0];
    socket_ = socketEnds[0];
    fcntl(socket_, F_SETFL, O_NONBLOCK);
    child_ = startChild(pipeEnds[1], socketEnds[1], banned);
    close(pipeEnds[1]);
    close(socketEnds[1]);
    if (child_ < 0) throw Failure("cannot start the show");
    for (const std::string& line : {kept.setup, kept.state}) {
        if (!line.empty()) unsent_ += line + "\n";
    }
    unsent_ += "\n";
}

SupervisedRun::~SupervisedRun() {
    close(pipe_);
    close(socket_);
}

// A crash on a thread that is named after a source points to that source alone. A crash anywhere else points to the
// stills that were being decoded just then. A clip that merely was playing is no suspect.
void SupervisedRun::takeReport(const std::string& line) {
    const std::string text = line.substr(std::min<std::size_t>(line.size(), 1));
    if (line.starts_with('.')) {
        silentSeconds_ = 0;
        outcome_.hasDrawn = true;
    }
    if (line.starts_with('+')) decoding_.insert(text);
    if (line.starts_with('-')) decoding_.extract(text);
    if (line.starts_with('>')) drawing_.insert(text);
    if (line.starts_with('<')) drawing_.extract(text);
    if (line.starts_with('h')) usesHardware_ = text == "1";
    if (line.starts_with('!')) {
        crashedThread_ = text;
        outcome_.suspects = {decoding_.begin(), decoding_.end()};
        if (text.starts_with(supervision::kTagStart)) outcome_.suspects = {text};
    }
}

// When a shader hangs the GPU, the frames stop. If the driver resets the GPU in time, it then aborts the program or
// makes it exit. In software, a shader crashes the renderer's own threads. None of these tells which shader it was, so
// all that were being drawn with are suspects. After a kill, or any other crash, none is.
void SupervisedRun::suspectShaders(int status) {
    if (crashedThread_.starts_with(supervision::kTagStart)) return;
    const bool hasAborted = WIFSIGNALED(status) && WTERMSIG(status) == SIGABRT;
    if (outcome_.hasFrozen || hasAborted || outcome_.hasExited || crashedThread_.starts_with("llvmpipe"))
        outcome_.suspects.insert(drawing_.begin(), drawing_.end());
}

void SupervisedRun::takeSnapshotLine(std::string line) {
    if (line.starts_with('d')) {
        nextSetup_ = std::move(line);
        return;
    }
    if (!nextSetup_.empty()) kept_.setup = std::exchange(nextSetup_, "");
    kept_.state = std::move(line);
}

void SupervisedRun::exchangeLines() {
    const ssize_t sent = unsent_.empty() ? 0 : write(socket_, unsent_.data(), unsent_.size());
    if (sent > 0) unsent_.erase(0, static_cast<std::size_t>(sent));
    for (const std::string& line : readLines(pipe_, reports_)) takeReport(line);
    for (std::string& line : readLines(socket_, snapshots_)) takeSnapshotLine(std::move(line));
}

SupervisedRun::Outcome SupervisedRun::waitForEnd() {
    std::optional<double> stoppedAt, killedAt;
    for (double before = steadySeconds();;) {
        const auto socketEvents = static_cast<short>(unsent_.empty() ? POLLIN : POLLIN | POLLOUT);
        std::array<pollfd, 2> waiting{{{pipe_, POLLIN, 0}, {socket_, socketEvents, 0}}};
        poll(waiting.data(), waiting.size(), 50);
        // A long gap means that the supervisor itself was not running, as after Ctrl+Z. The show's silence then does
        // not count.
        const double now = steadySeconds();
        silentSeconds_ += std::min(now - std::exchange(before, now), 0.25);

        int status = 0;
        const bool hasEnded = waitpid(child_, &status, WNOHANG) == child_;
        exchangeLines();
        outcome_.hasExited = hasEnded && WIFEXITED(status);
        if (outcome_.hasExited) outcome_.exitStatus = WEXITSTATUS(status);
        if (hasEnded || (killedAt && now - *killedAt > kKilledSeconds)) {
            outcome_.suspectsHardware =
                usesHardware_ && (outcome_.hasFrozen || outcome_.hasExited || !crashedThread_.empty());
            suspectShaders(status);
            return outcome_;
        }

        if (stopRequested() && !stoppedAt) {
            stoppedAt = now;
            kill(child_, SIGTERM);
        }
        outcome_.hasFrozen = silentSeconds_ > (outcome_.hasDrawn ? kFrozenSeconds : kStartSeconds);
        const bool ignoresStop = stoppedAt && now - *stoppedAt > kStopSeconds;
        if ((outcome_.hasFrozen || ignoresStop) && !killedAt) {
            killedAt = now;
            kill(child_, SIGKILL);
        }
        // Both channels read as ready once the show has closed them, which would make this loop spin.
        if ((waiting[0].revents & POLLHUP) != 0) sleepSeconds(0.005);
    }
}

}  // namespace pvj
