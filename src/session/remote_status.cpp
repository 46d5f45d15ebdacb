#include "session/remote_status.hpp"

#include <fmt/core.h>

#include <qrcodegen/qrcodegen.hpp>

#include "base/system/hosts.hpp"

namespace pvj {

std::string remoteLink(std::uint32_t host, std::uint16_t port, const std::string& key) {
    return fmt::format("http://{}:{}/remote/#key={}", hostText(host), port, key);
}

QrCode qrCodeOf(const std::string& text) {
    constexpr int kMargin = 4;
    const qrcodegen::QrCode code = qrcodegen::QrCode::encodeText(text.c_str(), qrcodegen::QrCode::Ecc::LOW);
    QrCode rows;
    for (int y = -kMargin; y < code.getSize() + kMargin; ++y) {
        rows.emplace_back();
        for (int x = -kMargin; x < code.getSize() + kMargin; ++x) rows.back().push_back(code.getModule(x, y));
    }
    return rows;
}

}  // namespace pvj
