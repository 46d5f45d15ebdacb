#pragma once

#include <pulse/pulseaudio.h>

#include <functional>
#include <memory>

namespace pvj {

/// A connection to PulseAudio, or to PipeWire in its place. It has no thread: callbacks run inside its calls. No call
/// waits longer than two seconds for the server.
class PulseConnection {
public:
    PulseConnection();

    pa_context* context() const { return context_.get(); }
    bool isReady() const { return pa_context_get_state(context()) == PA_CONTEXT_READY; }

    /// Runs the callbacks for what has arrived, without waiting.
    void poll();
    /// Returns whether `isDone` came true in time.
    bool waitUntil(const std::function<bool()>& isDone);
    /// Waits for a request's answer, and takes the operation over. After a `false` its callback never runs.
    bool finish(pa_operation* operation);

private:
    struct ContextCloser {
        void operator()(pa_context* context) const;
    };

    std::unique_ptr<pa_mainloop, decltype(&pa_mainloop_free)> loop_;
    std::unique_ptr<pa_context, ContextCloser> context_;
};

}  // namespace pvj
