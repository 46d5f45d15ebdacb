#include "gl/stopwatch.hpp"

namespace pvj::gl {

bool Stopwatch::start() {
    if (state_ != State::Idle) return false;
    glBeginQuery(GL_TIME_ELAPSED, query_.name());
    state_ = State::Running;
    return true;
}

void Stopwatch::stop() {
    if (state_ != State::Running) return;
    glEndQuery(GL_TIME_ELAPSED);
    state_ = State::Waiting;
}

std::optional<double> Stopwatch::takeSeconds() {
    GLuint available = 0;
    if (state_ == State::Waiting) glGetQueryObjectuiv(query_.name(), GL_QUERY_RESULT_AVAILABLE, &available);
    if (available == 0) return std::nullopt;
    return waitForSeconds();
}

double Stopwatch::waitForSeconds() {
    GLuint64 nanoseconds = 0;
    glGetQueryObjectui64v(query_.name(), GL_QUERY_RESULT, &nanoseconds);
    state_ = State::Idle;
    return static_cast<double>(nanoseconds) * 1e-9;
}

}  // namespace pvj::gl
