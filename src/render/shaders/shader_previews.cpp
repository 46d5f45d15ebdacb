#include "render/shaders/shader_previews.hpp"

namespace pvj {
namespace {

constexpr double kPreviewStep = 1.0 / 30;
/// The moment that a still preview shows. A transition is then nearly half way.
constexpr double kPreviewStart = 0.9;
constexpr double kTransitionSeconds = 2;

/// Like music, so that a shader that listens has something to show.
Sound madeUpSound(double time) {
    Sound sound;
    for (std::size_t column = 0; column < Sound::kLength; ++column) {
        const auto place = static_cast<double>(column);
        const double level = 0.6 + 0.4 * std::sin(5 * std::log2(place + 1) + 6 * time);
        sound.spectrum[column] = static_cast<std::uint8_t>(255 * level / std::pow(place + 1, 0.22));
        sound.wave[column] = static_cast<std::int8_t>(70 * std::sin(place / 12 + time) + 40 * std::sin(place / 5));
    }
    return sound;
}

}  // namespace

ShaderPreviews::ShaderPreviews(const SourceProvider& provider, PictureCache& pictures, const ShaderCache::Live& live)
    : pictures_(pictures),
      samples_{dataFolder() / "sets/pictures/landscapes/dusk.jpg",
               dataFolder() / "sets/pictures/landscapes/aurora.jpg"},
      cache_(provider, pictures, quiet_, live) {}

const gl::Texture* ShaderPreviews::find(const std::string& file, bool moves) {
    Preview& preview = previews_[file];
    preview.isWanted = true;
    preview.moves = preview.moves || moves;
    return preview.picture ? &preview.picture->texture() : nullptr;
}

std::string ShaderPreviews::problemOf(const std::string& file) const {
    const std::map<std::string, std::string> problems = cache_.problems();
    return problems.contains(file) ? problems.at(file) : "";
}

bool ShaderPreviews::findImages(const ShaderFile& file, ShaderCall& call) {
    std::map<std::string, std::string> files;
    for (const ShaderImport& import : file.imports) files[import.name] = import.file;
    if (file.kind != ShaderKind::Generator) files[file.pictureInput] = samples_[0];
    if (file.kind == ShaderKind::Transition) files[file.nextPictureInput] = samples_[1];
    bool hasAll = true;
    for (const auto& [name, path] : files) {
        const SourceSpec source = SourceSpec::forShader(path);
        const PictureStatus status = pictures_.request(source, PictureLoader::Need::Now);
        if (status.isReady()) call.images[name] = &pictures_.find(source)->texture;
        if (status.state == PictureStatus::State::Loading) hasAll = false;
    }
    return hasAll;
}

bool ShaderPreviews::draw(const std::string& file, Preview& preview) {
    const std::shared_ptr<const ShaderProgram> shader = cache_.find(file);
    const bool isNew = !preview.instance || preview.instance->shader() != shader;
    ShaderCall call{.size = kSize};
    if (!shader || (!isNew && !preview.moves) || !findImages(shader->file, call)) return false;
    if (!preview.picture) preview.picture = std::make_unique<DrawnPicture>(kSize);
    if (isNew) {
        preview.instance.emplace(shader);
        preview.time = shader->file.remembers() ? 0 : kPreviewStart;
    }
    // One that remembers needs some frames before there is anything to see.
    do {
        preview.time += kPreviewStep;
        const Sound sound = madeUpSound(preview.time);
        call.time = preview.time;
        call.sound = &sound;
        call.values[shader->file.progressInput] = wrap(preview.time / kTransitionSeconds, 1);
        preview.instance->draw(
            call, {.framebuffer = preview.picture->beginDrawing(), .ending = ShaderFinish::Ending::OverBlack}, tools_);
    } while (preview.time < kPreviewStart);
    preview.picture->picture().updateMipmaps();
    return true;
}

void ShaderPreviews::update() {
    constexpr int kDrawsAFrame = 2;
    constexpr double kSlowestPreview = 0.05;
    constexpr std::size_t kMostKept = 200;
    if (previews_.size() > kMostKept)
        std::erase_if(previews_, [](const auto& entry) { return !entry.second.isWanted; });
    int draws = 0;
    for (auto& [file, preview] : previews_) {
        const bool isReady = preview.isWanted && cache_.request(file, PictureLoader::Need::Now).isReady();
        try {
            if (isReady && draws < kDrawsAFrame && draw(file, preview)) ++draws;
        } catch (const Failure& failure) {
            cache_.bypass(file, failure.what());
        }
        preview.isWanted = false;
        preview.moves = false;
    }
    cache_.update(kSize, kSlowestPreview);
    glBindFramebuffer(GL_FRAMEBUFFER, 0);
}

}  // namespace pvj
