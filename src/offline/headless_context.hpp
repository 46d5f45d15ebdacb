#pragma once

#include <string>

#include "gl/objects.hpp"
#include "picture/picture.hpp"

namespace pvj {

/// An OpenGL 3.3 core context with no display, current on the creating thread. Throws Failure.
class HeadlessContext {
public:
    HeadlessContext();
    ~HeadlessContext();
    HeadlessContext(const HeadlessContext&) = delete;
    HeadlessContext& operator=(const HeadlessContext&) = delete;

private:
    void* display_ = nullptr;
    void* context_ = nullptr;
};

/// What the target holds, top row first. It waits for the GPU.
Image readPixels(const gl::RenderTarget& target);

/// The driver's name for what it draws with.
std::string rendererName();

}  // namespace pvj
