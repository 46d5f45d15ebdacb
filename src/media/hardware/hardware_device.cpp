#include "media/hardware/hardware_device.hpp"

#include <array>
#include <utility>

#include "base/diagnostics.hpp"
#include "picture/clip_decoding.hpp"

extern "C" {
#include <libavutil/hwcontext.h>
#include <libavutil/imgutils.h>
}

namespace pvj::av {
namespace {

struct DeviceKind {
    AVHWDeviceType type;
    AVPixelFormat frames;
    const char* name;
};
constexpr std::array kDeviceKinds{DeviceKind{AV_HWDEVICE_TYPE_CUDA, AV_PIX_FMT_CUDA, "NVDEC"},
                                  DeviceKind{AV_HWDEVICE_TYPE_VAAPI, AV_PIX_FMT_VAAPI, "VA-API"}};

const DeviceKind& deviceKindOf(const AVBufferRef& device) {
    const AVHWDeviceType type = reinterpret_cast<const AVHWDeviceContext*>(device.data)->type;
    return *std::ranges::find(kDeviceKinds, type, &DeviceKind::type);
}

/// FFmpeg asks again without the device's format if the device turns the stream down.
AVPixelFormat chooseDevicesFormat(AVCodecContext* decoder, const AVPixelFormat* offered) {
    const AVPixelFormat wanted = deviceKindOf(*decoder->hw_device_ctx).frames;
    while (*offered != wanted && *offered != AV_PIX_FMT_NONE) ++offered;
    return *offered;
}

}  // namespace

HardwareDevice::HardwareDevice() {
    start();
    for (const DeviceKind& kind : kDeviceKinds) {
        AVBufferRef* device = nullptr;
        if (av_hwdevice_ctx_create(&device, kind.type, nullptr, nullptr, 0) < 0) continue;
        device_.reset(device);
        name_ = kind.name;
        return;
    }
    throw Failure(kNoHardwareDecoders);
}

// FFmpeg's own decoders have their codecs' names. For AV1 that is not the one that it would choose.
const AVCodec& HardwareDevice::decoderFor(const AVStream& stream) const {
    const char* codec = avcodec_get_name(stream.codecpar->codec_id);
    const AVCodec* decoder = avcodec_find_decoder_by_name(codec);
    for (int index = 0; decoder != nullptr && avcodec_get_hw_config(decoder, index) != nullptr; ++index) {
        if (avcodec_get_hw_config(decoder, index)->device_type == deviceKindOf(*device_).type) return *decoder;
    }
    throw Failure("this FFmpeg cannot hand " + std::string(codec) + " to " + name_);
}

void HardwareDevice::attachTo(AVCodecContext& decoder) const {
    decoder.hw_device_ctx = av_buffer_ref(device_.get());
    decoder.get_format = chooseDevicesFormat;
}

Frame FrameDownloader::download(const AVFrame& onDevice) {
    constexpr int kRowAlignment = 64;
    const std::string problem = "its frames cannot be fetched";
    if (onDevice.hw_frames_ctx == nullptr) throw Failure(problem);
    const AVPixelFormat format = reinterpret_cast<const AVHWFramesContext*>(onDevice.hw_frames_ctx->data)->sw_format;
    // A device copies whole pairs of rows and columns.
    const Size even{(onDevice.width + 1) / 2 * 2, (onDevice.height + 1) / 2 * 2};
    const int bytes = check(av_image_get_buffer_size(format, even.width, even.height, kRowAlignment), problem);
    if (std::exchange(frameBytes_, bytes) != bytes) pool_.reset(av_buffer_pool_init(bytes, nullptr));

    Frame frame(av_frame_alloc());
    frame->format = format;
    frame->width = onDevice.width;
    frame->height = onDevice.height;
    frame->buf[0] = pool_ ? av_buffer_pool_get(pool_.get()) : nullptr;
    if (frame->buf[0] == nullptr) throw Failure("out of memory");
    av_image_fill_arrays(frame->data, frame->linesize, frame->buf[0]->data, format, even.width, even.height,
                         kRowAlignment);
    check(av_hwframe_transfer_data(frame.get(), &onDevice, 0), problem);
    check(av_frame_copy_props(frame.get(), &onDevice), problem);
    // On the device, a stream's own crop is taken only from the right and the bottom.
    check(av_frame_apply_cropping(frame.get(), AV_FRAME_CROP_UNALIGNED), problem);
    return frame;
}

}  // namespace pvj::av
