#include "base/log.hpp"

#include <spdlog/async.h>
#include <spdlog/sinks/stdout_sinks.h>

#include <mutex>
#include <set>

#include "base/text.hpp"

namespace pvj {
namespace {
constexpr std::size_t kQueuedLines = 1024;
constexpr std::size_t kKeptWarnings = 200;
constexpr std::size_t kMaxSaidOnce = 1000;
constexpr std::size_t kLongestLine = 1000;

std::string asLine(const std::string& message) {
    return printable(message.substr(0, kLongestLine));
}
}  // namespace

struct Log::State {
    std::shared_ptr<spdlog::details::thread_pool> writer =
        std::make_shared<spdlog::details::thread_pool>(kQueuedLines, 1);
    std::shared_ptr<spdlog::async_logger> logger =
        std::make_shared<spdlog::async_logger>("portalvj", std::make_shared<spdlog::sinks::stderr_sink_mt>(), writer,
                                               spdlog::async_overflow_policy::overrun_oldest);
    std::mutex mutex;
    std::vector<std::string> warnings;
    std::set<std::string> said;
    Line last;
};

Log::Log(Output output) : state_(std::make_unique<State>()) {
    state_->logger->set_pattern("%v");
    if (output == Output::None) state_->logger->set_level(spdlog::level::off);
}

Log::~Log() = default;

void Log::say(const std::string& message, bool isWarning) {
    const std::string text = asLine(message);
    state_->logger->info(text);
    const std::scoped_lock lock(state_->mutex);
    state_->last = {text, isWarning};
    if (!isWarning) return;
    if (state_->warnings.size() == kKeptWarnings) state_->warnings.erase(state_->warnings.begin());
    state_->warnings.push_back(text);
}

void Log::info(const std::string& message) {
    say(message, false);
}

void Log::printOnly(const std::string& message) {
    state_->logger->info(asLine(message));
}

void Log::warn(const std::string& message) {
    say(message, true);
}

Log::Line Log::lastLine() const {
    const std::scoped_lock lock(state_->mutex);
    return state_->last;
}

void Log::warnOnce(const std::string& message) {
    {
        const std::scoped_lock lock(state_->mutex);
        if (state_->said.size() == kMaxSaidOnce || !state_->said.insert(message.substr(0, kLongestLine)).second) return;
    }
    warn(message);
}

void Log::report(const Diagnostics& diagnostics) {
    for (const Diagnostic& diagnostic : diagnostics.sorted()) warn(diagnostic.text());
}

std::vector<std::string> Log::warnings() const {
    const std::scoped_lock lock(state_->mutex);
    return state_->warnings;
}

}  // namespace pvj
