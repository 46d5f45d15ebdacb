#pragma once

#include "panel/widgets/thumbnails.hpp"
#include "session/engine_link.hpp"

namespace pvj {

/// The buttons that make a look, or bring in a shipped one, which is chosen by its picture.
class LookGallery {
public:
    void draw(const ShowView& show, Thumbnails& thumbnails, EngineClient& engine);

    /// For a look of the performer's own alone.
    void drawNewLookButton(const ShowView& show, EngineClient& engine);

    /// The picture that a ready-made look comes with. Unset if none has that name.
    std::optional<SourceSpec> sampleOf(const std::string& name);

private:
    const std::vector<std::string>& names();
    void suggestName(const ShowView& show);
    void drawNewLook(EngineClient& engine);

    std::string name_;
    std::vector<std::string> names_;  ///< Read when they are first needed.
};

}  // namespace pvj
