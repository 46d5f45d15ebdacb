#include "render/shaders/shader_instance.hpp"

#include "gl/draw_profile.hpp"
#include "gl/stopwatch.hpp"

namespace pvj {
namespace {

void clearTarget() {
    glClearColor(0, 0, 0, 0);
    glClear(GL_COLOR_BUFFER_BIT);
}

/// Tells the host's main function what to do with the shader's colour.
void setFinish(const gl::Program& program, const ShaderFinish& finish) {
    constexpr double kInfinity = std::numeric_limits<double>::infinity();
    constexpr double kAsGoodAsOpaque = 0.9999;
    const double wetShare = finish.dry != nullptr ? finish.mix : 1;
    const bool isStraight = finish.ending == ShaderFinish::Ending::Straight;
    const double plainAbove = isStraight ? -kInfinity : kAsGoodAsOpaque;
    program.set("pvj_plainAbove", {wetShare < 1 || finish.gain != 1 ? kInfinity : plainAbove});
    program.set("pvj_wetShare", {wetShare});
    program.set("pvj_finish",
                {isStraight ? 0.0 : 1.0, finish.gain, finish.ending == ShaderFinish::Ending::OverBlack ? 1.0 : 0.0});
    program.setInt("pvj_dithers", finish.dithers ? 1 : 0);
}

/// Makes the next draw the last.
void beginFinish(const gl::Program& program, Size size, const ShaderFinish& finish) {
    glBindFramebuffer(GL_FRAMEBUFFER, finish.framebuffer);
    glViewport(0, 0, size.width, size.height);
    setFinish(program, finish);
}

void bindDry(const ShaderFinish& finish, const ShaderTools& tools) {
    tools.bind(kDryUnit, finish.dry != nullptr ? *finish.dry : tools.nothing(), ShaderDialect::Isf);
}

void stretch(const gl::RenderTarget& from, const gl::RenderTarget& to) {
    to.bind();
    glBindFramebuffer(GL_READ_FRAMEBUFFER, from.framebuffer());
    glBlitFramebuffer(0, 0, from.size().width, from.size().height, 0, 0, to.size().width, to.size().height,
                      GL_COLOR_BUFFER_BIT, GL_LINEAR);
}

std::size_t bytesOfTarget(const std::unique_ptr<gl::RenderTarget>& target) {
    if (!target) return 0;
    return target->size().area() * (target->texture().format() == GL_RGBA32F ? 16 : 4);
}

}  // namespace

void copyPicture(const gl::Texture& picture, Size size, const ShaderFinish& finish, const ShaderTools& tools) {
    const gl::Program& program = tools.copier().program;
    program.use();
    tools.bind(0, picture, ShaderDialect::Isf);
    bindDry(finish, tools);
    beginFinish(program, size, finish);
    const gl::ProfiledDraw profiled("copying or dissolving");
    tools.drawQuad();
    ShaderTools::unbindSamplers();
}

ShaderInstance::ShaderInstance(std::shared_ptr<const ShaderProgram> shader)
    : shader_(std::move(shader)), buffers_(shader_->file.buffers.size()) {}

std::size_t ShaderInstance::bytes() const {
    std::size_t sum = bytesOfTarget(unfinished_);
    for (const Buffer& buffer : buffers_) sum += bytesOfTarget(buffer.target);
    for (const Target& spare : spares_) sum += bytesOfTarget(spare);
    return sum;
}

void ShaderInstance::tick(const ShaderCall& call) {
    if (hasDrawn_ && !call.movesOn) return;
    const double time = shaderTime(call.time);
    if (hasDrawn_) {
        clock_.sinceLastFrame = std::abs(time - clock_.time);
        // After a year of frames it starts again at 1, since 0 would make a shader forget.
        clock_.frameIndex = clock_.frameIndex % (std::numeric_limits<int>::max() - 1) + 1;
    }
    clock_.time = time;
    clock_.date = dateNow();
}

ShaderInstance::Target& ShaderInstance::spareLike(const gl::RenderTarget& buffer) {
    for (Target& spare : spares_) {
        if (spare->size() == buffer.size() && spare->texture().format() == buffer.texture().format()) return spare;
    }
    return spares_.emplace_back(std::make_unique<gl::RenderTarget>(buffer.size(), buffer.texture().format()));
}

bool ShaderInstance::fitBuffers(const ShaderCall& call) {
    if (buffers_.empty() || (call.size == sizedFor_ && call.values == sizedWith_)) return false;
    sizes_ = bufferSizes(shader_->file, call.size, call.values);
    bool hasChanged = false;
    for (std::size_t index = 0; index < buffers_.size(); ++index) {
        Buffer& buffer = buffers_[index];
        if (buffer.target && buffer.target->size() == sizes_[index].pixels) continue;
        const GLenum format = shader_->file.buffers[index].isFloat ? GL_RGBA32F : GL_RGBA8;
        Target fresh = std::make_unique<gl::RenderTarget>(sizes_[index].pixels, format);
        clearTarget();
        if (buffer.target) stretch(*buffer.target, *fresh);
        buffer.target = std::move(fresh);
        hasChanged = true;
    }
    if (hasChanged) spares_.clear();
    for (const Buffer& buffer : buffers_) spareLike(*buffer.target);
    sizedFor_ = call.size;
    sizedWith_ = call.values;
    return hasChanged;
}

unsigned ShaderInstance::bindImages(const ShaderCall& call, ShaderTools& tools) const {
    const ShaderFile& file = shader_->file;
    const auto imageNamed = [&](const std::string& name) {
        const auto found = call.images.find(name);
        return found != call.images.end() ? found->second : &tools.standIn(file.dialect);
    };
    // Filling a texture of sound binds it, so all are found before any is bound.
    std::vector<const gl::Texture*> textures;
    for (const ShaderInput& input : file.inputs) {
        if (input.isSound()) textures.push_back(&tools.soundFor(input, call.sound != nullptr ? *call.sound : Sound{}));
        if (input.type != InputType::Image) continue;
        textures.push_back(imageNamed(input.name));
        setImageSize(*shader_, input, textures.back()->size());
    }
    for (const ShaderImport& import : file.imports) textures.push_back(imageNamed(import.name));
    unsigned unit = 0;
    for (const gl::Texture* texture : textures) tools.bind(unit++, *texture, file.dialect);
    return unit;
}

void ShaderInstance::drawPass(std::size_t pass, unsigned firstBufferUnit, const ShaderCall& call,
                              const ShaderTools& tools) const {
    const ShaderFile& file = shader_->file;
    for (unsigned index = 0; index < buffers_.size(); ++index) {
        const bool holdsPicture = buffers_[index].isWritten || file.buffers[index].isPersistent;
        tools.bind(firstBufferUnit + index, holdsPicture ? buffers_[index].target->texture() : tools.nothing(),
                   file.dialect);
    }
    const Point whole{static_cast<double>(call.size.width), static_cast<double>(call.size.height)};
    const std::optional<std::size_t>& buffer = file.passes[pass];
    setPassUniforms(*shader_, pass, buffer ? sizes_[*buffer].exact : whole);
    if (!shader_->fillsTarget) clearTarget();
    if (call.passSeconds == nullptr) {
        const gl::ProfiledDraw profiled(file.path().native());
        return tools.drawQuad();
    }

    gl::Stopwatch stopwatch;
    stopwatch.start();
    tools.drawQuad();
    stopwatch.stop();

    call.passSeconds->resize(file.passes.size());
    (*call.passSeconds)[pass] = stopwatch.waitForSeconds();
}

// A pass draws into a spare, which then changes places with its buffer. So it can read what that buffer held before.
// The last pass usually has no buffer, and then draws straight into the destination.
void ShaderInstance::draw(const ShaderCall& call, const ShaderFinish& finish, ShaderTools& tools) {
    const ShaderFile& file = shader_->file;
    const gl::Program& program = shader_->program;
    const bool hasNewSizes = fitBuffers(call);
    const bool keepsBuffers = hasDrawn_ && !call.movesOn && file.remembers() && !hasNewSizes;
    const std::optional<std::size_t> lastBuffer = file.passes.back();
    if (!lastBuffer && !shader_->fillsTarget) gl::resized(unfinished_, call.size, GL_RGBA8);
    tick(call);
    hasDrawn_ = true;

    program.use();
    setFrameUniforms(*shader_, clock_, call.values, call.size);
    const unsigned firstBufferUnit = bindImages(call, tools);
    bindDry(finish, tools);
    setFinish(program, {});
    for (Buffer& buffer : buffers_) buffer.isWritten = buffer.isWritten && keepsBuffers;
    for (std::size_t pass = 0; pass < file.passes.size() && !keepsBuffers; ++pass) {
        const std::optional<std::size_t>& index = file.passes[pass];
        if (!index) continue;
        Buffer& buffer = buffers_[*index];
        Target& spare = spareLike(*buffer.target);
        spare->bind();
        drawPass(pass, firstBufferUnit, call, tools);
        std::swap(buffer.target, spare);
        buffer.isWritten = true;
    }

    if (lastBuffer) return copyPicture(buffers_[*lastBuffer].target->texture(), call.size, finish, tools);
    if (unfinished_) {
        unfinished_->bind();
    } else {
        beginFinish(program, call.size, finish);
    }
    drawPass(file.passes.size() - 1, firstBufferUnit, call, tools);
    if (unfinished_) return copyPicture(unfinished_->texture(), call.size, finish, tools);
    ShaderTools::unbindSamplers();
}

}  // namespace pvj
