#include "display/gl_binding.hpp"

#include <GL/glx.h>

namespace pvj {

GlBinding GlBinding::current() {
    GlBinding binding;
    binding.display_ = glXGetCurrentDisplay();
    binding.window_ = glXGetCurrentDrawable();
    binding.context_ = glXGetCurrentContext();
    return binding;
}

void GlBinding::makeCurrent() const {
    if (glXGetCurrentContext() != context_)
        glXMakeCurrent(static_cast<Display*>(display_), window_, static_cast<GLXContext>(context_));
}

void GlBinding::swapBuffers() const {
    glXSwapBuffers(static_cast<Display*>(display_), window_);
}

}  // namespace pvj
