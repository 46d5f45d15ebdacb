#include "media/stills/color_tags.hpp"

#include <lcms2.h>
#include <libheif/heif.h>
#include <png.h>

#include <array>
#include <cstdio>

#include "base/diagnostics.hpp"
#include "base/owned.hpp"
#include "media/clips/stream_tags.hpp"
#include "media/stills/jpeg_xl.hpp"

namespace pvj {
namespace {

/// FFmpeg's enums are the numbers of H.273, so the tags are read as those of a clip's frame are.
ColorTags tagsOfNumbers(int primaries, int transfer) {
    const av::Frame frame(av_frame_alloc());
    if (primaries < AVCOL_PRI_NB) frame->color_primaries = static_cast<AVColorPrimaries>(primaries);
    if (transfer < AVCOL_TRC_NB) frame->color_trc = static_cast<AVColorTransferCharacteristic>(transfer);
    ColorTags tags;
    tags.color = curveAndGamutOf(*frame, tags.flaws);
    tags.color.fullRange = true;
    return tags;
}

std::optional<ColorTags> ifHdr(ColorTags tags) {
    return tags.color.isHdr() ? std::optional(std::move(tags)) : std::nullopt;
}

struct PngReader {
    png_structp png = png_create_read_struct(
        PNG_LIBPNG_VER_STRING, nullptr, [](png_structp failed, const char*) { png_longjmp(failed, 1); },
        [](png_structp, const char*) {});
    png_infop info = png_create_info_struct(png);

    PngReader() = default;
    PngReader(const PngReader&) = delete;
    PngReader& operator=(const PngReader&) = delete;
    ~PngReader() { png_destroy_read_struct(&png, &info, nullptr); }
};

/// libpng reports an error by a jump, so nothing in this function may have a destructor.
bool readChunksBeforePixels(const PngReader& reader, std::FILE& file) {
    if (setjmp(png_jmpbuf(reader.png)) != 0) return false;
    png_init_io(reader.png, &file);
    png_set_keep_unknown_chunks(reader.png, PNG_HANDLE_CHUNK_ALWAYS, reinterpret_cast<png_const_bytep>("cICP"), 1);
    png_read_info(reader.png, reader.info);
    return true;
}

void closePngFile(std::FILE* file) {
    std::fclose(file);
}

}  // namespace

std::optional<ColorTags> colorTagsOfPng(const std::string& path) {
    const Owned<std::FILE, closePngFile> file(std::fopen(path.c_str(), "rbe"));
    if (!file) throw Failure("it cannot be opened");
    const PngReader reader;
    png_unknown_chunkp chunk = nullptr;
    if (!readChunksBeforePixels(reader, *file) || png_get_unknown_chunks(reader.png, reader.info, &chunk) == 0)
        return std::nullopt;
    // Its bytes are the primaries, the transfer curve, the matrix, and whether the range is full.
    if (chunk->size != 4) return std::nullopt;
    ColorTags tags = tagsOfNumbers(chunk->data[0], chunk->data[1]);
    tags.color.fullRange = chunk->data[3] != 0;
    tags.color.bits = png_get_bit_depth(reader.png, reader.info);
    return tags;
}

// libheif itself undoes the matrix and the range.
std::optional<ColorTags> colorTagsOfHeif(const std::string& path) {
    const Owned<heif_context, heif_context_free> file(heif_context_alloc());
    heif_image_handle* primary = nullptr;
    if (heif_context_read_from_file(file.get(), path.c_str(), nullptr).code != heif_error_Ok) return std::nullopt;
    if (heif_context_get_primary_image_handle(file.get(), &primary).code != heif_error_Ok) return std::nullopt;
    const Owned<heif_image_handle, heif_image_handle_release> handle(primary);
    heif_color_profile_nclx* numbers = nullptr;
    if (heif_image_handle_get_nclx_color_profile(primary, &numbers).code != heif_error_Ok) return std::nullopt;
    const Owned<heif_color_profile_nclx, heif_nclx_color_profile_free> owner(numbers);
    return tagsOfNumbers(numbers->color_primaries, numbers->transfer_characteristics);
}

// libjxl's enums are the numbers of H.273 too.
std::optional<ColorTags> colorTagsOfJpegXl(std::string_view fileStart) {
    const std::optional<JxlColorEncoding> colors = jpeg_xl::headerOf(fileStart).value_or(jpeg_xl::Header{}).colors;
    if (!colors) return std::nullopt;
    ColorTags tags = tagsOfNumbers(colors->primaries, colors->transfer_function);
    // For this gamut, the way through the profile of libjxl 0.11 tints pure colours by up to 23 levels.
    const bool isBt2020 = colors->primaries == JXL_PRIMARIES_2100 && colors->white_point == JXL_WHITE_POINT_D65 &&
                          colors->transfer_function == JXL_TRANSFER_FUNCTION_SRGB;
    return isBt2020 ? std::optional(tags) : ifHdr(tags);
}

std::optional<ColorTags> hdrTagsOfProfile(std::span<const std::uint8_t> profile) {
    const Owned<void, cmsCloseProfile> opened(
        cmsOpenProfileFromMem(profile.data(), static_cast<cmsUInt32Number>(profile.size())));
    if (!opened) return std::nullopt;
    // Little CMS 2.14 expects a wrong length of this tag, so it is read raw. Its type and a gap come before the
    // numbers.
    std::array<std::uint8_t, 12> tag{};
    if (cmsReadRawTag(opened.get(), cmsSigcicpTag, tag.data(), tag.size()) != tag.size()) return std::nullopt;
    return ifHdr(tagsOfNumbers(tag[8], tag[9]));
}

}  // namespace pvj
