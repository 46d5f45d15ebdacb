#include "base/time.hpp"

#include <fmt/core.h>

#include <array>
#include <chrono>
#include <thread>

#include "base/text.hpp"

namespace pvj {

double steadySeconds() {
    return std::chrono::duration<double>(std::chrono::steady_clock::now().time_since_epoch()).count();
}

double threadSeconds() {
    timespec time{};
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &time);
    return static_cast<double>(time.tv_sec) + static_cast<double>(time.tv_nsec) * 1e-9;
}

void sleepUnlessStopped(double seconds, const std::stop_token& stop) {
    constexpr double kPollSeconds = 0.02;
    for (const double until = steadySeconds() + seconds; !stop.stop_requested() && steadySeconds() < until;)
        sleepSeconds(kPollSeconds);
}

void sleepSeconds(double seconds) {
    std::this_thread::sleep_for(std::chrono::duration<double>(seconds));
}

double Duration::seconds(const MusicalTime& music) const {
    return unit == TimeUnit::Seconds ? amount : beats(music) * 60 / music.bpm;
}

double Duration::beats(const MusicalTime& music) const {
    if (unit == TimeUnit::Seconds) return amount * music.bpm / 60;
    return unit == TimeUnit::Bars ? amount * music.beatsPerBar : amount;
}

std::optional<double> beatsSinceGrid(const MusicalTime& music, double grid) {
    constexpr double kRoundingSlack = 1e-7;
    const double since = wrap(music.beat + kRoundingSlack, grid);
    return since < music.stride ? std::optional(since) : std::nullopt;
}

double progressAfter(double progress, Duration length, double seconds, const MusicalTime& music) {
    constexpr double kRoundingSlack = 1e-9;
    if (length.amount <= 0) return 1;
    progress += length.unit == TimeUnit::Seconds ? seconds / length.amount : music.stride / length.beats(music);
    return progress > 1 - kRoundingSlack ? 1 : progress;
}

std::optional<Duration> parseDuration(std::string_view text) {
    struct Unit {
        std::string_view spellings;
        Duration one;
    };
    constexpr std::array kUnits{
        Unit{"ms", {0.001}},          Unit{"s sec second seconds", {1}},        Unit{"min minute minutes", {60}},
        Unit{"h hour hours", {3600}}, Unit{"beat beats", {1, TimeUnit::Beats}}, Unit{"bar bars", {1, TimeUnit::Bars}}};
    constexpr double kLongest = 1e6;

    const std::size_t unitStart = std::min(text.find_first_not_of("0123456789./ "), text.size());
    const std::vector<std::string> fraction = split(text.substr(0, unitStart), '/');
    if (fraction.empty() || fraction.size() > 2) return std::nullopt;
    const double divisor = fraction.size() == 2 ? parseNumber(fraction[1]).value_or(0) : 1;
    const std::optional<double> count = parseNumber(fraction[0]);
    if (!count || divisor <= 0 || *count / divisor > kLongest) return std::nullopt;

    const std::string written = foldCase(trim(text.substr(unitStart)));
    if (written.empty() && *count == 0) return Duration{};
    for (const Unit& unit : kUnits) {
        for (const std::string& spelling : split(unit.spellings, ' ')) {
            if (spelling == written) return Duration{unit.one.amount * *count / divisor, unit.one.unit};
        }
    }
    return std::nullopt;
}

std::string toText(const Duration& duration) {
    std::string amount = fmt::format("{:.6f}", duration.amount);
    amount.erase(amount.find_last_not_of('0') + 1);
    if (amount.ends_with('.')) amount.pop_back();
    if (duration.unit == TimeUnit::Seconds) return amount + "s";
    return amount + (duration.unit == TimeUnit::Beats ? " beat" : " bar") + (duration.amount == 1 ? "" : "s");
}

}  // namespace pvj
