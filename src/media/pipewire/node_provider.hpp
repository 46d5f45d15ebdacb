#pragma once

#include <map>
#include <mutex>

#include "picture/source_provider.hpp"

namespace pvj {

class NodeReader;

/// Other programs' video, through PipeWire. All that show a source share one link to it, since some sources serve
/// only one reader.
class NodeProvider : public SourceProvider {
public:
    bool takes(const SourceSpec& source) const override {
        return source.isNode() && source.name.starts_with(kPipeWirePrefix);
    }
    Picture decode(const SourceSpec& source, std::size_t maxPixels) const override;
    std::unique_ptr<VideoStream> play(const SourceSpec& source) const override;
    std::vector<LiveSource> liveSources() const override;

private:
    std::shared_ptr<NodeReader> readerOf(const SourceSpec& source) const;

    mutable std::mutex mutex_;
    mutable std::map<std::string, std::shared_ptr<NodeReader>> readers_;
};

}  // namespace pvj
