#include "media/pipewire/connection.hpp"

#include <mutex>

#include "base/diagnostics.hpp"

namespace pvj::pipewire {

Connection::Connection() {
    static std::once_flag started;
    std::call_once(started, [] {
        pw_init(nullptr, nullptr);
        pw_log_set_level(SPA_LOG_LEVEL_NONE);
    });
    loop_.reset(pw_loop_new(nullptr));
    if (loop_) {
        // A new context asks the C library for the user's name, which only one thread may do at a time.
        static std::mutex making;
        const std::scoped_lock lock(making);
        context_.reset(pw_context_new(loop_.get(), nullptr, 0));
    }
    if (context_) core_.reset(pw_context_connect(context_.get(), nullptr, 0));
    if (!core_) throw Failure("PipeWire is not running");
    registry_.reset(pw_core_get_registry(core_.get(), PW_VERSION_REGISTRY, 0));
    listen();
}

void Connection::listen() {
    coreEvents_.done = [](void* self, std::uint32_t /*id*/, int /*sequence*/) {
        static_cast<Connection*>(self)->hasListed_ = true;
    };
    coreEvents_.error = [](void* self, std::uint32_t id, int /*sequence*/, int result, const char* /*words*/) {
        if (id == PW_ID_CORE && result == -EPIPE) static_cast<Connection*>(self)->isLost_ = true;
    };
    registryEvents_.global = [](void* self, std::uint32_t id, std::uint32_t /*permissions*/, const char* type,
                                std::uint32_t /*version*/, const spa_dict* properties) {
        const auto property = [properties](const char* key) {
            const char* value = properties != nullptr ? spa_dict_lookup(properties, key) : nullptr;
            return std::string(value != nullptr ? value : "");
        };
        const std::string kind = property(PW_KEY_MEDIA_CLASS);
        const bool givesVideo = kind.starts_with("Video/Source") || kind == "Stream/Output/Video";
        if (!givesVideo || std::string_view(type) != PW_TYPE_INTERFACE_Node) return;
        static_cast<Connection*>(self)->sources_[id] = {.name = property(PW_KEY_NODE_NAME),
                                                        .description = property(PW_KEY_NODE_DESCRIPTION),
                                                        .serial = property(PW_KEY_OBJECT_SERIAL),
                                                        .isDevice = !property(PW_KEY_DEVICE_ID).empty()};
    };
    registryEvents_.global_remove = [](void* self, std::uint32_t id) {
        static_cast<Connection*>(self)->sources_.erase(id);
    };
    pw_core_add_listener(core_.get(), &coreHook_, &coreEvents_, this);
    pw_registry_add_listener(registry_.get(), &registryHook_, &registryEvents_, this);
    pw_core_sync(core_.get(), PW_ID_CORE, 0);
}

void Connection::run(double seconds) {
    pw_loop_enter(loop_.get());
    pw_loop_iterate(loop_.get(), static_cast<int>(seconds * 1000));
    pw_loop_leave(loop_.get());
    if (isLost_) throw Failure("PipeWire has gone");
}

std::vector<VideoNode> Connection::videoSources() const {
    std::vector<VideoNode> nodes;
    nodes.reserve(sources_.size());
    for (const auto& entry : sources_) nodes.push_back(entry.second);
    return nodes;
}

}  // namespace pvj::pipewire
