#include "offline/headless_context.hpp"

#include "gl/driver.hpp"
#include "gl/objects.hpp"

#define EGL_NO_X11
#include <EGL/egl.h>
#include <EGL/eglext.h>

#include <array>
#include <span>

#include "base/diagnostics.hpp"
#include "base/system/system.hpp"
#include "base/text.hpp"

namespace pvj {

namespace {

/// A process that gives way on the processor also does so on the graphics card, where the driver allows that.
std::vector<EGLint> contextAttributes(EGLDisplay display) {
    std::vector<EGLint> attributes{EGL_CONTEXT_MAJOR_VERSION,       3,
                                   EGL_CONTEXT_MINOR_VERSION,       3,
                                   EGL_CONTEXT_OPENGL_PROFILE_MASK, EGL_CONTEXT_OPENGL_CORE_PROFILE_BIT};
    if (runsOnlyWhenIdle() && containsName(eglQueryString(display, EGL_EXTENSIONS), "EGL_IMG_context_priority"))
        attributes.insert(attributes.end(), {EGL_CONTEXT_PRIORITY_LEVEL_IMG, EGL_CONTEXT_PRIORITY_LOW_IMG});
    attributes.push_back(EGL_NONE);
    return attributes;
}

}  // namespace

HeadlessContext::HeadlessContext() {
    std::array<EGLDeviceEXT, 16> devices{};
    EGLint count = 0;
    const auto queryDevices = reinterpret_cast<PFNEGLQUERYDEVICESEXTPROC>(eglGetProcAddress("eglQueryDevicesEXT"));
    if (queryDevices != nullptr) queryDevices(static_cast<EGLint>(devices.size()), devices.data(), &count);

    // Graphics cards are listed first, Mesa's software renderer last.
    for (EGLDeviceEXT device : std::span(devices).first(static_cast<std::size_t>(count))) {
        display_ = eglGetPlatformDisplay(EGL_PLATFORM_DEVICE_EXT, device, nullptr);
        if (eglInitialize(display_, nullptr, nullptr) == EGL_FALSE) continue;
        eglBindAPI(EGL_OPENGL_API);
        context_ = eglCreateContext(display_, EGL_NO_CONFIG_KHR, EGL_NO_CONTEXT, contextAttributes(display_).data());
        if (context_ != nullptr && eglMakeCurrent(display_, EGL_NO_SURFACE, EGL_NO_SURFACE, context_) == EGL_TRUE) {
            gl::load(eglGetProcAddress);
            return;
        }
        eglTerminate(display_);
    }
    throw Failure(
        "no OpenGL 3.3 without a display: install libegl-mesa0 and libgl1-mesa-dri, or your card's EGL driver");
}

HeadlessContext::~HeadlessContext() {
    eglMakeCurrent(display_, EGL_NO_SURFACE, EGL_NO_SURFACE, EGL_NO_CONTEXT);
    eglDestroyContext(display_, context_);
}

Image readPixels(const gl::RenderTarget& target) {
    const Size size = target.size();
    Image image{.size = size, .pixels = std::vector<std::uint8_t>(size.area() * 4)};
    target.bind();
    glReadPixels(0, 0, size.width, size.height, GL_RGBA, GL_UNSIGNED_BYTE, image.pixels.data());
    flipRows(image);
    return image;
}

std::string rendererName() {
    return gl::rendererName();
}

}  // namespace pvj
