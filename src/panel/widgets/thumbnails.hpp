#pragma once

#include "panel/widgets/style.hpp"
#include "picture/poster_provider.hpp"
#include "render/shaders/shader_previews.hpp"

namespace pvj {

/// Small copies of pictures, in the panel's own GL context. Asking for one is what keeps it loaded.
class Thumbnails {
public:
    Thumbnails(const SourceProvider& provider, FileWatcher& watcher, Log& log);

    /// Before each panel frame.
    void update() {
        previews_.update();
        cache_.update();
    }
    /// A dark box while it loads, or if there is no source.
    void draw(const std::optional<SourceSpec>& source, ImVec2 corner, ImVec2 size);
    /// Not cropped, and at the left of the box. Nothing while it loads.
    void drawWhole(const SourceSpec& source, ImVec2 corner, ImVec2 room);
    void drawShader(const std::string& file, bool moves, ImVec2 corner, ImVec2 size);
    /// The pictures that shaders are shown with, half way through a dissolve.
    void drawDissolve(ImVec2 corner, ImVec2 size);
    std::string problemOf(const std::string& shader) const { return previews_.problemOf(shader); }
    /// A word for what moves, with a clip's length once it has loaded. Empty for a still.
    std::string badge(const SourceSpec& source) const;
    /// Of a clip that has loaded, in seconds. 0 for anything else.
    double lengthOf(const SourceSpec& source) const;
    bool hasLoaded(const SourceSpec& source) const { return cache_.find(source) != nullptr; }
    /// Width over height, once it has loaded. Asking loads it.
    std::optional<double> aspectOf(const SourceSpec& source);

    /// Once it has loaded, which asking starts. A picture that cannot be read is not ready for good.
    PictureStatus colorsOf(const SourceSpec& source) { return cache_.request(source, PictureLoader::Need::Colors); }

private:
    PosterProvider posters_;
    PictureCache cache_;
    ShaderPreviews previews_;
};

}  // namespace pvj
