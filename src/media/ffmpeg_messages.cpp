#include "media/ffmpeg_messages.hpp"

#include <array>
#include <cstdio>
#include <utility>

#include "base/text.hpp"
#include "media/ffmpeg.hpp"

namespace pvj::av {
namespace {
/// FFmpeg has one callback for the whole process, and passes it nothing of the caller's.
thread_local MessageListener* listenerOfThisThread = nullptr;
}  // namespace

std::string_view Message::senderName() const {
    const AVClass* kind = sender != nullptr ? *static_cast<const AVClass**>(sender) : nullptr;
    return kind != nullptr && kind->item_name != nullptr ? kind->item_name(sender) : "";
}

std::string Message::text() const {
    std::array<char, 1024> line{};
    std::va_list copy;
    va_copy(copy, *values);
    std::vsnprintf(line.data(), line.size(), pattern, copy);
    va_end(copy);
    return std::string(trim(line.data()));
}

MessageListener::MessageListener(std::function<void(const Message&)> hear)
    : hear_(std::move(hear)), outer_(std::exchange(listenerOfThisThread, this)) {
    start();
}

MessageListener::~MessageListener() {
    listenerOfThisThread = outer_;
}

void MessageListener::dispatch(void* sender, int level, const char* pattern, std::va_list values) {
    if (listenerOfThisThread == nullptr) return;
    std::va_list copy;
    va_copy(copy, values);
    listenerOfThisThread->hear_({.level = level, .sender = sender, .pattern = pattern, .values = &copy});
    va_end(copy);
}

}  // namespace pvj::av
