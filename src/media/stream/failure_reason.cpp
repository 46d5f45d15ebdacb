#include "media/stream/failure_reason.hpp"

#include <srt.h>

#include <array>

#include "base/text.hpp"
#include "media/ffmpeg.hpp"

namespace pvj {
namespace {

struct KnownError {
    std::string_view start;  ///< Of FFmpeg's line.
    const char* reason;
};

constexpr std::array kKnownErrors{
    KnownError{"Failed to resolve hostname", "its host name cannot be found"},
    KnownError{"Peer certificate failed verification", "its certificate is not trusted, or has expired"},
    KnownError{"Unable to verify peer certificate", "its certificate cannot be verified"},
    KnownError{"The certificate's owner does not match", "its certificate is for another host name"},
    KnownError{"Cannot read RTMP handshake response", "what answers there is no RTMP server"},
    KnownError{"No credentials set", "the server wants a user's name and a password in the address"},
    KnownError{"Incorrect username", "the user's name or the password is wrong"},
    KnownError{"failed to set option SRTO_", "SRT refuses the value of an option in the address"}};

std::string reasonForSrt(int rejection) {
    switch (rejection) {
        case SRT_REJ_BADSECRET: return "incorrect passphrase";
        case SRT_REJ_UNSECURE: return "only one of the two ends has a passphrase";
        case SRT_REJ_TIMEOUT: return "";
        case SRT_REJ_PEER:
        case SRT_REJC_PREDEFINED: return "the receiver rejected it; check the streamid";
        default: return srt_rejectreason_str(rejection);
    }
}

}  // namespace

FailureReason::FailureReason(const StreamTarget& target)
    : target_(target), listener_([this](const av::Message& message) { hearFfmpeg(message); }) {
    srt_setloghandler(this, [](void* self, int /*level*/, const char* /*file*/, int /*line*/, const char* /*area*/,
                               const char* text) { static_cast<FailureReason*>(self)->hearSrt(text); });
}

// libsrt holds one lock to call a handler and to change it, so no call is under way after this.
FailureReason::~FailureReason() {
    srt_setloghandler(nullptr, nullptr);
}

void FailureReason::note(const std::string& reason) {
    if (get().empty()) reason_.set(reason);
}

void FailureReason::hearFfmpeg(const av::Message& message) {
    constexpr std::string_view kFromServer = "Server error: ";
    if (message.level > AV_LOG_ERROR) return;
    const std::string text = message.text();
    for (const KnownError& known : kKnownErrors) {
        if (text.starts_with(known.start)) return note(known.reason);
    }
    if (text.starts_with(kFromServer))
        note("the server says: " + printable(withoutSecrets(text.substr(kFromServer.size()), target_)));
    // The TLS layer knows only the host and the port.
    if (message.senderName() == "tls") note("TLS: " + text);
}

void FailureReason::hearSrt(std::string_view line) {
    const auto noteIfNamed = [&](int rejection) {
        if (line.find(srt_rejectreason_str(rejection)) != std::string_view::npos) note(reasonForSrt(rejection));
    };
    for (int rejection = SRT_REJ_SYSTEM; rejection < SRT_REJ_E_SIZE; ++rejection) noteIfNamed(rejection);
    noteIfNamed(SRT_REJC_PREDEFINED);
}

}  // namespace pvj
