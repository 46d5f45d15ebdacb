#include "live/files/saver.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "base/system/system.hpp"
#include "base/time.hpp"

namespace pvj {
namespace {
constexpr double kRetrySeconds = 1;
constexpr double kStuckSaveSeconds = 5;
}  // namespace

Saver::Ticket Saver::save(Save save) {
    Entry& entry = entries_[save.key];
    entry.waiting = Attempt{.save = std::move(save), .ticket = ++lastTicket_};
    if (!entry.running && entry.failure.empty()) start(entry);
    return lastTicket_;
}

Saver::Ticket Saver::savedTicket(const std::string& key) const {
    const auto found = entries_.find(key);
    return found == entries_.end() ? 0 : found->second.saved;
}

void Saver::start(Entry& entry) {
    entry.running = std::exchange(entry.waiting, std::nullopt);
    entry.startedAt = now_;
    const Save& save = entry.running->save;
    workers_.post(save.key, [this, key = save.key, write = save.write] {
        Result result{.key = key};
        try {
            write();
        } catch (const SaveRefused& refusal) {
            result = {.key = key, .failure = refusal.what(), .isRefused = true};
        } catch (const std::exception& error) {
            result.failure = error.what();
        }
        results_.post(std::move(result), 0);
    });
}

void Saver::conclude(const Result& result) {
    Entry& entry = entries_[result.key];
    Attempt attempt = *std::exchange(entry.running, std::nullopt);
    if (result.isRefused) {
        entry.failure.clear();
        log_.warn(result.failure);
        if (attempt.save.onRefused) attempt.save.onRefused(attempt.ticket, result.failure);
    } else if (!result.failure.empty()) {
        const std::string failure = fmt::format("{}; still trying to save {}", result.failure, result.key);
        if (std::exchange(entry.failure, failure) != failure) log_.warn(failure);
        if (!entry.waiting) entry.waiting = std::move(attempt);
        entry.retryAt = now_ + kRetrySeconds;
    } else {
        const bool hadFailed = !std::exchange(entry.failure, "").empty();
        if (hadFailed && !attempt.save.removes) log_.info("could save " + result.key + " again");
        entry.saved = attempt.ticket;
        if (attempt.save.onSaved) attempt.save.onSaved(attempt.ticket);
    }
}

void Saver::poll(double now) {
    now_ = now;
    for (const Result& result : results_.collect().items) conclude(result);
    for (auto& [key, entry] : entries_) {
        if (entry.waiting && !entry.running && (entry.failure.empty() || now >= entry.retryAt)) start(entry);
        if (entry.running && entry.failure.empty() && entry.startedAt > 0 &&
            now - entry.startedAt > kStuckSaveSeconds) {
            entry.failure = "the disk does not answer; still trying to save " + key;
            log_.warn(entry.failure);
        }
    }
}

std::vector<std::string> Saver::failures() const {
    std::vector<std::string> lines;
    for (const auto& [key, entry] : entries_) {
        if (!entry.failure.empty()) lines.push_back(entry.failure);
    }
    return lines;
}

void Saver::wait(double seconds) {
    // The clock of `poll` stands still from here on, so what fails now is not tried again.
    for (auto& [key, entry] : entries_) entry.retryAt = now_;
    const auto isRunning = [](const auto& entry) { return entry.second.running.has_value(); };
    const double deadline = steadySeconds() + seconds;
    for (poll(now_); std::ranges::any_of(entries_, isRunning) && steadySeconds() < deadline; poll(now_))
        sleepSeconds(0.001);
}

void Saver::finish(double seconds) {
    wait(seconds);
    for (const auto& [key, entry] : entries_) {
        if (entry.running || entry.waiting) log_.warn("ending without having saved " + key);
    }
}

void setDamagedFileAside(const Path& file, Log& log) {
    const Path kept = setAside(file);
    log.warn(fmt::format("{} cannot be read, and has been set aside as {}", file.string(), kept.filename().string()));
}

}  // namespace pvj
