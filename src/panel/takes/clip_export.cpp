#include "panel/takes/clip_export.hpp"

#include <fmt/format.h>
#include "base/text.hpp"
#include "base/time.hpp"

namespace pvj {
namespace {

Path freeFileForClip(const std::string& name) {
    std::error_code reportedByTheRender;
    std::filesystem::create_directories(ownFolder(), reportedByTheRender);
    return freePath(ownFolder() / (fileNameFor(name) + ".mp4"));
}

std::vector<std::string> renderArguments(const ClipExport::Wish& wish, const Path& file) {
    const auto seconds = [](double number) { return fmt::format("{:.3f}", number); };
    std::vector<std::string> words{"render",     "--progress",
                                   "--take",     wish.take,
                                   "--out",      file,
                                   "--size",     toText(wish.size),
                                   "--fps",      std::to_string(wish.framesASecond),
                                   "--time",     seconds(wish.part.low),
                                   "--duration", seconds(wish.part.high - wish.part.low)};
    if (!wish.song.empty()) words.insert(words.end(), {"--audio", wish.song, "--audio-start", seconds(wish.songStart)});
    return words;
}

}  // namespace

ClipExport::ClipExport(const Wish& wish) : file_(freeFileForClip(wish.name)), process_(renderArguments(wish, file_)) {}

// Each whole line has the frames done and the frames in all.
void ClipExport::poll() {
    process_.poll();
    std::string& lines = process_.output();
    const std::size_t end = lines.rfind('\n');
    if (end == std::string::npos) return;
    const std::size_t start = end == 0 ? 0 : lines.rfind('\n', end - 1) + 1;
    const std::vector<std::string> numbers = split(lines.substr(start, end - start), ' ');
    lines.erase(0, end + 1);
    if (numbers.size() != 2) return;
    if (progress_ == 0) firstFrameAt_ = steadySeconds();
    progress_ = saturate(parseNumber(numbers[0]).value_or(0) / std::max(parseNumber(numbers[1]).value_or(1), 1.0));
}

void ClipExport::cancel() {
    isCancelled_ = true;
    process_.askToStop();
}

ClipExport::State ClipExport::state() const {
    if (process_.hasSucceeded() == true) return State::Done;
    if (isCancelled_) return State::Cancelled;
    return process_.hasSucceeded() ? State::Failed : State::Running;
}

std::optional<double> ClipExport::secondsLeft() const {
    constexpr double kSecondsToGoBy = 3;
    const double seconds = steadySeconds() - firstFrameAt_;
    if (progress_ == 0 || seconds < kSecondsToGoBy) return std::nullopt;
    return seconds * (1 - progress_) / progress_;
}

}  // namespace pvj
