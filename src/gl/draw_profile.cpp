#include "gl/draw_profile.hpp"

namespace pvj::gl {
namespace {
/// A thread has one GL context, and its draws come from many passes that share nothing else.
thread_local DrawProfile* profileOfThisThread = nullptr;
}  // namespace

DrawProfile::DrawProfile() {
    profileOfThisThread = this;
}

DrawProfile::~DrawProfile() {
    profileOfThisThread = nullptr;
}

ProfiledDraw::ProfiledDraw(std::string_view name) : name_(name) {
    if (profileOfThisThread == nullptr) return;
    glBeginQuery(GL_TIME_ELAPSED, profileOfThisThread->time_.name());
    glBeginQuery(GL_SAMPLES_PASSED, profileOfThisThread->pixels_.name());
}

ProfiledDraw::~ProfiledDraw() {
    if (profileOfThisThread == nullptr) return;
    glEndQuery(GL_SAMPLES_PASSED);
    glEndQuery(GL_TIME_ELAPSED);
    GLuint64 nanoseconds = 0;
    GLuint64 pixels = 0;
    glGetQueryObjectui64v(profileOfThisThread->time_.name(), GL_QUERY_RESULT, &nanoseconds);
    glGetQueryObjectui64v(profileOfThisThread->pixels_.name(), GL_QUERY_RESULT, &pixels);
    DrawProfile::Cost& cost = profileOfThisThread->costs_[std::string(name_)];
    cost.seconds += static_cast<double>(nanoseconds) * 1e-9;
    cost.pixels += static_cast<double>(pixels);
    ++cost.draws;
}

}  // namespace pvj::gl
