#pragma once

#include "live/files/disk.hpp"
#include "render/program_cache.hpp"

namespace pvj {

/// Reads the shaders from their folder whenever one is saved, on a worker. Engine thread only.
class ShaderFolder {
public:
    explicit ShaderFolder(Disk& disk);

    /// Once a frame.
    void update(ProgramCache& programs);

private:
    Path folder_ = dataFolder() / "shaders";
    FileWatcher::Watch watch_;
    Mailbox<ShaderFiles> read_{0};
    WorkerPool reader_;
};

}  // namespace pvj
