#include "render/shaders/shader_trial.hpp"

#include <thread>

#include "gl/draw_setup.hpp"
#include "gl/driver.hpp"
#include "render/shaders/drawn_picture.hpp"
#include "render/shaders/shader_instance.hpp"

namespace pvj {
namespace {

/// No side is a power of two, since a software renderer makes other code for those.
constexpr Size kTinyTrial{6, 6};
/// llvmpipe's timer is true only within one tile of 64 pixels.
constexpr Size kSmallTrial{60, 60};
/// A graphics card needs so many pixels to have work for all its parts.
constexpr Size kLargeTrial{480, 480};
/// After a trial that took this long, the next larger one would cost the show many frames.
constexpr double kLongInSoftware = 0.001, kLongOnAGpu = 0.016;

/// A call like the show's, in which `picture` is every picture that the show would give.
ShaderCall trialCall(const ShaderFile& file, const gl::Texture& picture) {
    ShaderCall call{.size = picture.size(), .time = 1};
    if (file.kind == ShaderKind::Generator) return call;
    call.images = {{file.pictureInput, &picture}, {file.nextPictureInput, &picture}};
    call.values[file.progressInput] = 0.5;
    return call;
}

void fillWithStandIn(GLuint framebuffer, Size size, const ShaderTools& tools) {
    copyPicture(tools.standIn(ShaderDialect::Isf), size, {.framebuffer = framebuffer}, tools);
}

struct Trial {
    double growingSeconds = 0;  ///< Of the passes that are much larger at the output's size.
    double estimate = 0;
};

// Each pass counts by how many more pixels it will have. The fastest of some draws counts, since whatever else the
// machine does only ever adds time.
Trial tryAt(Size size, const std::shared_ptr<const ShaderProgram>& shader, Size output, ShaderTools& tools) {
    constexpr int kDraws = 3;
    const ShaderFile& file = shader->file;
    DrawnPicture picture(size);
    DrawnPicture target(size);
    fillWithStandIn(picture.beginDrawing(), size, tools);
    picture.picture().updateMipmaps();
    std::vector<double> seconds(file.passes.size());
    ShaderCall call = trialCall(file, picture.texture());
    call.passSeconds = &seconds;
    const gl::Texture* dry = call.images.empty() ? nullptr : &picture.texture();
    const std::vector<BufferSize> now = bufferSizes(file, size, {});
    const std::vector<BufferSize> later = bufferSizes(file, output, {});

    ShaderInstance instance(shader);
    std::optional<Trial> fastest;
    for (int draw = 0; draw < kDraws; ++draw) {
        instance.draw(call, {.framebuffer = target.beginDrawing(), .dry = dry}, tools);
        Trial trial;
        for (std::size_t pass = 0; pass < seconds.size(); ++pass) {
            const std::optional<std::size_t>& buffer = file.passes[pass];
            const double growth = static_cast<double>((buffer ? later[*buffer].pixels : output).area()) /
                                  static_cast<double>((buffer ? now[*buffer].pixels : size).area());
            trial.estimate += seconds[pass] * growth;
            constexpr double kMuchLarger = 8;
            if (growth > kMuchLarger) trial.growingSeconds += seconds[pass];
        }
        if (!fastest || trial.estimate < fastest->estimate) fastest = trial;
    }
    return fastest.value();
}

}  // namespace

void rehearseOnMaster(const std::shared_ptr<const ShaderProgram>& shader) {
    if (!gl::isSoftware() || shader->file.kind == ShaderKind::Generator) return;
    ShaderTools tools;
    const gl::RenderTarget canvas(kTinyTrial, GL_RGB10_A2);
    fillWithStandIn(canvas.framebuffer(), kTinyTrial, tools);
    const gl::RenderTarget nextCanvas(kTinyTrial, GL_RGB10_A2);
    const gl::RenderTarget plain(kTinyTrial, GL_RGBA8);
    const gl::WindowStandIn window(kTinyTrial);
    ShaderInstance instance(shader);
    for (const gl::RenderTarget* target : {&nextCanvas, &plain, &window.target()}) {
        instance.draw(trialCall(shader->file, canvas.texture()),
                      {.framebuffer = target->framebuffer(), .dry = &canvas.texture()}, tools);
    }
}

double tryShader(const std::shared_ptr<const ShaderProgram>& shader, Size output) {
    const bool isSoftware = gl::isSoftware();
    const double longSeconds = isSoftware ? kLongInSoftware : kLongOnAGpu;
    ShaderTools tools;
    Trial trial = tryAt(kTinyTrial, shader, output, tools);
    if (trial.growingSeconds < longSeconds) trial = tryAt(kSmallTrial, shader, output, tools);
    // In software one tile is drawn by one core.
    if (isSoftware) return trial.estimate / std::max(std::thread::hardware_concurrency(), 1U);
    if (trial.growingSeconds < longSeconds) trial = tryAt(kLargeTrial, shader, output, tools);
    return trial.estimate;
}

}  // namespace pvj
