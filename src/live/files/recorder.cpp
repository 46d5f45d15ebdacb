#include "live/files/recorder.hpp"

#include <fmt/chrono.h>

namespace pvj {

Recorder::Recorder(std::shared_ptr<TakeFile> file, Disk& disk)
    : file_(std::move(file)), disk_(disk), saveKey_("the take " + file_->path().filename().string()) {}

/// Hands the lines on, and returns the save that writes them.
Saver::Save Recorder::flush() {
    unflushedSeconds_ = 0;
    file_->add(std::exchange(lines_, ""));
    return {.key = saveKey_, .write = [file = file_] { file->write(); }};
}

void Recorder::add(ShowState state) {
    Saver::Save save = flush();
    file_->add(std::move(state));
    disk_.saver.save(std::move(save));
    lastStateAt_ = seconds_;
}

bool Recorder::wantsEntryPoint() const {
    constexpr double kSecondsBetweenEntryPoints = 20;
    return seconds_ - lastStateAt_ >= kSecondsBetweenEntryPoints;
}

void Recorder::addEntryPoint(ShowState state) {
    file_->add(std::exchange(lines_, ""));
    file_->add(EntryPoint{std::move(state)});
    lastStateAt_ = seconds_;
}

void Recorder::add(const std::vector<ShaderVersion>& shaders) {
    for (const ShaderVersion& version : shaders) {
        if (!shaders_.update(version)) continue;
        file_->add(std::exchange(lines_, ""));
        file_->add(version);
    }
}

void Recorder::add(const FrameInput& input, const MissingPictures& missing) {
    constexpr double kMaxLostToACrash = 0.25;
    if (missing != missing_) lines_ += takeLine(missing);
    missing_ = missing;
    lines_ += takeLine(input);
    unflushedSeconds_ += input.seconds;
    seconds_ += input.seconds;
    if (unflushedSeconds_ > kMaxLostToACrash) disk_.saver.save(flush());
}

void Recorder::finish() {
    Saver::Save save = flush();
    save.onSaved = [file = file_, &log = disk_.log](Saver::Ticket) { log.info("recorded " + file->path().string()); };
    disk_.saver.save(std::move(save));
}

Path timestampedFile(std::string_view ending, std::chrono::system_clock::time_point now) {
    const auto milliseconds =
        std::chrono::duration_cast<std::chrono::milliseconds>(now.time_since_epoch()).count() % 1000;
    const std::tm local = fmt::localtime(std::chrono::system_clock::to_time_t(now));
    return ownFolder() / fmt::format("{:%Y-%m-%d_%H-%M-%S}-{:03}{}", local, milliseconds, ending);
}

}  // namespace pvj
