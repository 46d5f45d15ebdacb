#pragma once

#include <map>
#include <string>
#include <string_view>

#include "gl/objects.hpp"

namespace pvj::gl {

/// While it lives, it times each draw that its thread makes. Every draw then waits for the GPU, so a frame takes
/// longer than the sum says. It is for the benchmark.
class DrawProfile {
public:
    struct Cost {
        double seconds = 0;
        double pixels = 0;
        int draws = 0;
    };

    DrawProfile();
    ~DrawProfile();
    DrawProfile(const DrawProfile&) = delete;
    DrawProfile& operator=(const DrawProfile&) = delete;

    /// By what was drawn.
    const std::map<std::string, Cost>& costs() const { return costs_; }

private:
    friend class ProfiledDraw;

    Object<ObjectKind::Query> time_, pixels_;
    std::map<std::string, Cost> costs_;
};

/// Stands round one draw. It does nothing unless its thread has a profile.
class ProfiledDraw {
public:
    explicit ProfiledDraw(std::string_view name);
    ~ProfiledDraw();
    ProfiledDraw(const ProfiledDraw&) = delete;
    ProfiledDraw& operator=(const ProfiledDraw&) = delete;

private:
    std::string_view name_;
};

}  // namespace pvj::gl
