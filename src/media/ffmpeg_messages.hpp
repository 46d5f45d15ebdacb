#pragma once

#include <cstdarg>
#include <functional>
#include <string>
#include <string_view>

namespace pvj::av {

/// One line of FFmpeg's log. It lasts only for the call that it is given to.
struct Message {
    int level = 0;           ///< Such as AV_LOG_ERROR.
    void* sender = nullptr;  ///< The object of FFmpeg's that speaks, or null.
    const char* pattern = nullptr;
    std::va_list* values = nullptr;

    /// Such as "tls". Empty if there is no sender.
    std::string_view senderName() const;
    std::string text() const;
};

/// FFmpeg says some things only in its log, which is never printed, since it quotes addresses with their keys. While a
/// listener lives, it hears what FFmpeg says on the thread that made the listener.
class MessageListener {
public:
    explicit MessageListener(std::function<void(const Message&)> hear);
    ~MessageListener();
    MessageListener(const MessageListener&) = delete;
    MessageListener& operator=(const MessageListener&) = delete;

    /// For av_log_set_callback.
    static void dispatch(void* sender, int level, const char* pattern, std::va_list values);

private:
    std::function<void(const Message&)> hear_;
    MessageListener* outer_;
};

}  // namespace pvj::av
