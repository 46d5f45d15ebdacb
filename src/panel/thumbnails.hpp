#pragma once

#include "panel/style.hpp"
#include "render/textures/picture_cache.hpp"

namespace pvj {

/// Small copies of pictures, in the panel's own GL context. Asking for one is what keeps it loaded.
class Thumbnails {
public:
    Thumbnails(const SourceProvider& provider, FileWatcher& watcher, Log& log);

    /// Before each panel frame.
    void update() { cache_.update(); }
    /// A dark box while it loads, or if there is no source.
    void draw(const std::optional<SourceSpec>& source, ImVec2 corner, ImVec2 size);
    /// A word for what moves, with a clip's length once it has loaded. Empty for a still.
    std::string badge(const SourceSpec& source) const;

private:
    PictureCache cache_;
};

}  // namespace pvj
