#include "media/stills/turned_heif.hpp"

#include <libheif/heif.h>
#include <vips/vips.h>

#include "base/diagnostics.hpp"
#include "base/files.hpp"

namespace pvj {
namespace {

void checkHeif(const heif_error& error) {
    if (error.code != heif_error_Ok)
        throw Failure(std::string("the picture is damaged or cut short (") + error.message + ")");
}

/// The box `irot` holds one byte: the number of quarter turns.
bool mentionsQuarterTurn(const std::string& path) {
    constexpr std::size_t kHeaderBytes = 16384;
    const std::string start = readFileStart(path, kHeaderBytes);
    return start.find("\x09irot\x01") != std::string::npos || start.find("\x09irot\x03") != std::string::npos;
}

void copyProfile(const heif_image_handle& from, VipsImage& to) {
    std::vector<std::uint8_t> profile(heif_image_handle_get_raw_color_profile_size(&from));
    if (profile.empty()) return;
    checkHeif(heif_image_handle_get_raw_color_profile(&from, profile.data()));
    vips_image_set_blob_copy(&to, VIPS_META_ICC_NAME, profile.data(), profile.size());
}

}  // namespace

vips::ImagePointer decodeIfTurnedEarly(const std::string& path) {
    if (!mentionsQuarterTurn(path)) return nullptr;
    const std::unique_ptr<heif_context, decltype(&heif_context_free)> file(heif_context_alloc(), heif_context_free);
    checkHeif(heif_context_read_from_file(file.get(), path.c_str(), nullptr));
    heif_image_handle* primary = nullptr;
    checkHeif(heif_context_get_primary_image_handle(file.get(), &primary));
    const std::unique_ptr<heif_image_handle, decltype(&heif_image_handle_release)> handle(primary,
                                                                                          heif_image_handle_release);
    const bool announcesTurn = heif_image_handle_get_width(primary) != heif_image_handle_get_ispe_width(primary);
    if (announcesTurn) return nullptr;

    heif_image* decoded = nullptr;
    checkHeif(heif_decode_image(primary, &decoded, heif_colorspace_RGB, heif_chroma_interleaved_RGBA, nullptr));
    const std::unique_ptr<heif_image, decltype(&heif_image_release)> owner(decoded, heif_image_release);
    int stride = 0;
    const std::uint8_t* pixels = heif_image_get_plane_readonly(decoded, heif_channel_interleaved, &stride);
    const Size size{heif_image_get_width(decoded, heif_channel_interleaved),
                    heif_image_get_height(decoded, heif_channel_interleaved)};
    vips::ImagePointer image = vips::copyOfRgba(pixels, size, static_cast<std::size_t>(stride));
    copyProfile(*primary, *image);
    return image;
}

}  // namespace pvj
