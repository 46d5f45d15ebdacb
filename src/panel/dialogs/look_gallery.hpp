#pragma once

#include "panel/widgets/thumbnails.hpp"
#include "session/engine_link.hpp"

namespace pvj {

/// The button that offers the shipped looks, each with its picture, and brings the chosen one into the set.
class LookGallery {
public:
    void draw(const ShowView& show, Thumbnails& thumbnails, EngineClient& engine);

private:
    std::vector<std::string> names_;  ///< Read when it is first opened.
};

}  // namespace pvj
