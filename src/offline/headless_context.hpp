#pragma once

#include <string>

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

/// The driver's name for what it draws with.
std::string rendererName();

}  // namespace pvj
