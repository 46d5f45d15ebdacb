#include "live/files/take_file.hpp"

#include <fcntl.h>
#include <fmt/core.h>
#include <unistd.h>

namespace pvj {
namespace {

/// Hours of a performance. Past this, what follows is dropped.
constexpr std::size_t kMaxUnwrittenBytes = std::size_t{256} << 20U;

[[noreturn]] void throwWriteError(const Path& file, int error) {
    throw Failure(fmt::format("cannot write {}: {}", file.string(), std::generic_category().message(error)));
}

}  // namespace

TakeFile::~TakeFile() {
    if (descriptor_ >= 0) close(descriptor_);
}

void TakeFile::add(Part part) {
    const std::scoped_lock lock(mutex_);
    parts_.push_back(std::move(part));
}

Path TakeFile::path() const {
    const std::scoped_lock lock(mutex_);
    return path_;
}

void TakeFile::open() {
    const Path wanted = path();
    std::error_code reportedByTheOpen;
    std::filesystem::create_directories(wanted.parent_path(), reportedByTheOpen);
    Path file = wanted;
    for (int number = 2;; ++number) {
        descriptor_ = ::open(file.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
        if (descriptor_ >= 0) break;
        if (errno != EEXIST) throwWriteError(file, errno);
        file.replace_filename(fmt::format("{}-{}{}", wanted.stem().string(), number, wanted.extension().string()));
    }
    log_.info("recording to " + file.string());
    const std::scoped_lock lock(mutex_);
    path_ = file;
}

void TakeFile::write() {
    std::unique_lock lock(mutex_);
    const std::deque<Part> parts = std::exchange(parts_, {});
    lock.unlock();
    for (const Part& part : parts) {
        if (unwritten_.size() > kMaxUnwrittenBytes && !std::exchange(hasOverflowed_, true))
            log_.warn("too much of " + path().string() +
                      " waits for the disk; the take ends here, and the show goes on");
        if (hasOverflowed_) break;
        if (const auto* lines = std::get_if<std::string>(&part)) unwritten_ += *lines;
        if (const auto* state = std::get_if<ShowState>(&part)) unwritten_ += states_.lines(*state);
        if (const auto* entry = std::get_if<EntryPoint>(&part)) unwritten_ += states_.lines(*entry);
        if (const auto* shader = std::get_if<ShaderVersion>(&part)) unwritten_ += takeLine(**shader);
    }
    if (descriptor_ < 0) open();
    while (!unwritten_.empty()) {
        const ssize_t count = ::write(descriptor_, unwritten_.data(), unwritten_.size());
        if (count < 0 && errno != EINTR) throwWriteError(path(), errno);
        if (count > 0) unwritten_.erase(0, static_cast<std::size_t>(count));
    }
}

}  // namespace pvj
