#pragma once

#include <memory>

#include "gl/objects.hpp"

namespace pvj::gl {

/// Marks the commands given so far. Any context that shares with the one that made it may ask about it.
class Fence {
public:
    Fence() : sync_(glFenceSync(GL_SYNC_GPU_COMMANDS_COMPLETE, 0)) {}

    /// Whether the GPU has got that far, or gets there within `seconds`.
    bool isPassed(double seconds = 0) const {
        const auto nanoseconds = static_cast<GLuint64>(seconds * 1e9);
        return glClientWaitSync(sync_.get(), GL_SYNC_FLUSH_COMMANDS_BIT, nanoseconds) != GL_TIMEOUT_EXPIRED;
    }
    /// Makes the GPU run the current context's later commands only after that. The calling thread does not wait. The
    /// context that made the fence must have been flushed.
    void holdLaterCommands() const { glWaitSync(sync_.get(), 0, GL_TIMEOUT_IGNORED); }

private:
    struct Deleter {
        void operator()(GLsync sync) const { glDeleteSync(sync); }
    };
    std::unique_ptr<std::remove_pointer_t<GLsync>, Deleter> sync_;
};

/// A texture that one context has drawn into, for another to read once the fence is passed.
struct FencedTexture {
    Texture texture;
    Fence drawn{};
    std::uint64_t serial = 0;  ///< Whoever draws into it counts its pictures here, so that a reader can tell a new one.
};

}  // namespace pvj::gl
