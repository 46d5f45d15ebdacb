#include "base/log.hpp"

#include <spdlog/async.h>
#include <spdlog/sinks/stdout_sinks.h>

#include <deque>
#include <mutex>
#include <unordered_set>

#include "base/text.hpp"

namespace pvj {
namespace {
constexpr std::size_t kQueuedLines = 1024;
constexpr std::size_t kKeptWarnings = 200;
/// Past this many, the oldest are forgotten and may be said again. A new one is always said.
constexpr std::size_t kMaxSaidOnce = 200'000;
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
    std::unordered_set<std::size_t> said;  ///< By hash.
    std::deque<std::size_t> saidInOrder;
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

bool Log::isNew(const std::string& message) {
    const std::scoped_lock lock(state_->mutex);
    const std::size_t hash = std::hash<std::string>()(message.substr(0, kLongestLine));
    if (!state_->said.insert(hash).second) return false;
    state_->saidInOrder.push_back(hash);
    if (state_->saidInOrder.size() > kMaxSaidOnce) {
        state_->said.erase(state_->saidInOrder.front());
        state_->saidInOrder.pop_front();
    }
    return true;
}

void Log::warnOnce(const std::string& message) {
    if (isNew(message)) warn(message);
}

void Log::report(const Diagnostics& diagnostics) {
    for (const Diagnostic& diagnostic : diagnostics.sorted()) {
        if (!diagnostic.isSaidOnce || isNew(diagnostic.message)) warn(diagnostic.text());
    }
}

std::vector<std::string> Log::warnings() const {
    const std::scoped_lock lock(state_->mutex);
    return state_->warnings;
}

}  // namespace pvj
