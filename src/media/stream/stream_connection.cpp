#include "media/stream/stream_connection.hpp"

#include <fmt/core.h>

#include <cstdlib>

#include "base/diagnostics.hpp"
#include "base/time.hpp"

namespace pvj {

StreamConnection::StreamConnection(const StreamTarget& target, std::stop_token stop)
    : target_(target), stop_(std::move(stop)), reason_(target), options_("protocol_whitelist=srt,rtmp,rtmps,tls,tcp") {}

// An RTMP server that gets no goodbye takes the end for a dropped line, and may keep the stream live for minutes.
StreamConnection::~StreamConnection() {
    if (!hasTimedOut_) allowTime();
    container_.reset();
}

void StreamConnection::allowTime() {
    allowedAt_ = steadySeconds();
}

/// FFmpeg calls it before every read and write, and while it waits.
bool StreamConnection::mustGiveUp() {
    constexpr double kPatienceSeconds = 8;
    constexpr double kGoodbyeSeconds = 0.5;
    if (!isOpen_) setTlsOptions();
    if (!isOpen_ && stop_.stop_requested()) return true;
    hasTimedOut_ = steadySeconds() - allowedAt_ > (stop_.stop_requested() ? kGoodbyeSeconds : kPatienceSeconds);
    return hasTimedOut_;
}

/// FFmpeg verifies nothing unless it is asked to. A TLS connection uses these options up, and RTMP makes a second one
/// for a server that wants a password. So they are set again for as long as the connection is opening.
void StreamConnection::setTlsOptions() {
    if (!target_.address.starts_with("rtmps")) return;
    options_.set("tls_verify", "1");
    // Like the other kinds of stream, it goes straight to its receiver, whatever proxy is set for the web.
    options_.set("http_proxy", "");
    // GnuTLS does not read this variable by itself. Without it, the system's authorities are trusted.
    const char* authorities = std::getenv("SSL_CERT_FILE");
    if (authorities != nullptr && *authorities != 0) options_.set("ca_file", authorities);
}

void StreamConnection::open() {
    const bool isSrt = target_.address.starts_with("srt");
    container_ = av::makeContainer(isSrt ? "mpegts" : "flv");
    container_->interrupt_callback = {
        [](void* self) { return static_cast<StreamConnection*>(self)->mustGiveUp() ? 1 : 0; }, this};
    // MPEG-TS stamps each frame this far ahead of its clock, which leaves a hardware decoder time to decode it.
    constexpr int kDecodingMicroseconds = 200'000;
    container_->max_delay = kDecodingMicroseconds;
    if (!target_.passphrase.empty()) options_.set("passphrase", target_.passphrase);
    if (!target_.streamId.empty()) options_.set("streamid", target_.streamId);
    setTlsOptions();
    allowTime();
    const int result = avio_open2(&container_->pb, target_.address.c_str(), AVIO_FLAG_WRITE,
                                  &container_->interrupt_callback, options_.address());
    if (result == AVERROR(EIO) || result == AVERROR_EOF) {
        throw Failure(isSrt ? "no connection (nothing answers at that port)"
                            : "no connection (the server hung up, as many do when the key is wrong)");
    }
    av::check(result, "no connection");
    isOpen_ = true;
    reason_.forget();
}

std::string StreamConnection::explain(const std::exception& error) const {
    const std::string reason = reason_.get();
    // A wait that is broken off makes FFmpeg name false reasons. An SRT listener waits on after it has refused a
    // caller.
    if (hasTimedOut_ && (reason.empty() || !target_.address.starts_with("srt"))) return "it does not answer";
    if (reason.empty()) return error.what();
    return fmt::format("{} ({})", isOpen_ ? "the connection broke" : "no connection", reason);
}

}  // namespace pvj
