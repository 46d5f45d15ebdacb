#include "media/stills/svg_pictures.hpp"

#include <gio/gio.h>
#include <vips/vips.h>

#include "base/owned.hpp"
#include "media/limits.hpp"
#include "media/stills/vips.hpp"

namespace pvj {
namespace {

std::string asPngAddress(VipsImage& picture) {
    void* png = nullptr;
    std::size_t byteCount = 0;
    if (vips_pngsave_buffer(&picture, &png, &byteCount, "compression", 1, nullptr) != 0) vips::throwError();
    const Owned<void, g_free> owner(png);
    const Owned<char, g_free> encoded(g_base64_encode(static_cast<const guchar*>(png), byteCount));
    return std::string("data:image/png;base64,") + encoded.get();
}

}  // namespace

std::optional<std::string> mendedDataAddress(std::string_view address) {
    constexpr std::string_view kBeforeBytes = ";base64,";
    const std::size_t labelEnd = address.find(kBeforeBytes);
    if (labelEnd == std::string_view::npos || address.starts_with("data:image/svg")) return std::nullopt;
    const std::string encoded(address.substr(labelEnd + kBeforeBytes.size()));
    const Owned<char, g_free> unescaped(g_uri_unescape_string(encoded.c_str(), nullptr));
    gsize byteCount = 0;
    const Owned<guchar, g_free> bytes(g_base64_decode(unescaped ? unescaped.get() : "", &byteCount));
    const Owned<char, g_free> guessed(g_content_type_guess(nullptr, bytes.get(), byteCount, nullptr));
    const std::string type = guessed.get();

    // libvips reads no BMP.
    if (type != "image/bmp") {
        vips::start();
        const vips::ImagePointer picture(vips_image_new_from_buffer(bytes.get(), byteCount, "", nullptr));
        if (!picture) throw Failure("a picture in it is damaged or in no known format; export it as PNG");
        checkStillSize({vips_image_get_width(picture.get()), vips_image_get_height(picture.get())});
        if (type != "image/png" && type != "image/jpeg" && type != "image/gif") return asPngAddress(*picture);
    }
    const std::string label = "data:" + type;
    if (address.substr(0, labelEnd) == label) return std::nullopt;
    return label + std::string(address.substr(labelEnd));
}

}  // namespace pvj
