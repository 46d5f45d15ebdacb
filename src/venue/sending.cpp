#include "venue/sending.hpp"

#include <glib.h>

#include <fmt/core.h>
#include <unistd.h>
#include <array>
#include "base/diagnostics.hpp"
#include "base/owned.hpp"
#include "base/text.hpp"

namespace pvj {
namespace {

constexpr std::string_view kAfterScheme = "://";

/// Null if that part is not right. The rest is the receiver's own business, and SRT's keys break the rules for URLs.
Owned<GUri, g_uri_unref> parseUpToThePort(const std::string& address) {
    const std::size_t end = address.find_first_of("/?#", address.find(kAfterScheme) + kAfterScheme.size());
    return Owned<GUri, g_uri_unref>(g_uri_parse(address.substr(0, end).c_str(), G_URI_FLAGS_NONE, nullptr));
}

/// As in any URL's query, "%40" is "@" and "+" is a space. A value with a "%" that starts no escape was not escaped.
std::string unescapedOption(std::string value) {
    std::ranges::replace(value, '+', ' ');
    const Owned<char, g_free> unescaped(g_uri_unescape_string(value.c_str(), nullptr));
    return unescaped ? unescaped.get() : value;
}

void checkSrtOptions(const StreamTarget& target) {
    constexpr std::size_t kShortestPassphrase = 10, kLongestPassphrase = 80, kLongestStreamId = 512;
    const std::size_t length = target.passphrase.size();
    if (length > 0 && length < kShortestPassphrase)
        throw UsageError("the passphrase is too short: SRT takes 10 to 80 characters");
    if (length > kLongestPassphrase) throw UsageError("the passphrase is too long: SRT takes 10 to 80 characters");
    if (target.streamId.size() > kLongestStreamId)
        throw UsageError("the streamid is too long: SRT takes at most 512 characters");
}

/// The user's name, the password, and each part of the path and of the query, as typed and unescaped.
std::vector<std::string> secretsOf(const StreamTarget& target) {
    const std::string rest = target.address.substr(target.address.find(kAfterScheme) + kAfterScheme.size());
    const std::size_t pathAt = std::min(rest.find_first_of("/?#"), rest.size());
    const std::size_t userEnd = rest.rfind('@', pathAt);
    std::string all = (userEnd == std::string::npos ? "" : rest.substr(0, userEnd)) + rest.substr(pathAt);
    all = join({all, unescapedOption(all), target.passphrase, target.streamId}, " ");
    std::ranges::replace_if(
        all, [](char letter) { return std::string_view("/?#&=:").find(letter) != std::string_view::npos; }, ' ');
    std::vector<std::string> secrets = split(all, ' ');
    std::erase(secrets, "");
    return secrets;
}

/// A server may cut a key short or change its case, so a few letters in a row are enough.
bool resemblesSecret(const std::string& word, const std::string& secret) {
    constexpr std::size_t kLettersInARow = 6;
    const std::size_t length = std::min(secret.size(), kLettersInARow);
    const auto isSame = [](char a, char b) { return g_ascii_tolower(a) == g_ascii_tolower(b); };
    for (std::size_t at = 0; at + length <= secret.size(); ++at) {
        const std::string letters = secret.substr(at, length);
        if (std::search(word.begin(), word.end(), letters.begin(), letters.end(), isSame) != word.end()) return true;
    }
    return false;
}

}  // namespace

std::string checkedStreamAddress(std::string_view typed) {
    constexpr std::size_t kLongest = 1000;  // FFmpeg cuts a longer one short without a word.
    const std::string_view trimmed = trim(typed);
    const std::size_t schemeEnd = trimmed.find(kAfterScheme);
    const std::string scheme = foldCase(trimmed.substr(0, schemeEnd));
    if (schemeEnd == std::string_view::npos || (scheme != "srt" && scheme != "rtmp" && scheme != "rtmps"))
        throw UsageError("a stream's address starts with rtmps://, srt:// or rtmp://");
    if (trimmed.size() > kLongest) throw UsageError("a stream's address has at most 1000 characters");
    if (!std::ranges::all_of(trimmed, [](char letter) { return g_ascii_isgraph(letter); }))
        throw UsageError("a stream's address may hold no space, accent or line break");

    std::string address = scheme + std::string(trimmed.substr(schemeEnd));
    const auto uri = parseUpToThePort(address);
    if (scheme == "srt" && (!uri || g_uri_get_port(uri.get()) <= 0))
        throw UsageError("an srt:// address needs a host and a port, as in srt://192.168.1.20:9000");
    if (scheme != "srt" && (!uri || *g_uri_get_host(uri.get()) == 0))
        throw UsageError("an " + scheme + ":// address needs a host, as in " + scheme + "://live.example/app/name");
    checkSrtOptions(streamTargetOf(address));
    return address;
}

std::string receiverOf(const std::string& address) {
    const auto uri = parseUpToThePort(address);
    if (!uri) return "";
    const Owned<char, g_free> receiver(g_uri_join(G_URI_FLAGS_NONE, g_uri_get_scheme(uri.get()), nullptr,
                                                  g_uri_get_host(uri.get()), g_uri_get_port(uri.get()), "", nullptr,
                                                  nullptr));
    return receiver.get();
}

StreamTarget streamTargetOf(const std::string& address) {
    StreamTarget target{.receiver = receiverOf(address), .address = address};
    const std::size_t queryAt = address.find('?');
    if (!address.starts_with("srt") || queryAt == std::string::npos) return target;
    std::vector<std::string> others;
    for (const std::string& option : split(address.substr(queryAt + 1), '&')) {
        const std::string value = unescapedOption(option.substr(option.find('=') + 1));
        if (option.starts_with("passphrase=")) {
            target.passphrase = value;
        } else if (option.starts_with("streamid=")) {
            target.streamId = value;
        } else {
            others.push_back(option);
        }
    }
    target.address = address.substr(0, queryAt + 1) + join(others, "&");
    return target;
}

std::string withoutSecrets(std::string_view words, const StreamTarget& target) {
    const std::vector<std::string> secrets = secretsOf(target);
    std::vector<std::string> kept = split(words, ' ');
    for (std::string& word : kept) {
        if (std::ranges::any_of(secrets, [&word](const std::string& secret) { return resemblesSecret(word, secret); }))
            word = "...";
    }
    return join(kept, " ");
}

std::string newRemoteKey() {
    std::array<std::uint64_t, 2> bits{};
    if (getentropy(bits.data(), sizeof(bits)) != 0) throw Failure("the system has no random numbers for a key");
    return fmt::format("{:016x}{:016x}", bits[0], bits[1]);
}

bool isRemoteKey(std::string_view text) {
    constexpr std::size_t kDigits = 32;
    return text.size() == kDigits && text.find_first_not_of("0123456789abcdef") == std::string_view::npos;
}

}  // namespace pvj
