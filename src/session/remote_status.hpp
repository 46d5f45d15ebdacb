#pragma once

#include <cstdint>
#include <string>
#include <vector>

namespace pvj {

/// How things stand with the server for phones and OSCQuery.
struct RemoteStatus {
    struct Visitor {
        std::uint32_t host = 0;
        std::string kind{};  ///< One of a few words of our own, such as "iPhone" or "OSCQuery".
    };

    bool isListening = false;
    std::string problem{};  ///< Why it is not.
    /// This machine's addresses, the likeliest first. Empty while it is on no network.
    std::vector<std::uint32_t> hosts{};
    std::vector<Visitor> visitors{};
};

/// The address of the remote's page, with its key.
std::string remoteLink(std::uint32_t host, std::uint16_t port, const std::string& key);

/// The squares of a QR code row by row, true for dark. It includes the light margin that a camera needs.
using QrCode = std::vector<std::vector<bool>>;
QrCode qrCodeOf(const std::string& text);

}  // namespace pvj
