#pragma once

#include <jxl/decode_cxx.h>

#include <optional>
#include <string_view>
#include <vector>

/// The header of a JPEG XL, and all that differs between the versions of libjxl.
namespace pvj::jpeg_xl {

/// Makes a decoder read these bytes, which must outlive it.
void setInput(JxlDecoder& decoder, std::string_view bytes);

struct Header {
    JxlBasicInfo info{};
    std::optional<JxlColorEncoding> colors{};  ///< Unset if the file has an ICC profile instead.
};
/// Unset if the bytes are no start of a JPEG XL.
std::optional<Header> headerOf(std::string_view fileStart);

/// Of the pixels that the decoder will give. The decoder has just reported JXL_DEC_COLOR_ENCODING.
std::vector<std::uint8_t> profileOfPixels(const JxlDecoder& decoder);

}  // namespace pvj::jpeg_xl
