#include "live/output/output_preview.hpp"

#include "base/named.hpp"

namespace pvj {

void OutputPreviews::draw(const FinishedCanvas& canvas, const ProjectorPass& pass, const OutputStates& windows,
                          bool testCard) {
    for (const std::string& name : std::exchange(wanted_, {})) {
        const std::optional<std::size_t> output = pass.outputNamed(name);
        const std::optional<std::size_t> window = indexNamed(windows, name);
        if (!output || !window) continue;
        OfOutput& preview = previews_[name];
        const gl::RenderTarget& target = gl::resized(preview.target, Preview::sizeFor(windows[*window].size), GL_RGBA8);
        target.bind();
        glBindVertexArray(noAttributes_.name());
        pass.draw(canvas, *output, target.size(), testCard);
        preview.copies.copy(target.framebuffer(), target.size());
    }
}

std::shared_ptr<const gl::FencedTexture> OutputPreviews::newest(const std::string& output) const {
    const auto found = previews_.find(output);
    return found != previews_.end() ? found->second.copies.newest() : nullptr;
}

}  // namespace pvj
