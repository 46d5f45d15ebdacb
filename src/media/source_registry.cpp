#include "media/source_registry.hpp"

#include "media/stills.hpp"
#include "media/video_provider.hpp"

namespace pvj {
namespace {

std::unique_ptr<SourceProvider> makeProvider(SourceKind kind) {
    switch (kind) {
        case SourceKind::Still: return std::make_unique<StillProvider>();
        case SourceKind::Clip:
        case SourceKind::Camera: return std::make_unique<VideoProvider>();
    }
    return nullptr;
}

}  // namespace

SourceRegistry::SourceRegistry() {
    for (std::size_t kind = 0; kind < providers_.size(); ++kind)
        providers_[kind] = makeProvider(static_cast<SourceKind>(kind));
}

}  // namespace pvj
