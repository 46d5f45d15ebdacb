#include <array>

#include "base/diagnostics.hpp"

// Last, since Xlib's macros break other headers.
#include "display/windowless_context_glx.hpp"

namespace pvj {
namespace {

GLXFBConfig windowlessConfigOf(Display* display) {
    int opcode = 0;
    int firstEvent = 0;
    int firstError = 0;
    if (XQueryExtension(display, "GLX", &opcode, &firstEvent, &firstError) == False)
        throw Failure("the X server has no GLX extension, so no window can draw with OpenGL");
    constexpr std::array kWanted{GLX_DRAWABLE_TYPE, GLX_PBUFFER_BIT, GLX_RENDER_TYPE, GLX_RGBA_BIT, 0};
    int count = 0;
    GLXFBConfig* configs = glXChooseFBConfig(display, DefaultScreen(display), kWanted.data(), &count);
    GLXFBConfig first = configs != nullptr && count > 0 ? configs[0] : nullptr;
    if (configs != nullptr) XFree(configs);
    if (first == nullptr) throw Failure("GLX has no working OpenGL driver for this display");
    return first;
}

}  // namespace

WindowlessContext::WindowlessContext(Display* display, GLXContext sharesWith) : display_(display) {
    constexpr std::array kCore33{
        GLX_CONTEXT_MAJOR_VERSION_ARB,    3, GLX_CONTEXT_MINOR_VERSION_ARB, 3, GLX_CONTEXT_PROFILE_MASK_ARB,
        GLX_CONTEXT_CORE_PROFILE_BIT_ARB, 0};
    constexpr std::array kOnePixel{GLX_PBUFFER_WIDTH, 1, GLX_PBUFFER_HEIGHT, 1, 0};
    GLXFBConfig config = windowlessConfigOf(display);
    const auto createContext = reinterpret_cast<PFNGLXCREATECONTEXTATTRIBSARBPROC>(
        glXGetProcAddress(reinterpret_cast<const GLubyte*>("glXCreateContextAttribsARB")));
    if (createContext != nullptr) context_ = createContext(display, config, sharesWith, True, kCore33.data());
    if (context_ == nullptr) throw Failure("the graphics driver does not offer OpenGL 3.3 through GLX");
    surface_ = glXCreatePbuffer(display, config, kOnePixel.data());
}

WindowlessContext::~WindowlessContext() {
    glXDestroyContext(display_, context_);
    glXDestroyPbuffer(display_, surface_);
}

void WindowlessContext::makeCurrent() const {
    if (glXMakeContextCurrent(display_, surface_, surface_, context_) == False)
        throw Failure("the graphics driver refuses a second OpenGL context");
}

void WindowlessContext::release() const {
    glXMakeContextCurrent(display_, None, None, nullptr);
}

}  // namespace pvj
