#include "live/output/output_preview.hpp"

#include "base/named.hpp"

namespace pvj {

void OutputPreview::draw(const FinishedCanvas& canvas, const ProjectorPass& pass, const OutputStates& windows,
                         bool testCard) {
    const std::optional<std::string> name = std::exchange(wanted_, std::nullopt);
    if (!name) return;
    const std::optional<std::size_t> output = indexNamed(pass.outputs(), *name);
    const std::optional<std::size_t> window = indexNamed(windows, *name);
    if (!output || !window) return;
    const gl::RenderTarget& target = gl::resized(target_, Preview::sizeFor(windows[*window].size), GL_RGBA8);
    target.bind();
    glBindVertexArray(noAttributes_.name());
    pass.draw(canvas, *output, target.size(), testCard);
    copies_.copy(target.framebuffer(), target.size());
}

}  // namespace pvj
