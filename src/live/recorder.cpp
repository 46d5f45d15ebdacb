#include "live/recorder.hpp"

#include <fmt/chrono.h>

namespace pvj {

Recorder::Recorder(Path file, Log& log) : file_(std::move(file)), worker_(log) {
    worker_.post("", [this] {
        std::error_code reportedByTheWrite;
        std::filesystem::create_directories(file_.parent_path(), reportedByTheWrite);
        stream_.open(file_, std::ios::binary);
    });
}

void Recorder::write(const std::string& text) {
    if (!(stream_ << text << std::flush))
        throw Failure("cannot write " + file_.string() + "; the take ends here, and the show goes on");
}

void Recorder::flush() {
    unflushedSeconds_ = 0;
    worker_.post("", [this, text = std::exchange(lines_, "")] { write(text); });
}

void Recorder::add(Snapshot snapshot) {
    flush();
    worker_.post("", [this, held = std::move(snapshot)] { write(takeLines(held)); });
}

void Recorder::add(const FrameInput& input) {
    constexpr double kMaxLostToACrash = 0.25;
    lines_ += takeLine(input);
    unflushedSeconds_ += input.seconds;
    if (unflushedSeconds_ > kMaxLostToACrash) flush();
}

Path timestampedFile(std::string_view ending) {
    const auto now = std::chrono::system_clock::now();
    const auto milliseconds =
        std::chrono::duration_cast<std::chrono::milliseconds>(now.time_since_epoch()).count() % 1000;
    return homeFolder() / "portalvj" /
           fmt::format("{:%Y-%m-%d_%H-%M-%S}-{:03}{}", fmt::localtime(std::chrono::system_clock::to_time_t(now)),
                       milliseconds, ending);
}

}  // namespace pvj
