#include "live/state_keeper.hpp"

namespace pvj {
namespace {

constexpr double kKeepSeconds = 0.5;
constexpr const char* kStateSaveKey = "the state for after a crash";

}  // namespace

void StateKeeper::keep(const Performance& performance, double now) {
    if (keptAt_ && now - *keptAt_ < kKeepSeconds) return;
    keptAt_ = now;
    if (!startedAt_) startedAt_ = now;
    Snapshot taken = performance.snapshot();
    if (supervisor_ != nullptr) supervisor_->send(std::make_shared<const Snapshot>(taken));
    taken.remoteKey = taken.setup.sending.remoteKey;
    // A stream's key must not reach the disk, and a start by hand should not go on air unasked.
    taken.setup.sending = {};
    const auto snapshot = std::make_shared<const Snapshot>(std::move(taken));
    const bool hasLasted = now - *startedAt_ >= kProvenSeconds;
    saver_.save(
        {.key = kStateSaveKey, .write = [file = file_, snapshot, hasLasted] { file->write(*snapshot, hasLasted); }});
}

void StateKeeper::discard() {
    saver_.save({.key = kStateSaveKey, .write = [file = file_] { file->discard(); }, .removes = true});
}

}  // namespace pvj
