#include "panel/widgets/thumbnails.hpp"
#include "display/worker_contexts.hpp"
#include "panel/window/imgui_versions.hpp"

namespace pvj {
namespace {
constexpr PictureBudget kThumbnailBudget{
    .memoryBytes = 32U << 20U, .uploadBytesPerFrame = 512U << 10U, .maxPixels = std::size_t{256} * 144};
}

Thumbnails::Thumbnails(const SourceProvider& provider, FileWatcher& watcher, Log& log)
    : posters_(provider),
      cache_(posters_, kThumbnailBudget, log, &watcher),
      previews_(provider, cache_, {.makeContext = lenderOfWorkerContexts(), .watcher = watcher, .hasMaster = false}) {}

void Thumbnails::drawShader(const std::string& file, bool moves, ImVec2 corner, ImVec2 size) {
    const gl::Texture* preview = previews_.find(file, moves);
    ui::picture(preview != nullptr ? preview->name() : 0, ShaderPreviews::kSize.aspect(), corner, size,
                ui::Rows::BottomFirst);
}

void Thumbnails::drawDissolve(ImVec2 corner, ImVec2 size) {
    draw(SourceSpec::fromPath(previews_.samples()[0]), corner, size);
    ImGui::PushStyleVar(ImGuiStyleVar_Alpha, 0.5F);
    draw(SourceSpec::fromPath(previews_.samples()[1]), corner, size);
    ImGui::PopStyleVar();
}

void Thumbnails::draw(const std::optional<SourceSpec>& source, ImVec2 corner, ImVec2 size) {
    if (source && source->isShader()) return drawShader(source->name, false, corner, size);
    // A live source can be open only once, and the show comes first.
    const bool mayOpen = source && !source->isLive();
    if (mayOpen && cache_.request(*source, PictureLoader::Need::Now).isReady()) {
        const PictureTexture& picture = *cache_.find(*source);
        // Words are shown whole.
        const float height = source->isText() ? std::min(size.y, size.x / static_cast<float>(picture.aspect)) : size.y;
        if (source->isText()) ui::picture(0, 1, corner, size);
        ui::picture(picture.texture.name(), picture.aspect, {corner.x, corner.y + (size.y - height) / 2},
                    {size.x, height});
    } else {
        ui::picture(0, 1, corner, size);
    }
}

std::optional<double> Thumbnails::aspectOf(const SourceSpec& source) {
    if (source.isLive() || source.isShader() || !cache_.request(source, PictureLoader::Need::Now).isReady())
        return std::nullopt;
    return cache_.find(source)->aspect;
}

void Thumbnails::drawWhole(const SourceSpec& source, ImVec2 corner, ImVec2 room) {
    const std::optional<double> aspect = aspectOf(source);
    if (!aspect) return;
    const ImVec2 size = ui::fitted(static_cast<float>(*aspect), room);
    const ImVec2 low{corner.x, corner.y + (room.y - size.y) / 2};
    ImGui::GetWindowDrawList()->AddImage(ui::textureId(cache_.find(source)->texture.name()), low,
                                         {low.x + size.x, low.y + size.y});
}

std::string Thumbnails::badge(const SourceSpec& source) const {
    if (source.isLive()) return source.isNode() ? "live" : "camera";
    if (source.isText()) return "text";
    if (source.isShader()) return "shader";
    return lengthOf(source) > 0 ? "clip " + ui::clockText(std::round(lengthOf(source))) : "";
}

double Thumbnails::lengthOf(const SourceSpec& source) const {
    const PictureTexture* picture = cache_.find(source);
    return picture != nullptr ? picture->duration : 0;
}

}  // namespace pvj
