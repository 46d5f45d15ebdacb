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

private:
    void suggestName(const ShowView& show);
    void drawNewLook(EngineClient& engine);

    std::string name_;
    std::vector<std::string> names_;  ///< Read when it is first opened.
};

}  // namespace pvj
