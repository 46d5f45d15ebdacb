#include "media/stills/jpeg_xl.hpp"

#include <jxl/version.h>

// Before version 0.9, the functions for colour took a pixel format after the decoder.
#if JPEGXL_MAJOR_VERSION == 0 && JPEGXL_MINOR_VERSION < 9
#define PVJ_JXL_DECODER(decoder) (decoder), nullptr
#else
#define PVJ_JXL_DECODER(decoder) (decoder)
#endif

namespace pvj::jpeg_xl {

void setInput(JxlDecoder& decoder, std::string_view bytes) {
    JxlDecoderSetInput(&decoder, reinterpret_cast<const std::uint8_t*>(bytes.data()), bytes.size());
}

std::optional<Header> headerOf(std::string_view fileStart) {
    // The decoder would print a complaint about any other file.
    const JxlSignature signature =
        JxlSignatureCheck(reinterpret_cast<const std::uint8_t*>(fileStart.data()), fileStart.size());
    if (signature != JXL_SIG_CODESTREAM && signature != JXL_SIG_CONTAINER) return std::nullopt;
    const JxlDecoderPtr decoder = JxlDecoderMake(nullptr);
    JxlDecoderSubscribeEvents(decoder.get(), JXL_DEC_COLOR_ENCODING);
    setInput(*decoder, fileStart);
    JxlDecoderProcessInput(decoder.get());
    Header header;
    if (JxlDecoderGetBasicInfo(decoder.get(), &header.info) != JXL_DEC_SUCCESS) return std::nullopt;
    JxlColorEncoding colors{};
    const JxlDecoderStatus status =
        JxlDecoderGetColorAsEncodedProfile(PVJ_JXL_DECODER(decoder.get()), JXL_COLOR_PROFILE_TARGET_ORIGINAL, &colors);
    if (status == JXL_DEC_SUCCESS) header.colors = colors;
    return header;
}

std::vector<std::uint8_t> profileOfPixels(const JxlDecoder& decoder) {
    std::size_t size = 0;
    JxlDecoderGetICCProfileSize(PVJ_JXL_DECODER(&decoder), JXL_COLOR_PROFILE_TARGET_DATA, &size);
    std::vector<std::uint8_t> profile(size);
    JxlDecoderGetColorAsICCProfile(PVJ_JXL_DECODER(&decoder), JXL_COLOR_PROFILE_TARGET_DATA, profile.data(), size);
    return profile;
}

}  // namespace pvj::jpeg_xl
