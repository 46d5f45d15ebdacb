#include "live/supervision/supervisor_link.hpp"

#include <unistd.h>

#include <csignal>
#include <cstring>

#include "base/fault_guard.hpp"
#include "base/system/system.hpp"
#include "base/text.hpp"
#include "live/supervision/protocol.hpp"

namespace pvj {
namespace {

int crashPipe = -1;  // A signal handler can reach nothing else.

void reportCrash(int signal) {
    std::array<char, sizeof(ThreadName) + 2> line{'!'};
    const ThreadName name = threadName();
    const std::size_t length = std::strlen(name.data());
    std::memcpy(&line[1], name.data(), length);
    line[length + 1] = '\n';
    [[maybe_unused]] const ssize_t written = write(crashPipe, line.data(), length + 2);
    std::signal(signal, SIG_DFL);
    std::raise(signal);
}

void writeAll(int descriptor, std::string_view text) {
    while (!text.empty()) {
        const ssize_t count = write(descriptor, text.data(), text.size());
        if (count < 0 && errno != EINTR) throw Failure("the supervisor has gone");
        if (count > 0) text.remove_prefix(static_cast<std::size_t>(count));
    }
}

/// While it lives, the calling thread has that name, and so does every thread that it starts.
class ThreadTag {
public:
    explicit ThreadTag(const std::string& tag) { setThreadName(tag.c_str()); }
    ~ThreadTag() { setThreadName(before_.data()); }
    ThreadTag(const ThreadTag&) = delete;
    ThreadTag& operator=(const ThreadTag&) = delete;

private:
    ThreadName before_ = threadName();
};

/// While it lives, the supervisor counts that shader as being drawn with.
class DrawingReport {
public:
    DrawingReport(const SupervisorLink& link, std::string tag) : link_(link), tag_(std::move(tag)) {
        link_.tell('>', tag_);
    }
    ~DrawingReport() { link_.tell('<', tag_); }
    DrawingReport(const DrawingReport&) = delete;
    DrawingReport& operator=(const DrawingReport&) = delete;

private:
    const SupervisorLink& link_;
    std::string tag_;
};

}  // namespace

std::unique_ptr<SupervisorLink> SupervisorLink::connect(Log& log) {
    const char* channels = std::getenv(supervision::kChannelsVariable);
    const std::vector<std::string> words = split(channels != nullptr ? channels : "", ' ');
    if (words.size() != 2) return nullptr;
    const auto descriptor = [](const std::string& word) { return static_cast<int>(parseNumber(word).value_or(-1)); };
    crashPipe = descriptor(words[0]);
    for (const int signal : {SIGSEGV, SIGBUS, SIGFPE, SIGILL, SIGABRT}) std::signal(signal, reportCrash);
    return std::make_unique<SupervisorLink>(descriptor(words[0]), descriptor(words[1]), log);
}

SupervisorLink::SupervisorLink(int pipe, int socket, Log& log) : pipe_(pipe), socket_(socket), log_(log), sender_(log) {
    const char* banned = std::getenv(supervision::kBannedVariable);
    for (const std::string& tag : split(banned != nullptr ? banned : "", ' ')) banned_.insert(tag);
}

std::optional<SupervisorLink::Handover> SupervisorLink::receive() const {
    std::string text;
    std::vector<char> bytes(std::size_t{1} << 16U);
    while (text != "\n" && !text.ends_with("\n\n")) {
        const ssize_t count = read(socket_, bytes.data(), bytes.size());
        if (count <= 0) return std::nullopt;
        text.append(bytes.data(), static_cast<std::size_t>(count));
    }
    std::optional<Handover> handover;
    attempt(log_, "what the supervisor kept is of no use: ", [&] {
        for (const std::string& line : split(text, '\n')) {
            if (line.starts_with('d')) handover = Handover{.setup = readSetup(line.substr(1)), .state = std::nullopt};
            if (line.starts_with('s') && handover) handover->state = readState(line.substr(1)).state;
        }
    });
    return handover;
}

void SupervisorLink::tell(char kind, const std::string& text) const {
    const std::string line = kind + text + "\n";
    [[maybe_unused]] const ssize_t written = write(pipe_, line.data(), line.size());
}

void SupervisorLink::heartbeat(double now) {
    constexpr double kHeartbeatSeconds = 0.25;
    if (now - lastHeartbeat_ < kHeartbeatSeconds) return;
    lastHeartbeat_ = now;
    tell('.', "");
}

void SupervisorLink::reportHardware(bool isInUse) {
    if (std::exchange(usesHardware_, isInUse) != isInUse) tell('h', isInUse ? "1" : "0");
}

void SupervisorLink::send(const std::shared_ptr<const Snapshot>& snapshot) {
    sender_.postLatest("", [this, snapshot] { writeSnapshot(*snapshot); });
}

void SupervisorLink::writeSnapshot(const Snapshot& snapshot) {
    if (sentSetup_ != snapshot.setup) writeAll(socket_, "d" + setupText(snapshot.setup) + "\n");
    sentSetup_ = snapshot.setup;
    writeAll(socket_, "s" + stateText({.state = snapshot.state}) + "\n");
}

// libvips and GL drivers work on threads that they keep and name themselves, so the source is also announced for as
// long as the work takes.
void SupervisedProvider::workOn(const SourceSpec& source, const std::function<void()>& work) const {
    const std::string tag = supervision::tagOf(source);
    if (link_.isBanned(tag)) throw Failure("the show crashed twice while reading it");
    const ThreadTag named(tag);
    link_.tell('+', tag);
    try {
        work();
    } catch (...) {
        link_.tell('-', tag);
        throw;
    }
    link_.tell('-', tag);
}

std::shared_ptr<void> SupervisedProvider::beginDrawingWith(const SourceSpec& shader, std::uint64_t version) const {
    const std::string tag = supervision::tagOf(shader, version);
    if (link_.isBanned(tag))
        throw Failure(
            "the show crashed or froze twice while it drew this shader; it is bypassed until it is saved again");
    return std::make_shared<DrawingReport>(link_, tag);
}

Picture SupervisedProvider::decode(const SourceSpec& source, std::size_t maxPixels) const {
    Picture picture;
    workOn(source, [&] { picture = inner_.decode(source, maxPixels); });
    return picture;
}

std::unique_ptr<VideoStream> SupervisedProvider::play(const SourceSpec& source) const {
    const ThreadTag named(supervision::tagOf(source));
    return inner_.play(source);
}

}  // namespace pvj
