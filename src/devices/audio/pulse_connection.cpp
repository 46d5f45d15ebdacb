#include "devices/audio/pulse_connection.hpp"

#include "base/time.hpp"

namespace pvj {

void PulseConnection::ContextCloser::operator()(pa_context* context) const {
    pa_context_disconnect(context);
    pa_context_unref(context);
}

PulseConnection::PulseConnection()
    : loop_(pa_mainloop_new(), pa_mainloop_free),
      context_(pa_context_new(pa_mainloop_get_api(loop_.get()), "portalvj")) {
    if (pa_context_connect(context(), nullptr, PA_CONTEXT_NOAUTOSPAWN, nullptr) == 0)
        waitUntil([this] { return isReady(); });
}

void PulseConnection::poll() {
    // Each turn handles one packet. The limit only ends a flood.
    constexpr int kMostTurns = 200;
    for (int turn = 0; turn < kMostTurns && pa_mainloop_iterate(loop_.get(), 0, nullptr) > 0;) ++turn;
}

bool PulseConnection::waitUntil(const std::function<bool()>& isDone) {
    constexpr double kAnswerSeconds = 2;
    constexpr int kTurnMicroseconds = 20000;
    const double deadline = steadySeconds() + kAnswerSeconds;
    while (!isDone()) {
        if (steadySeconds() > deadline || !PA_CONTEXT_IS_GOOD(pa_context_get_state(context()))) return false;
        pa_mainloop_prepare(loop_.get(), kTurnMicroseconds);
        if (pa_mainloop_poll(loop_.get()) < 0 || pa_mainloop_dispatch(loop_.get()) < 0) return false;
    }
    return true;
}

bool PulseConnection::finish(pa_operation* operation) {
    if (operation == nullptr) return false;
    const bool isDone = waitUntil([operation] { return pa_operation_get_state(operation) == PA_OPERATION_DONE; });
    if (!isDone) pa_operation_cancel(operation);
    pa_operation_unref(operation);
    return isDone;
}

}  // namespace pvj
