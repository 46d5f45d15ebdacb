#pragma once

#include <set>

#include "base/threads/worker_pool.hpp"
#include "live/files/crash_state.hpp"
#include "picture/source_provider.hpp"

namespace pvj {

/// The show's end of the line to its supervisor. protocol.hpp says what goes over it.
class SupervisorLink {
public:
    /// Null unless a supervisor started this process. It makes a crash report the thread that it happened on.
    static std::unique_ptr<SupervisorLink> connect(Log& log);
    SupervisorLink(int pipe, int socket, Log& log);

    struct Handover {
        Setup setup;
        std::optional<ShowState> state;  ///< Unset when the last one keeps ending in a crash.
    };
    /// Once, at the start. Nothing unless this is a restart.
    std::optional<Handover> receive() const;

    // These never wait.
    void heartbeat(double now);
    /// Whether a graphics card may be decoding clips. Only a change is passed on.
    void reportHardware(bool isInUse);
    void send(const std::shared_ptr<const Snapshot>& snapshot);
    /// From any thread.
    void tell(char kind, const std::string& text) const;
    bool isBanned(const std::string& tag) const { return banned_.contains(tag); }

private:
    void writeSnapshot(const Snapshot& snapshot);

    int pipe_, socket_;
    Log& log_;
    std::set<std::string> banned_;
    double lastHeartbeat_ = 0;
    bool usesHardware_ = false;
    std::optional<Setup> sentSetup_;  ///< The sender's.
    WorkerPool sender_;
};

/// Lets the supervisor tell which sources were being read or drawn when the show crashed, and refuses those that it has
/// banned.
class SupervisedProvider : public SourceProvider {
public:
    SupervisedProvider(const SourceProvider& inner, const SupervisorLink& link) : inner_(inner), link_(link) {}

    Picture decode(const SourceSpec& source, std::size_t maxPixels) const override;
    SourceFacts probe(const SourceSpec& source) const override { return inner_.probe(source); }
    std::unique_ptr<VideoStream> play(const SourceSpec& source) const override;
    std::vector<LiveSource> liveSources() const override { return inner_.liveSources(); }
    void workOn(const SourceSpec& source, const std::function<void()>& work) const override;
    std::shared_ptr<void> beginDrawingWith(const SourceSpec& shader, std::uint64_t version) const override;

private:
    const SourceProvider& inner_;
    const SupervisorLink& link_;
};

}  // namespace pvj
