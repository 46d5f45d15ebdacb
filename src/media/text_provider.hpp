#pragma once

#include "picture/source_provider.hpp"

namespace pvj {

/// Words as a picture, through Pango: white on clear, centred, in any script that an installed font has. They are
/// never read as markup. A text with nothing to draw gives one clear pixel.
class TextProvider : public SourceProvider {
public:
    bool takes(const SourceSpec& source) const override { return source.isText(); }
    Picture decode(const SourceSpec& source, std::size_t maxPixels) const override;
};

}  // namespace pvj
