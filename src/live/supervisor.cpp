#include "live/supervisor.hpp"

#include <fcntl.h>
#include <fmt/core.h>
#include <poll.h>
#include <sys/wait.h>
#include <unistd.h>

#include <csignal>
#include <map>
#include <utility>

#include "base/files.hpp"
#include "base/system.hpp"
#include "base/text.hpp"
#include "base/time.hpp"
#include "live/signals.hpp"

namespace pvj {
namespace {

constexpr const char* kPipeVariable = "PORTALVJ_SUPERVISOR";
constexpr const char* kBannedVariable = "PORTALVJ_BANNED";
constexpr double kFrozenSeconds = 5, kStartSeconds = 30, kSettledSeconds = 20;
constexpr int kMaxQuickFailures = 8;

/// Lines down the pipe: "." for a heartbeat, "+file" while a file is read, "-file" after.
void tell(int pipe, const std::string& line) {
    if (pipe >= 0 && write(pipe, (line + "\n").data(), line.size() + 1) < 0)
        return;  // A full pipe must not hold the frame up.
}

class Reading {
public:
    Reading(int pipe, const std::string& path) : pipe_(pipe), name_(printable(path)) { tell(pipe_, "+" + name_); }
    ~Reading() { tell(pipe_, "-" + name_); }
    Reading(const Reading&) = delete;
    Reading& operator=(const Reading&) = delete;

private:
    int pipe_;
    std::string name_;
};

class ReportedStream : public VideoStream {
public:
    ReportedStream(int pipe, const PictureSource& source, const std::string& path, double seconds)
        : reading_(pipe, path), inner_(source.play(path, seconds)) {}
    std::shared_ptr<const VideoFrame> frameAt(double seconds, bool wait) override {
        return inner_->frameAt(seconds, wait);
    }
    std::string failure() const override { return inner_->failure(); }

private:
    Reading reading_;
    std::unique_ptr<VideoStream> inner_;
};

struct Run {
    int status = 0;
    bool played = false, froze = false;
    std::multiset<std::string> reading;
};

pid_t startChild(int pipe, const std::vector<std::string>& banned) {
    const Path program = programFile();
    std::vector<std::string> words = programArguments();
    std::vector<char*> arguments;
    arguments.reserve(words.size() + 1);
    for (std::string& word : words) arguments.push_back(word.data());
    arguments.push_back(nullptr);
    setenv(kPipeVariable, std::to_string(pipe).c_str(), 1);
    setenv(kBannedVariable, join(banned, "\n").c_str(), 1);
    const pid_t child = fork();
    if (child < 0) throw Failure("cannot start the show");
    if (child > 0) return child;
    dieWithParent();  // Not cleanly, which would discard the saved state.
    execv(program.c_str(), arguments.data());
    _exit(1);
}

Run runOnce(const std::vector<std::string>& banned) {
    std::array<int, 2> ends{};
    if (pipe2(ends.data(), O_NONBLOCK) != 0) throw Failure("cannot start the show");
    const pid_t child = startChild(ends[1], banned);
    close(ends[1]);
    Run run;
    std::string text;
    double deadline = steadySeconds() + kStartSeconds;
    for (bool ended = false, stopping = false; !ended;) {
        pollfd waiting{ends[0], POLLIN, 0};
        poll(&waiting, 1, 50);
        ended = waitpid(child, &run.status, WNOHANG) == child;
        std::array<char, 4096> bytes{};
        for (ssize_t count = 0; (count = read(ends[0], bytes.data(), bytes.size())) > 0;)
            text.append(bytes.data(), static_cast<std::size_t>(count));
        for (std::size_t end = 0; (end = text.find('\n')) != std::string::npos; text.erase(0, end + 1)) {
            const std::string name = text.substr(1, end - 1);
            if (text[0] == '+') run.reading.insert(name);
            if (text[0] == '-') run.reading.extract(name);
            if (text[0] == '.') deadline = steadySeconds() + kFrozenSeconds;
            run.played = run.played || text[0] == '.';
        }
        if (!ended && stopSignalled() && !std::exchange(stopping, true)) kill(child, SIGTERM);
        if (!ended && steadySeconds() > deadline) run.froze = kill(child, SIGKILL) == 0;
    }
    close(ends[0]);
    return run;
}

}  // namespace

int supervise(Log& log) {
    std::map<std::string, int> strikes;
    std::vector<std::string> banned;
    for (int quickFailures = 0; quickFailures < kMaxQuickFailures;) {
        const double start = steadySeconds();
        const Run run = runOnce(banned);
        if (stopSignalled()) return 0;
        // A wrong call or a wrong file ends before the first frame, and would do so again.
        if (WIFEXITED(run.status) && (WEXITSTATUS(run.status) == 0 || !run.played)) return WEXITSTATUS(run.status);
        log.warn(run.froze ? "the show froze; restarting it" : "the show crashed; restarting it");
        for (const std::string& file : std::set(run.reading.begin(), run.reading.end())) {
            if (++strikes[file] == 2) banned.push_back(file);
        }
        quickFailures = steadySeconds() - start < kSettledSeconds ? quickFailures + 1 : 0;
    }
    throw Failure(fmt::format("the show failed {} times running; giving up", kMaxQuickFailures));
}

bool SupervisedSource::hasSupervisor() {
    return std::getenv(kPipeVariable) != nullptr;
}

SupervisedSource::SupervisedSource(const PictureSource& inner) : inner_(inner) {
    if (!hasSupervisor()) return;
    pipe_ = static_cast<int>(parseNumber(std::getenv(kPipeVariable)).value_or(-1));
    const char* banned = std::getenv(kBannedVariable);
    for (const std::string& file : split(banned != nullptr ? banned : "", '\n')) banned_.insert(file);
}

void SupervisedSource::heartbeat(double now) {
    if (now - lastBeat_ < 0.25) return;
    lastBeat_ = now;
    tell(pipe_, ".");
}

Picture SupervisedSource::decode(const std::string& path, std::size_t maxPixels) const {
    if (banned_.contains(printable(path))) throw Failure("the show crashed twice while reading it");
    const Reading reading(pipe_, path);
    return inner_.decode(path, maxPixels);
}

std::unique_ptr<VideoStream> SupervisedSource::play(const std::string& path, double seconds) const {
    return std::make_unique<ReportedStream>(pipe_, inner_, path, seconds);
}

}  // namespace pvj
