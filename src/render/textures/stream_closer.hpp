#pragma once

#include "base/files.hpp"
#include "base/threads/worker_pool.hpp"
#include "picture/source_spec.hpp"
#include "picture/video_stream.hpp"

namespace pvj {

/// Closes streams on workers, since closing waits for a decoder, which may be waiting for its disk.
class StreamCloser {
public:
    explicit StreamCloser(Log& log) : workers_(log) {}

    /// Leaves `stream` null.
    void close(const SourceSpec& source, std::unique_ptr<VideoStream>& stream) {
        if (stream) workers_.dispose(Path(source.name).parent_path(), std::move(stream));
    }

private:
    WorkerPool workers_;
};

}  // namespace pvj
