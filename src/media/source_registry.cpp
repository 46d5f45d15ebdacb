#include "media/source_registry.hpp"

#include "base/diagnostics.hpp"
#include "media/pipewire/node_provider.hpp"
#include "media/stills/stills.hpp"
#include "media/text_provider.hpp"
#include "media/video_provider.hpp"

namespace pvj {

SourceRegistry::SourceRegistry()
    : SourceRegistry({
          std::make_shared<TextProvider>(),   //
          std::make_shared<NodeProvider>(),   //
          std::make_shared<StillProvider>(),  //
          std::make_shared<VideoProvider>(),  // Last, since it tries any file.
      }) {}

const SourceProvider& SourceRegistry::providerOf(const SourceSpec& source) const {
    for (const auto& provider : providers_) {
        if (provider->takes(source) && provider->knowsContent(source)) return *provider;
    }
    throw Failure("this kind of source cannot be shown");
}

// The frame thread calls this, so `knowsContent`, which reads the file, is not asked.
std::unique_ptr<VideoStream> SourceRegistry::play(const SourceSpec& source) const {
    for (const auto& provider : providers_) {
        if (auto stream = provider->takes(source) ? provider->play(source) : nullptr) return stream;
    }
    return nullptr;
}

std::vector<LiveSource> SourceRegistry::liveSources() const {
    std::vector<LiveSource> all;
    for (const auto& provider : providers_) std::ranges::move(provider->liveSources(), std::back_inserter(all));
    return all;
}

}  // namespace pvj
