#pragma once

#include <string>

namespace pvj {

/// Where the picture goes besides the outputs. Only the command line and the panel set it. The address holds a stream
/// key, so it is kept in memory alone, and messages name only its `receiverOf`. No message holds the remote's key.
struct Sending {
    bool shares = false;
    bool streams = false;
    std::string streamAddress{};
    bool servesRemote = false;
    std::string remoteKey{};  ///< Empty until the remote is first switched on. It lasts for one show.
    bool operator==(const Sending&) const = default;
};

/// 128 random bits, as 32 hexadecimal digits. Throws Failure.
std::string newRemoteKey();
bool isRemoteKey(std::string_view text);

/// With no space around it and its scheme in lower case. Throws UsageError, which never quotes the address.
std::string checkedStreamAddress(std::string_view typed);
/// Scheme, host and port of a checked address.
std::string receiverOf(const std::string& address);

/// A checked address, taken apart for connecting.
struct StreamTarget {
    std::string receiver{};  ///< The only part that a message may hold.
    std::string address{};   ///< Without SRT's two options below, whose escapes not every FFmpeg undoes.
    std::string passphrase{};
    std::string streamId{};
};
StreamTarget streamTargetOf(const std::string& address);

/// A server's words, in which each one that resembles a part of the address besides the receiver is three dots.
std::string withoutSecrets(std::string_view words, const StreamTarget& target);

}  // namespace pvj
