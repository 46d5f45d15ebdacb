#include "render/shaders/shader_runner.hpp"

#include <fmt/core.h>

#include <bit>

#include "base/time.hpp"

namespace pvj {
namespace {
/// A picture waits a little before it goes, since a mix that a modulator moves touches 0 again and again.
constexpr int kIdlePictureFrames = 60;
}  // namespace

void ShaderRunner::beginFrame() {
    for (auto& entry : pictures_) ++entry.second.idleFrames;
    std::erase_if(pictures_, [](const auto& entry) { return entry.second.idleFrames > kIdlePictureFrames; });
    std::erase_if(instances_, [](const auto& entry) { return !entry.second.isUsed; });
    for (auto& entry : instances_) entry.second.isUsed = false;
}

std::size_t ShaderRunner::bytes() const {
    std::size_t sum = 0;
    for (const auto& entry : pictures_) sum += entry.second.drawn.texture().size().area() * 16 / 3;
    for (const auto& [key, kept] : instances_)
        sum += kept.instance.bytes() + (kept.mipmappedInput ? kept.mipmappedInput->size().area() * 16 / 3 : 0);
    return sum;
}

// A playlist that is stepped quickly leaves many pictures behind, so those of earlier frames go first.
void ShaderRunner::requireRoom() {
    if (bytes() < kMaxShaderMemory / 4) return;
    std::erase_if(pictures_, [](const auto& entry) { return entry.second.idleFrames > 1; });
    if (bytes() < kMaxShaderMemory) return;
    throw Failure(fmt::format("together they hold more than the limit of {} MiB", kMaxShaderMemory >> 20U));
}

ShaderRunner::KeptPicture& ShaderRunner::keptPicture(const std::string& key, Size size) {
    auto found = pictures_.find(key);
    if (found == pictures_.end() || found->second.drawn.texture().size() != size) {
        pictures_.erase(key);
        requireRoom();
        found = pictures_.emplace(key, KeptPicture{DrawnPicture(size)}).first;
    }
    found->second.idleFrames = 0;
    return found->second;
}

DrawnPicture& ShaderRunner::pictureFor(const std::string& key, Size size) {
    return keptPicture(key, size).drawn;
}

const gl::Texture& ShaderRunner::asInput(const std::string& key, const PictureTexture& picture,
                                         const PictureFitting& fitting) {
    KeptPicture& kept = keptPicture(key, fitting.size);
    const Original original{.serial = picture.serial, .fitting = fitting};
    if (std::exchange(kept.original, original) != original)
        converter_.convert(picture, fitting, kept.drawn.beginDrawing());
    return kept.drawn.texture();
}

bool ShaderRunner::updateMipmapsOf(const gl::Texture& texture) {
    const auto holdsIt = [&texture](const auto& entry) { return &entry.second.drawn.texture() == &texture; };
    const auto found = std::ranges::find_if(pictures_, holdsIt);
    if (found == pictures_.end()) return false;
    found->second.drawn.picture().updateMipmaps();
    return true;
}

// A still comes with its mipmaps. The canvas under a master's effect has no room for any, so it is copied.
void ShaderRunner::giveMipmaps(ShaderCall& call, const Job& job, KeptInstance& kept, const ShaderTools& tools) {
    for (auto& [name, texture] : call.images) {
        const bool isRead = kept.instance.shader()->file.findInput(name) != nullptr;
        if (!isRead || updateMipmapsOf(*texture) || texture != job.picture) continue;
        const Size size = texture->size();
        const auto levels = static_cast<int>(std::bit_width(static_cast<unsigned>(std::max(size.width, size.height))));
        const gl::RenderTarget& copy = gl::resized(kept.mipmappedInput, size, texture->format(), levels);
        copyPicture(*texture, size, {.framebuffer = copy.framebuffer()}, tools);
        copy.texture().bind(0);
        glGenerateMipmap(GL_TEXTURE_2D);
        texture = &copy.texture();
    }
}

ShaderCall ShaderRunner::callFor(const TexturedPlan& frame, const Job& job, const ShaderFile& file) {
    ShaderCall call{.size = job.size,
                    .time = job.run.time,
                    .movesOn = frame.plan.seconds != 0,
                    .values = job.run.values,
                    .sound = frame.plan.sound ? &*frame.plan.sound : nullptr};
    // A still has been decoded as a shader wants it, but a clip's frames have not.
    const auto addImage = [&](const std::string& name, const PictureTexture* picture) {
        if (picture == nullptr) return;
        const PictureFitting whole{.size = picture->texture.size(), .aspect = picture->aspect};
        call.images[name] = picture->isForShader ? &picture->texture : &asInput(job.run.place + name, *picture, whole);
    };
    for (const ShaderImport& import : file.imports)
        addImage(import.name, frame.pictures->find(SourceSpec::forShader(import.file)));
    for (const auto& [name, path] : job.run.images) {
        const ShaderInput* input = file.findInput(name);
        const auto found = frame.inputImages.find(job.run.place + name);
        if (input != nullptr && found != frame.inputImages.end()) addImage(input->name, found->second.share.picture);
    }
    if (job.picture != nullptr) call.images[file.pictureInput] = job.picture;
    if (job.nextPicture != nullptr) {
        call.images[file.nextPictureInput] = job.nextPicture;
        call.values[file.progressInput] = job.progress;
    }
    return call;
}

bool ShaderRunner::run(const TexturedPlan& frame, const Job& job, const ShaderFinish& finish) {
    ShaderHost& host = *frame.shaders;
    const std::shared_ptr<const ShaderProgram> shader = host.cache.find(job.run.file);
    if (!shader) return false;
    auto found = instances_.find(job.key);
    const bool isNew = found == instances_.end() || found->second.instance.shader() != shader;
    if (isNew) {
        requireRoom();
        found = instances_.insert_or_assign(job.key, KeptInstance{ShaderInstance(shader)}).first;
    }
    found->second.isUsed = true;
    ShaderInstance& instance = found->second.instance;
    ShaderCall call = callFor(frame, job, shader->file);
    // A generator that is paused stands still, like a clip.
    if (job.isGenerator && shaderTime(call.time) == instance.clock().time) call.movesOn = false;

    // A first draw may be slow for the driver's own reasons.
    const bool isTimed = host.watch.isTiming() && !isNew;
    if (isTimed) glFinish();
    const double start = steadySeconds();
    try {
        if (shader->file.dialect == ShaderDialect::Shadertoy) giveMipmaps(call, job, found->second, host.tools);
        instance.draw(call, finish, host.tools);
    } catch (const Failure& failure) {
        host.cache.bypass(job.run.file, failure.what());
        return false;
    }
    if (!isTimed) return true;
    glFinish();
    host.watch.addTime(job.run.file, steadySeconds() - start);
    return true;
}

}  // namespace pvj
