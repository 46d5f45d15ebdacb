#pragma once

#include <glad/gl.h>

#include <memory>
#include <utility>

#include "base/math.hpp"

namespace pvj::gl {

using ProcedureFinder = GLADloadfunc;
/// With a context current. Only the first call does anything. Throws Failure when OpenGL 3.3 is not there.
void load(ProcedureFinder finder);

enum class ObjectKind { Texture, Buffer, Framebuffer, VertexArray, Query, Sampler, Program };
GLuint create(ObjectKind kind);
void destroy(ObjectKind kind, GLuint name);

/// How many are alive, so that a leak shows in /status.
int liveObjects();

/// Owns one GL name. Its context, or for textures, buffers and programs one that shares with it, must be current.
template <ObjectKind Kind>
class Object {
public:
    Object() : name_(create(Kind)) {}
    ~Object() { destroy(Kind, name_); }
    Object(Object&& other) noexcept : name_(std::exchange(other.name_, 0)) {}
    Object& operator=(Object&& other) noexcept {
        std::swap(name_, other.name_);
        return *this;
    }
    GLuint name() const { return name_; }

private:
    GLuint name_;
};

using Sampler = Object<ObjectKind::Sampler>;
using Framebuffer = Object<ObjectKind::Framebuffer>;
using Buffer = Object<ObjectKind::Buffer>;
using VertexArray = Object<ObjectKind::VertexArray>;

class Texture {
public:
    /// Linear filtering, and between levels when there are several. The contents are undefined.
    Texture(Size size, GLenum format, GLenum wrapping = GL_CLAMP_TO_EDGE, int levels = 1);

    void bind(unsigned unit) const;
    GLuint name() const { return object_.name(); }
    Size size() const { return size_; }
    GLenum format() const { return format_; }

private:
    Object<ObjectKind::Texture> object_;
    Size size_;
    GLenum format_;
};

/// Makes the texture what the framebuffer draws into, and binds that. Throws Failure if the driver refuses its size.
void attach(const Framebuffer& framebuffer, const Texture& texture);

/// A texture that can be drawn into.
class RenderTarget {
public:
    RenderTarget(Size size, GLenum format, GLenum wrapping = GL_CLAMP_TO_EDGE, int levels = 1);

    /// For drawing and reading, with the viewport over all of it.
    void bind() const;
    const Texture& texture() const { return texture_; }
    Size size() const { return texture_.size(); }
    GLuint framebuffer() const { return framebuffer_.name(); }

private:
    Texture texture_;
    Framebuffer framebuffer_;
};

/// Makes the target anew unless it has this size and format.
RenderTarget& resized(std::unique_ptr<RenderTarget>& target, Size size, GLenum format, int levels = 1);

}  // namespace pvj::gl
