#include "display/vsync.hpp"

#include <cstdlib>

#include "base/text.hpp"

// Last, since Xlib's macros break other headers.
#include <GL/glx.h>

namespace pvj {

// SFML can only switch vsync on and off.
void setSwapInterval(int refreshes) {
    Display* display = glXGetCurrentDisplay();
    const char* extensions = display != nullptr ? glXQueryExtensionsString(display, DefaultScreen(display)) : nullptr;
    if (extensions == nullptr || std::ranges::count(split(extensions, ' '), "GLX_EXT_swap_control") == 0) return;
    const auto setInterval = reinterpret_cast<PFNGLXSWAPINTERVALEXTPROC>(
        glXGetProcAddress(reinterpret_cast<const GLubyte*>("glXSwapIntervalEXT")));
    setInterval(display, glXGetCurrentDrawable(), refreshes);
}

void syncNvidiaTo(const std::string& monitor) {
    constexpr int kKeepExisting = 0;
    if (!monitor.empty()) setenv("__GL_SYNC_DISPLAY_DEVICE", monitor.c_str(), kKeepExisting);
}

}  // namespace pvj
