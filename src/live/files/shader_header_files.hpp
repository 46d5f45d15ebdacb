#pragma once

#include "live/files/disk.hpp"
#include "session/shader_declarations.hpp"

namespace pvj {

/// Reads the headers of the running show's shaders, on workers: when the show first names one, and whenever it is
/// saved. The renderer reports what is wrong in them. Engine thread only.
class ShaderHeaderFiles {
public:
    explicit ShaderHeaderFiles(Disk& disk) : watch_(disk.watcher), readers_(disk.log, disk.mode) {}

    /// Whenever the sets have changed.
    void follow(const std::vector<Shared<Set>>& sets);
    /// Once a frame: whether the headers or the show have changed since the last call.
    bool takeChange();
    const ShaderHeaders& headers() const { return headers_; }

private:
    struct Reading {
        std::string file;
        ShaderFile shader;
    };
    void read(const std::string& file);

    FileWatcher::Watch watch_;
    std::map<std::string, Revision> readAt_;  ///< Each followed file, with its revision when it was last read.
    ShaderHeaders headers_;
    bool hasChanged_ = false;
    Mailbox<Reading> readings_{0};
    WorkerPool readers_;
};

}  // namespace pvj
