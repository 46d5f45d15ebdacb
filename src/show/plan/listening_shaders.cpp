#include "show/plan/listening_shaders.hpp"

namespace pvj {
namespace {

bool isNamedAsPicture(const std::string& file, const Set& set) {
    const auto showsIt = [&file](const LayerDescription& layer) { return layer.image && layer.image->name == file; };
    const auto listsIt = [&file](const PlaylistDescription& playlist) { return playlist.names(file); };
    const auto hasIt = [&showsIt](const Look& look) { return std::ranges::any_of(look.layers, showsIt); };
    return hasIt(set.own) || std::ranges::any_of(set.looks, hasIt) || std::ranges::any_of(set.playlists, listsIt);
}

}  // namespace

PictureStatus ListeningShaders::request(const SourceSpec& source, Need need) {
    PictureStatus status = inner_.request(source, need);
    if (status.listens && need == Need::Now) files_.insert(source.name);
    return status;
}

bool ListeningShaders::askForInput(const FramePlan& plan, const Set& set) const {
    if (files_.empty()) return false;
    // A layer has a run for its generator even while it shows something else, so generators count only as pictures.
    std::set<const ShaderRun*> generators;
    for (const auto& [layer, shaders] : plan.layerShaders) {
        if (shaders.generator) generators.insert(&*shaders.generator);
    }
    for (const ShaderRun* run : plan.shaderRuns()) {
        if (files_.contains(run->file) && !generators.contains(run)) return true;
    }
    for (const Portal& portal : plan.portals) {
        for (const PictureShare& share : portal.pictures) {
            if (files_.contains(share.source.name) && isNamedAsPicture(share.source.name, set)) return true;
        }
    }
    return std::ranges::any_of(plan.parts, [&](const FramePlan& part) { return askForInput(part, set); });
}

}  // namespace pvj
