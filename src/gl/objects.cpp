#include "gl/objects.hpp"

#include <atomic>

#include "base/diagnostics.hpp"
#include "base/text.hpp"

namespace pvj::gl {

namespace {
/// Of the whole process, since a program is made on one thread and deleted on another.
std::atomic<int> objectCount = 0;
}  // namespace

int liveObjects() {
    return objectCount;
}

void load(ProcedureFinder finder) {
    // Another thread may be drawing through the pointers when a second window opens.
    if (glClear != nullptr) return;
    if (gladLoadGL(finder) < GLAD_MAKE_VERSION(3, 3)) throw Failure("the graphics driver does not offer OpenGL 3.3");
}

GLuint create(ObjectKind kind) {
    GLuint name = 0;
    ++objectCount;
    switch (kind) {
        case ObjectKind::Texture: glGenTextures(1, &name); break;
        case ObjectKind::Buffer: glGenBuffers(1, &name); break;
        case ObjectKind::Framebuffer: glGenFramebuffers(1, &name); break;
        case ObjectKind::VertexArray: glGenVertexArrays(1, &name); break;
        case ObjectKind::Sampler: glGenSamplers(1, &name); break;
        case ObjectKind::Query: glGenQueries(1, &name); break;
        case ObjectKind::Program: name = glCreateProgram(); break;
    }
    return name;
}

void destroy(ObjectKind kind, GLuint name) {
    if (name == 0) return;
    --objectCount;
    switch (kind) {
        case ObjectKind::Texture: glDeleteTextures(1, &name); break;
        case ObjectKind::Buffer: glDeleteBuffers(1, &name); break;
        case ObjectKind::Framebuffer: glDeleteFramebuffers(1, &name); break;
        case ObjectKind::VertexArray: glDeleteVertexArrays(1, &name); break;
        case ObjectKind::Sampler: glDeleteSamplers(1, &name); break;
        case ObjectKind::Query: glDeleteQueries(1, &name); break;
        case ObjectKind::Program: glDeleteProgram(name); break;
    }
}

Texture::Texture(Size size, GLenum format, GLenum wrapping, int levels) : size_(size), format_(format) {
    bind(0);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAX_LEVEL, levels - 1);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, levels > 1 ? GL_LINEAR_MIPMAP_LINEAR : GL_LINEAR);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_S, static_cast<GLint>(wrapping));
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_T, static_cast<GLint>(wrapping));
    for (int level = 0; level < levels; ++level) {
        const Size texels = sizeOfMipmap(size, level);
        glTexImage2D(GL_TEXTURE_2D, level, static_cast<GLint>(format), texels.width, texels.height, 0, GL_RGBA,
                     GL_UNSIGNED_BYTE, nullptr);
    }
}

void Texture::bind(unsigned unit) const {
    glActiveTexture(GL_TEXTURE0 + unit);
    glBindTexture(GL_TEXTURE_2D, name());
}

void attach(const Framebuffer& framebuffer, const Texture& texture) {
    glBindFramebuffer(GL_FRAMEBUFFER, framebuffer.name());
    glFramebufferTexture2D(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D, texture.name(), 0);
    if (glCheckFramebufferStatus(GL_FRAMEBUFFER) == GL_FRAMEBUFFER_COMPLETE) return;
    glGetError();  // The refused texture has left an error, which the Failure now stands for.
    throw Failure("the graphics driver cannot draw at " + toText(texture.size()));
}

RenderTarget::RenderTarget(Size size, GLenum format, GLenum wrapping, int levels)
    : texture_(size, format, wrapping, levels) {
    attach(framebuffer_, texture_);
    bind();
}

void RenderTarget::bind() const {
    glBindFramebuffer(GL_FRAMEBUFFER, framebuffer());
    glViewport(0, 0, size().width, size().height);
}

RenderTarget& resized(std::unique_ptr<RenderTarget>& target, Size size, GLenum format, int levels) {
    if (!target || target->size() != size || target->texture().format() != format)
        target = std::make_unique<RenderTarget>(size, format, GL_CLAMP_TO_EDGE, levels);
    return *target;
}

}  // namespace pvj::gl
