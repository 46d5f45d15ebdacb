#include "media/stills/still_flaws.hpp"

#include <jxl/decode_cxx.h>
#include <jxl/version.h>
#include <libheif/heif.h>

namespace pvj {
namespace {

constexpr const char* kHdrStill = "its colours will be flat: HDR is tone-mapped only in clips; export it as sRGB";

bool hasHdrCurve(const JxlDecoder& decoder) {
    JxlColorEncoding tags{};
#if JPEGXL_MAJOR_VERSION == 0 && JPEGXL_MINOR_VERSION < 9
    JxlDecoderGetColorAsEncodedProfile(&decoder, nullptr, JXL_COLOR_PROFILE_TARGET_ORIGINAL, &tags);
#else
    JxlDecoderGetColorAsEncodedProfile(&decoder, JXL_COLOR_PROFILE_TARGET_ORIGINAL, &tags);
#endif
    return tags.transfer_function == JXL_TRANSFER_FUNCTION_PQ || tags.transfer_function == JXL_TRANSFER_FUNCTION_HLG;
}

std::vector<std::string> jpegXlFlaws(const std::string& path) {
    constexpr std::size_t kHeaderBytes = std::size_t{256} << 10U;
    const std::string start = readFileStart(path, kHeaderBytes);
    const JxlDecoderPtr decoder = JxlDecoderMake(nullptr);
    JxlDecoderSubscribeEvents(decoder.get(), JXL_DEC_COLOR_ENCODING);
    JxlDecoderSetInput(decoder.get(), reinterpret_cast<const std::uint8_t*>(start.data()), start.size());
    JxlDecoderProcessInput(decoder.get());
    JxlBasicInfo info{};
    JxlDecoderGetBasicInfo(decoder.get(), &info);
    std::vector<std::string> flaws;
    if (info.have_animation != 0) flaws.emplace_back("an animated JPEG XL stands still; export it as WebP or APNG");
    if (hasHdrCurve(*decoder)) flaws.emplace_back(kHdrStill);
    return flaws;
}

bool isHdrHeif(const std::string& path) {
    const std::unique_ptr<heif_context, decltype(&heif_context_free)> file(heif_context_alloc(), heif_context_free);
    heif_image_handle* primary = nullptr;
    if (heif_context_read_from_file(file.get(), path.c_str(), nullptr).code != heif_error_Ok) return false;
    if (heif_context_get_primary_image_handle(file.get(), &primary).code != heif_error_Ok) return false;
    heif_color_profile_nclx* tags = nullptr;
    const bool hasTags = heif_image_handle_get_nclx_color_profile(primary, &tags).code == heif_error_Ok;
    heif_image_handle_release(primary);
    if (!hasTags) return false;
    const heif_transfer_characteristics curve = tags->transfer_characteristics;
    heif_nclx_color_profile_free(tags);
    return curve == heif_transfer_characteristic_ITU_R_BT_2100_0_PQ ||
           curve == heif_transfer_characteristic_ITU_R_BT_2100_0_HLG;
}

}  // namespace

std::vector<std::string> stillFlaws(const std::string& path, StillFormat format) {
    if (format == StillFormat::JpegXl) return jpegXlFlaws(path);
    if (format == StillFormat::Heif && isHdrHeif(path)) return {kHdrStill};
    return {};
}

}  // namespace pvj
