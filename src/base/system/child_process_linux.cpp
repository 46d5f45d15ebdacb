#include <fcntl.h>
#include <sched.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <csignal>
#include <thread>

#include "base/diagnostics.hpp"
#include "base/system/child_process.hpp"
#include "base/system/system.hpp"
#include "base/text.hpp"

namespace pvj {
namespace {

void readWhatIsThere(int descriptor, std::string& text) {
    std::vector<char> bytes(std::size_t{1} << 16U);
    for (ssize_t count = 0; (count = read(descriptor, bytes.data(), bytes.size())) > 0;)
        text.append(bytes.data(), static_cast<std::size_t>(count));
}

/// With posix_spawn, since a fork would hold every thread of the show while its memory is mapped for the child.
int spawnSelf(std::vector<std::string> words, const std::array<int, 3>& standardStreams, pid_t& process) {
    words.insert(words.begin(), programFile());
    std::vector<char*> arguments;
    arguments.reserve(words.size() + 1);
    for (std::string& word : words) arguments.push_back(word.data());
    arguments.push_back(nullptr);

    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    int stream = 0;
    for (const int descriptor : standardStreams) posix_spawn_file_actions_adddup2(&actions, descriptor, stream++);
    posix_spawn_file_actions_addclosefrom_np(&actions, stream);
    const int error = posix_spawn(&process, arguments.front(), &actions, nullptr, arguments.data(), environ);
    posix_spawn_file_actions_destroy(&actions);
    return error;
}

}  // namespace

ChildProcess::ChildProcess(std::vector<std::string> arguments) {
    std::array<int, 2> input{-1, -1}, output{-1, -1}, messages{-1, -1};
    const bool hasPipes = pipe2(input.data(), O_CLOEXEC) == 0 && pipe2(output.data(), O_CLOEXEC) == 0 &&
                          pipe2(messages.data(), O_CLOEXEC) == 0;
    const int error = hasPipes ? spawnSelf(std::move(arguments), {input[0], output[1], messages[1]}, process_) : errno;
    for (const int ofChild : {input[0], output[1], messages[1]}) close(ofChild);
    inputEnd_ = input[1];
    outputEnd_ = output[0];
    messagesEnd_ = messages[0];
    if (error != 0) {
        for (const int own : {inputEnd_, outputEnd_, messagesEnd_}) close(own);
        throw Failure("cannot start another process: " + std::generic_category().message(error));
    }

    // The child is still loading its libraries, so it has one thread, and all later ones inherit this.
    const sched_param noPriority{};
    sched_setscheduler(process_, SCHED_IDLE, &noPriority);
    for (const int own : {inputEnd_, outputEnd_, messagesEnd_}) fcntl(own, F_SETFL, O_NONBLOCK);
    // A whole preview fits, and so do hours of messages while nobody polls.
    constexpr int kPipeBytes = 1 << 20;
    for (const int own : {outputEnd_, messagesEnd_}) fcntl(own, F_SETPIPE_SZ, kPipeBytes);
}

ChildProcess::~ChildProcess() {
    for (const int own : {inputEnd_, outputEnd_, messagesEnd_}) close(own);
    if (!hasSucceeded_) std::thread([process = process_] { waitpid(process, nullptr, 0); }).detach();
}

void ChildProcess::send(const std::string& line) const {
    const std::string text = line + "\n";
    [[maybe_unused]] const ssize_t written = write(inputEnd_, text.data(), text.size());
}

void ChildProcess::poll() {
    constexpr std::size_t kKeptMessageBytes = 8192;
    int status = 0;
    if (!hasSucceeded_ && waitpid(process_, &status, WNOHANG) == process_)
        hasSucceeded_ = WIFEXITED(status) && WEXITSTATUS(status) == 0;
    readWhatIsThere(outputEnd_, output_);
    readWhatIsThere(messagesEnd_, messages_);
    if (messages_.size() > kKeptMessageBytes) messages_.erase(0, messages_.size() - kKeptMessageBytes);
}

void ChildProcess::askToStop() const {
    if (!hasSucceeded_) kill(process_, SIGTERM);
}

std::string ChildProcess::lastMessage() const {
    std::vector<std::string> lines = split(messages_, '\n');
    std::erase(lines, "");
    return lines.empty() ? "" : lines.back();
}

}  // namespace pvj
