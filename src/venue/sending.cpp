#include "venue/sending.hpp"

#include <glib.h>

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

}  // namespace

std::string checkedStreamAddress(std::string_view typed) {
    constexpr std::size_t kLongest = 1000;  // FFmpeg cuts a longer one short without a word.
    const std::string_view trimmed = trim(typed);
    const std::size_t schemeEnd = trimmed.find(kAfterScheme);
    const std::string scheme = foldCase(trimmed.substr(0, schemeEnd));
    if (schemeEnd == std::string_view::npos || (scheme != "srt" && scheme != "rtmp"))
        throw UsageError("a stream's address starts with srt:// or rtmp://");
    if (trimmed.size() > kLongest) throw UsageError("a stream's address has at most 1000 characters");
    if (!std::ranges::all_of(trimmed, [](char letter) { return g_ascii_isgraph(letter); }))
        throw UsageError("a stream's address may hold no space, accent or line break");

    std::string address = scheme + std::string(trimmed.substr(schemeEnd));
    const auto uri = parseUpToThePort(address);
    if (scheme == "srt" && (!uri || g_uri_get_port(uri.get()) <= 0))
        throw UsageError("an srt:// address needs a host and a port, as in srt://192.168.1.20:9000");
    if (scheme == "rtmp" && (!uri || *g_uri_get_host(uri.get()) == 0))
        throw UsageError("an rtmp:// address needs a host, as in rtmp://192.168.1.20/live/name");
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

}  // namespace pvj
