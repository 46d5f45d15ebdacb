#include "live/live_output.hpp"

#include "base/system.hpp"
#include "base/text.hpp"
#include "live/recorder.hpp"
#include "media/stills.hpp"

namespace pvj {
namespace {

std::vector<Path> shaderPaths() {
    std::vector<Path> paths;
    for (const auto& entry : builtInShaders()) paths.push_back(dataFolder() / "shaders" / entry.first);
    return paths;
}

ShaderFiles shadersOnDisk() {
    ShaderFiles files = builtInShaders();
    for (const Path& path : shaderPaths()) {
        if (std::filesystem::exists(path)) files[path.filename()] = readFile(path, 1U << 20U);
    }
    return files;
}

Size previewSize(Size output) {
    constexpr double kLongestSide = 720;
    const double scale = std::min(kLongestSide / std::max(output.width, output.height), 1.0);
    return {std::max(static_cast<int>(output.width * scale), 1), std::max(static_cast<int>(output.height * scale), 1)};
}

}  // namespace

LiveOutput::LiveOutput(Desktop& desktop, MonitorChoice choice, Size windowSize, const PictureSource& source, Log& log)
    : log_(log),
      output_(desktop, std::move(choice), windowSize, "portalvj output", log),
      pictures_(source, PictureBudget::live(size()), log),
      shaderWatcher_(
          shaderPaths(), [this] { editedShaders_.post(shadersOnDisk()); }, log) {
    useShaders(shadersOnDisk());
    if (!renderer_) renderer_ = std::make_unique<Renderer>();
}

void LiveOutput::useShaders(const ShaderFiles& files) {
    try {
        auto next = std::make_unique<Renderer>(files);
        pictures_.useShaders(files);
        if (std::exchange(renderer_, std::move(next))) log_.info("reloaded the shaders");
    } catch (const Failure& failure) {
        for (const std::string& line : split(failure.what(), '\n')) log_.warn(line);
    }
}

void LiveOutput::draw(const FramePlan& plan, const Venue& venue, bool wantsPreview, double period, double seconds) {
    for (const ShaderFiles& files : editedShaders_.collect().items) useShaders(files);
    pictures_.setBudget(PictureBudget::live(venue.projection.canvasSize(size())));
    pictures_.update();
    if (!venue.adaptiveResolution) governor_ = {};
    if (const std::optional<double> taken = stopwatch_.takeSeconds(); taken && venue.adaptiveResolution) {
        governor_.observe(*taken / period, timedScale_, seconds);
    }
    Surface surface{0, size(), governor_.scale(), false, venue.projection, testCard, venue.flashLimiter, seconds};
    if (!output_.visible()) {
        // With the projector unplugged, the panel still shows what it would.
        if (!wantsPreview) return;
        surface.size = previewSize(size());
        surface.framebuffer = gl::resized(standIn_, surface.size, GL_RGBA8).framebuffer();
    }
    renderer_->workAhead();
    const FramePlan moving = pictures_.withClips(plan);
    if (stopwatch_.start()) timedScale_ = governor_.scale();
    renderer_->draw(moving, pictures_, surface);
    stopwatch_.stop();
    takeScreenshot(surface);
    if (wantsPreview) copyPreview(surface);
    if (output_.visible()) output_.window().present();
}

void LiveOutput::takeScreenshot(const Surface& surface) {
    if (screenshot_ && screenshot_->ready()) {
        saver_.post("", [&log = log_, image = Image{screenshot_->size(), screenshot_->take()}]() mutable {
            flipRows(image);
            for (std::size_t alpha = 3; alpha < image.pixels.size(); alpha += 4) image.pixels[alpha] = 255;
            const Path file = timestampedFile(".png");
            std::filesystem::create_directories(file.parent_path());
            lowerThreadPriority();
            savePng(image, file);
            log.info("saved " + file.string());
        });
        screenshot_.reset();
    }
    if (screenshot_ || !std::exchange(wantsScreenshot, false)) return;
    glBindFramebuffer(GL_FRAMEBUFFER, surface.framebuffer);
    screenshot_.emplace(0, 0, surface.size, gl::Readback::Layout{});
}

void LiveOutput::copyPreview(const Surface& surface) {
    const Size small = previewSize(size());
    gl::resized(preview_, small, GL_RGB8).bind();
    glBindFramebuffer(GL_READ_FRAMEBUFFER, surface.framebuffer);
    // Upside down, so that its top row comes first as in any other picture.
    glBlitFramebuffer(0, 0, surface.size.width, surface.size.height, 0, small.height, small.width, 0,
                      GL_COLOR_BUFFER_BIT, GL_LINEAR);
    glBindFramebuffer(GL_FRAMEBUFFER, 0);
}

}  // namespace pvj
