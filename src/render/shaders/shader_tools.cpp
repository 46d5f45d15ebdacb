#include "render/shaders/shader_tools.hpp"

namespace pvj {
namespace {

using Texel = std::array<float, 4>;

void fill(const gl::Texture& texture, const std::vector<Texel>& texels) {
    texture.bind(0);
    glTexSubImage2D(GL_TEXTURE_2D, 0, 0, 0, texture.size().width, texture.size().height, GL_RGBA, GL_FLOAT,
                    texels.data());
}

/// `texelAt` gets a column and a row.
template <typename TexelAt>
gl::Texture painted(Size size, int levels, const TexelAt& texelAt) {
    std::vector<Texel> texels;
    for (int y = 0; y < size.height; ++y) {
        for (int x = 0; x < size.width; ++x) texels.push_back(texelAt(x, y));
    }
    gl::Texture texture(size, GL_RGBA8, GL_CLAMP_TO_EDGE, levels);
    fill(texture, texels);
    if (levels > 1) glGenerateMipmap(GL_TEXTURE_2D);
    return texture;
}

gl::Texture softColors() {
    static constexpr Size kSize{96, 54};
    return painted(kSize, 7, [](int x, int y) {
        const double across = kTurn * x / kSize.width;
        const double up = kTurn * y / kSize.height;
        const auto wave = [](double phase) { return static_cast<float>(0.5 + 0.4 * std::sin(phase)); };
        return Texel{wave(across + std::sin(up)), wave(up + std::cos(across)), wave(across - up + 2), 1};
    });
}

gl::Texture whiteNoise() {
    constexpr int kSide = 256;
    return painted({kSide, kSide}, 9, [](int x, int y) {
        const std::uint64_t bits = randomAt(static_cast<std::uint64_t>(x), static_cast<std::uint64_t>(y));
        const auto channel = [bits](unsigned shift) { return static_cast<float>(bits >> shift & 255U) / 255; };
        return Texel{channel(0), channel(8), channel(16), channel(24)};
    });
}

std::shared_ptr<const ShaderProgram> compileCopier() {
    constexpr const char* kCopier = R"(/*{"INPUTS": [{"NAME": "inputImage", "TYPE": "image"}]}*/
        void main() { gl_FragColor = IMG_THIS_PIXEL(inputImage); })";
    Diagnostics diagnostics;
    auto program = compileShader(parseShader("the copier", kCopier, diagnostics).value(), diagnostics);
    if (!program) throw Failure(diagnostics.firstError());
    return program;
}

void setFilter(const gl::Sampler& sampler, GLint minFilter, GLint wrapping) {
    glSamplerParameteri(sampler.name(), GL_TEXTURE_MIN_FILTER, minFilter);
    glSamplerParameteri(sampler.name(), GL_TEXTURE_WRAP_S, wrapping);
    glSamplerParameteri(sampler.name(), GL_TEXTURE_WRAP_T, wrapping);
}

/// A column is the loudest of the bins or samples that it stands for. A wave of one column is the volume, so it has no
/// sign.
float soundAt(const Sound& sound, InputType type, std::size_t column, std::size_t columns) {
    const std::size_t first = column * Sound::kLength / columns;
    const std::size_t count = std::max<std::size_t>((column + 1) * Sound::kLength / columns - first, 1);
    if (type == InputType::Spectrum)
        return static_cast<float>(std::ranges::max(std::span(sound.spectrum).subspan(first, count))) / 255;
    const auto loudness = [](std::int8_t sample) { return std::abs(sample); };
    const std::int8_t peak = std::ranges::max(std::span(sound.wave).subspan(first, count), {}, loudness);
    return 0.5F + static_cast<float>(columns == 1 ? loudness(peak) : peak) / 254;
}

}  // namespace

ShaderTools::ShaderTools()
    : copier_(compileCopier()),
      nothing_(painted({1, 1}, 1, [](int, int) { return Texel{}; })),
      colors_(softColors()),
      noise_(whiteNoise()) {
    setFilter(clamping_, GL_LINEAR, GL_CLAMP_TO_EDGE);
    setFilter(repeating_, GL_LINEAR_MIPMAP_LINEAR, GL_REPEAT);
}

const gl::Texture& ShaderTools::standIn(ShaderDialect dialect) const {
    return dialect == ShaderDialect::Shadertoy ? noise_ : colors_;
}

const gl::Texture& ShaderTools::soundFor(const ShaderInput& input, const Sound& sound) {
    const int columns = input.columns > 0 ? input.columns : static_cast<int>(Sound::kLength);
    auto found = sounds_.find({input.type, columns});
    if (found == sounds_.end())
        found =
            sounds_.emplace(std::pair(input.type, columns), SoundTexture{gl::Texture({columns, 1}, GL_RGBA16F)}).first;
    SoundTexture& kept = found->second;
    if (std::exchange(kept.holds, sound) == sound) return kept.texture;
    std::vector<Texel> texels(static_cast<std::size_t>(columns));
    for (std::size_t column = 0; column < texels.size(); ++column) {
        const float level = soundAt(sound, input.type, column, texels.size());
        texels[column] = {level, level, level, 1};
    }
    fill(kept.texture, texels);
    return kept.texture;
}

void ShaderTools::bind(unsigned unit, const gl::Texture& texture, ShaderDialect dialect) const {
    texture.bind(unit);
    glBindSampler(unit, (dialect == ShaderDialect::Shadertoy ? repeating_ : clamping_).name());
}

void ShaderTools::drawQuad() const {
    glBindVertexArray(noAttributes_.name());
    glDrawArrays(GL_TRIANGLE_STRIP, 0, 4);
}

void ShaderTools::unbindSamplers() {
    for (GLuint unit = 0; unit <= kDryUnit; ++unit) glBindSampler(unit, 0);
}

}  // namespace pvj
