// FFmpeg's real V4L2 code, against a model of a USB camera's driver. A plain file stands for the device's buffers.
#include <linux/videodev2.h>
#include <sys/syscall.h>
#include <unistd.h>

#include <cstdarg>

#include "media/clips/clip.hpp"
#include "support/rig.hpp"

namespace pvj::test {
namespace {

struct ModelCamera {
    bool hasMjpeg = true;
    bool isStalled = false;
    v4l2_pix_format format{};
    unsigned framesASecond = 5;
    unsigned framesGiven = 0;
    static constexpr unsigned kBufferBytes = 8 << 20;

    int dequeue(v4l2_buffer& buffer) {
        if (isStalled) return EAGAIN;
        buffer.index = framesGiven % 4;
        buffer.bytesused = format.width * format.height * 2;
        buffer.timestamp = {.tv_sec = ++framesGiven, .tv_usec = 0};
        return 0;
    }

    /// Returns an error number, or 0.
    int answer(unsigned request, void* argument) {
        switch (request) {
            case VIDIOC_QUERYCAP:
                static_cast<v4l2_capability*>(argument)->capabilities = V4L2_CAP_VIDEO_CAPTURE | V4L2_CAP_STREAMING;
                return 0;
            case VIDIOC_G_FMT:
                static_cast<v4l2_format*>(argument)->fmt.pix.width = 64;
                static_cast<v4l2_format*>(argument)->fmt.pix.height = 48;
                return 0;
            case VIDIOC_S_FMT: {
                v4l2_pix_format& asked = static_cast<v4l2_format*>(argument)->fmt.pix;
                if (asked.pixelformat != V4L2_PIX_FMT_MJPEG || !hasMjpeg) asked.pixelformat = V4L2_PIX_FMT_YUYV;
                format = asked;
                return 0;
            }
            case VIDIOC_G_PARM:
                static_cast<v4l2_streamparm*>(argument)->parm.capture.capability = V4L2_CAP_TIMEPERFRAME;
                static_cast<v4l2_streamparm*>(argument)->parm.capture.timeperframe = {1, framesASecond};
                return 0;
            case VIDIOC_S_PARM:
                framesASecond = static_cast<v4l2_streamparm*>(argument)->parm.capture.timeperframe.denominator;
                return 0;
            case VIDIOC_REQBUFS: static_cast<v4l2_requestbuffers*>(argument)->count = 4; return 0;
            case VIDIOC_QUERYBUF: static_cast<v4l2_buffer*>(argument)->length = kBufferBytes; return 0;
            case VIDIOC_DQBUF: return dequeue(*static_cast<v4l2_buffer*>(argument));
            case VIDIOC_G_STD: return ENODATA;
            default: return 0;
        }
    }
};

ModelCamera& camera() {
    static ModelCamera model;
    return model;
}

SourceSpec plugIn(const Folder& folder, ModelCamera model) {
    camera() = model;
    SourceSpec source = SourceSpec::fromPath("/dev/video0");
    source.name = folder.write("buffers", std::string(ModelCamera::kBufferBytes, '\x80')).string();
    return source;
}

}  // namespace

TEST_CASE("a camera is asked for MJPEG at 1080p and 30 frames a second, and is given up if it sends none") {
    const Folder folder;
    CHECK_THROWS_WITH(openClip(plugIn(folder, {}), 1), "the camera's pictures are damaged");
    CHECK(camera().format.pixelformat == V4L2_PIX_FMT_MJPEG);
    CHECK(camera().format.height == 1080);
    CHECK(camera().framesASecond == 30);
}

TEST_CASE("a camera with no MJPEG plays as it is set, and one that stalls is given up") {
    const Folder folder;
    const std::unique_ptr<Clip> clip = openClip(plugIn(folder, {.hasMjpeg = false}), 1);
    CHECK(clip->next()->planes[0].size == Size{64, 48});
    camera().isStalled = true;
    CHECK_THROWS_WITH(clip->next(), "the camera gives no pictures");
}

}  // namespace pvj::test

// This takes the place of the C library's function, for FFmpeg too. All but video requests go on to the kernel.
// NOLINTNEXTLINE(readability-inconsistent-declaration-parameter-name): the library's names are reserved ones.
extern "C" int ioctl(int descriptor, unsigned long request, ...) noexcept {
    va_list arguments;
    va_start(arguments, request);
    void* argument = va_arg(arguments, void*);
    va_end(arguments);
    if (_IOC_TYPE(request) != 'V') return static_cast<int>(syscall(SYS_ioctl, descriptor, request, argument));
    errno = pvj::test::camera().answer(static_cast<unsigned>(request), argument);
    return errno == 0 ? 0 : -1;
}
