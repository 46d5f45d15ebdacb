#include "media/clips/jpeg_xl_animation.hpp"

#include <lcms2.h>

#include "base/files.hpp"
#include "base/owned.hpp"
#include "media/clips/rgba_frame.hpp"
#include "media/limits.hpp"
#include "media/stills/color_tags.hpp"
#include "media/stills/jpeg_xl.hpp"
#include "picture/color_mapper.hpp"

namespace pvj {
namespace {

constexpr std::size_t kMaxJpegXlBytes = std::size_t{256} << 20U;
constexpr const char* kDamagedJpegXl = "the animation is damaged or cut short";

/// In seconds, from the frames' headers alone. Throws Failure.
std::vector<double> frameLengthsOf(std::string_view bytes, const JxlAnimationHeader& animation) {
    // Only a last frame can have no length. libjxl lays any other such frame under the next.
    constexpr double kUnstatedSeconds = 0.1;
    const double tick = static_cast<double>(animation.tps_denominator) / animation.tps_numerator;
    const JxlDecoderPtr decoder = JxlDecoderMake(nullptr);
    JxlDecoderSubscribeEvents(decoder.get(), JXL_DEC_FRAME);
    jpeg_xl::setInput(*decoder, bytes);
    std::vector<double> lengths;
    JxlDecoderStatus status = JXL_DEC_ERROR;
    while ((status = JxlDecoderProcessInput(decoder.get())) == JXL_DEC_FRAME) {
        JxlFrameHeader frame{};
        JxlDecoderGetFrameHeader(decoder.get(), &frame);
        lengths.push_back(frame.duration > 0 ? frame.duration * tick : kUnstatedSeconds);
    }
    if (status != JXL_DEC_SUCCESS || lengths.empty()) throw Failure(kDamagedJpegXl);
    return lengths;
}

bool isPlainSrgb(const std::optional<JxlColorEncoding>& colors) {
    return colors && colors->primaries == JXL_PRIMARIES_SRGB && colors->transfer_function == JXL_TRANSFER_FUNCTION_SRGB;
}

}  // namespace

/// Gives one frame after another, as sRGB with straight alpha.
class JpegXlAnimation::Decoder {
public:
    Decoder(std::string_view bytes, const jpeg_xl::Header& header) : bytes_(bytes), header_(header) {
        if (const std::optional<ColorTags> tags = colorTagsOfJpegXl(bytes)) mapper_.emplace(tags->color);
        JxlDecoderSetUnpremultiplyAlpha(jxl_.get(), JXL_TRUE);
        restartAt(0);
    }

    /// libjxl decodes only those earlier frames that this one is drawn over.
    void restartAt(std::size_t frame) {
        JxlDecoderRewind(jxl_.get());
        JxlDecoderSubscribeEvents(jxl_.get(), JXL_DEC_COLOR_ENCODING | JXL_DEC_FULL_IMAGE);
        jpeg_xl::setInput(*jxl_, bytes_);
        if (JxlDecoderProcessInput(jxl_.get()) != JXL_DEC_COLOR_ENCODING) throw Failure(kDamagedJpegXl);
        const bool hasColor = header_.info.num_color_channels == 3;
        if (!mapper_ && !toSrgb_ && hasColor && !isPlainSrgb(header_.colors)) makeTransform();
        skip(frame);
    }

    void skip(std::size_t frames) { JxlDecoderSkipFrames(jxl_.get(), frames); }

    /// False if the frame is damaged.
    bool decodeInto(std::vector<std::uint8_t>& rgba) {
        if (!mapper_ && !toSrgb_) return decodeAs(JXL_TYPE_UINT8, rgba.data(), rgba.size());
        deep_.resize(rgba.size());
        if (!decodeAs(JXL_TYPE_UINT16, deep_.data(), 2 * deep_.size())) return false;
        if (mapper_) {
            mapper_->map(deep_.data(), 4, rgba.size() / 4, rgba.data());
        } else {
            cmsDoTransform(toSrgb_.get(), deep_.data(), rgba.data(), static_cast<cmsUInt32Number>(rgba.size() / 4));
        }
        return true;
    }

private:
    void makeTransform() {
        const std::vector<std::uint8_t> profile = jpeg_xl::profileOfPixels(*jxl_);
        if (const std::optional<ColorTags> hdr = hdrTagsOfProfile(profile)) {
            mapper_.emplace(hdr->color);
            return;
        }
        const Owned<void, cmsCloseProfile> own(
            cmsOpenProfileFromMem(profile.data(), static_cast<cmsUInt32Number>(profile.size())));
        const Owned<void, cmsCloseProfile> srgb(cmsCreate_sRGBProfile());
        // The optimised table of Little CMS is too coarse for the dark colours of a linear profile.
        const cmsUInt32Number flags = cmsFLAGS_COPY_ALPHA | cmsFLAGS_NOOPTIMIZE;
        if (own) {
            toSrgb_.reset(cmsCreateTransform(own.get(), TYPE_RGBA_16, srgb.get(), TYPE_RGBA_8,
                                             INTENT_RELATIVE_COLORIMETRIC, flags));
        }
        if (!toSrgb_) throw Failure("its colour profile cannot be used; export it as sRGB");
    }

    bool decodeAs(JxlDataType type, void* pixels, std::size_t byteCount) {
        const JxlPixelFormat format{.num_channels = 4, .data_type = type, .endianness = JXL_NATIVE_ENDIAN, .align = 0};
        return JxlDecoderProcessInput(jxl_.get()) == JXL_DEC_NEED_IMAGE_OUT_BUFFER &&
               JxlDecoderSetImageOutBuffer(jxl_.get(), &format, pixels, byteCount) == JXL_DEC_SUCCESS &&
               JxlDecoderProcessInput(jxl_.get()) == JXL_DEC_FULL_IMAGE;
    }

    std::string_view bytes_;
    jpeg_xl::Header header_;
    JxlDecoderPtr jxl_ = JxlDecoderMake(nullptr);
    std::optional<ColorMapper> mapper_;       ///< For HDR.
    Owned<void, cmsDeleteTransform> toSrgb_;  ///< For all else that is not sRGB.
    std::vector<std::uint16_t> deep_;         ///< A frame before either of those has converted it.
};

bool JpegXlAnimation::recognises(std::string_view fileStart) {
    const std::optional<jpeg_xl::Header> header = jpeg_xl::headerOf(fileStart);
    return header && header->info.have_animation != 0;
}

JpegXlAnimation::JpegXlAnimation(const std::string& path) : bytes_(readFile(path, kMaxJpegXlBytes)) {
    const std::optional<jpeg_xl::Header> header = jpeg_xl::headerOf(bytes_);
    if (!header) throw Failure(kDamagedJpegXl);
    size_ = {static_cast<int>(header->info.xsize), static_cast<int>(header->info.ysize)};
    opaque_ = header->info.alpha_bits == 0;
    checkVideoSize(size_);
    double seconds = 0;
    for (const double length : frameLengthsOf(bytes_, header->info.animation)) {
        times_.push_back(seconds);
        seconds += length;
    }
    decoder_ = std::make_unique<Decoder>(bytes_, *header);

    facts_.aspect = size_.aspect();
    facts_.duration = times_.size() > 1 ? seconds : 0;
    facts_.framesASecond = static_cast<double>(times_.size()) / seconds;
    facts_.codec = "jpegxl";
}

JpegXlAnimation::~JpegXlAnimation() = default;

std::shared_ptr<VideoFrame> JpegXlAnimation::next() {
    if (nextFrame_ == times_.size()) return nullptr;
    std::vector<std::uint8_t> pixels(size_.area() * 4);
    if (!decoder_->decodeInto(pixels)) {
        nextFrame_ = times_.size();
        return nullptr;
    }
    return rgbaFrame(std::move(pixels), size_, times_[nextFrame_++], opaque_);
}

void JpegXlAnimation::seek(double seconds) {
    const auto after = std::ranges::upper_bound(times_, std::max(seconds, 0.0));
    const auto frame = static_cast<std::size_t>(after - times_.begin()) - 1;
    if (frame < nextFrame_) {
        decoder_->restartAt(frame);
    } else {
        decoder_->skip(frame - nextFrame_);
    }
    nextFrame_ = frame;
}

}  // namespace pvj
