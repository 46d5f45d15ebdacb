#pragma once

#include <pipewire/pipewire.h>

#include <map>
#include <string>
#include <vector>

#include "base/owned.hpp"

/// What sharing and receiving video have in common. One thread uses a connection and its streams, and their callbacks
/// run on that thread, inside `run`.
namespace pvj::pipewire {

struct VideoNode {
    std::string name, description;
    std::string serial;     ///< Never used again for another node, as a name or an id may be.
    bool isDevice = false;  ///< A camera, and not a program.
};

class Connection {
public:
    /// Throws Failure if PipeWire is not running.
    Connection();
    Connection(const Connection&) = delete;
    Connection& operator=(const Connection&) = delete;

    /// Takes in what happens for that long at most. Throws Failure once PipeWire has gone.
    void run(double seconds);
    /// Whether `videoSources` has all those that were there at the start.
    bool hasListed() const { return hasListed_; }
    std::vector<VideoNode> videoSources() const;
    pw_core* core() const { return core_.get(); }

private:
    static void closeRegistry(pw_registry* registry) { pw_proxy_destroy(reinterpret_cast<pw_proxy*>(registry)); }
    void listen();

    // The hooks and their tables come first, so that they outlive what calls them.
    pw_core_events coreEvents_{};
    pw_registry_events registryEvents_{};
    spa_hook coreHook_{}, registryHook_{};
    std::map<std::uint32_t, VideoNode> sources_;
    bool hasListed_ = false, isLost_ = false;
    Owned<pw_loop, pw_loop_destroy> loop_;
    Owned<pw_context, pw_context_destroy> context_;
    Owned<pw_core, pw_core_disconnect> core_;
    Owned<pw_registry, closeRegistry> registry_;
};

}  // namespace pvj::pipewire
