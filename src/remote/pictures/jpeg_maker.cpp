#include "remote/pictures/jpeg_maker.hpp"

#include "base/time.hpp"
#include "media/stills/stills.hpp"

namespace pvj {
namespace {

constexpr PictureBudget kPhonePosterBudget{
    .memoryBytes = 16U << 20U, .uploadBytesPerFrame = 512U << 10U, .maxPixels = std::size_t{256} * 144};
/// A live picture then takes about 20 kB, which a club's Wi-Fi can carry to several phones.
constexpr int kLongerJpegSide = 512, kJpegQuality = 60;

/// A driver may spin, or hold up the engine's calls, while a thread waits inside it. So this waits outside.
void sleepUntilGpuIsDone() {
    constexpr double kStepSeconds = 0.002;
    constexpr int kMostSteps = 250;
    const gl::Fence done;
    for (int step = 0; step < kMostSteps && !done.isPassed(); ++step) sleepSeconds(kStepSeconds);
}

}  // namespace

JpegMaker::JpegMaker(const Parts& parts, Deliver deliver)
    : context_(parts.lendContext()),
      deliver_(std::move(deliver)),
      posters_(parts.provider),
      pictures_(posters_, kPhonePosterBudget, quiet_, &parts.watcher),
      shaders_(parts.provider, pictures_,
               {.makeContext = parts.lendContext, .watcher = parts.watcher, .hasMaster = false}) {}

std::string JpegMaker::readBack(const gl::Texture& texture, Rows rows) {
    const Size from = texture.size();
    const Size size = shrunkTo(from, kLongerJpegSide);
    const gl::RenderTarget& target = gl::resized(small_, size, GL_RGBA8);
    gl::attach(source_, texture);
    glBindFramebuffer(GL_DRAW_FRAMEBUFFER, target.framebuffer());
    const int firstRow = rows == Rows::TopFirst ? 0 : size.height;
    glBlitFramebuffer(0, 0, from.width, from.height, 0, firstRow, size.width, size.height - firstRow,
                      GL_COLOR_BUFFER_BIT, GL_LINEAR);
    // A texture that is attached is never freed.
    glFramebufferTexture2D(GL_READ_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D, 0, 0);
    sleepUntilGpuIsDone();

    Image image{.size = size, .pixels = std::vector<std::uint8_t>(size.area() * 4)};
    target.bind();
    glReadPixels(0, 0, size.width, size.height, GL_RGBA, GL_UNSIGNED_BYTE, image.pixels.data());
    return encodeJpeg(image, kJpegQuality);
}

std::optional<std::string> JpegMaker::posterOf(const SourceSpec& source) {
    if (source.isShader()) {
        if (const gl::Texture* preview = shaders_.find(source.name, false))
            return readBack(*preview, Rows::BottomFirst);
        return shaders_.problemOf(source.name).empty() ? std::nullopt : std::optional(std::string());
    }
    // A live source can be open only once, and the show comes first.
    if (source.isLive()) return "";
    const PictureStatus status = pictures_.request(source, PictureLoader::Need::Now);
    if (status.state == PictureStatus::State::Loading) return std::nullopt;
    return status.isReady() ? readBack(pictures_.find(source)->texture, Rows::TopFirst) : "";
}

std::optional<std::string> JpegMaker::jpegOf(const PictureOrigin& origin) try {
    if (const auto* source = std::get_if<SourceSpec>(&origin)) return posterOf(*source);
    const gl::FencedTexture& picture = *std::get<std::shared_ptr<const gl::FencedTexture>>(origin);
    if (!picture.drawn.isPassed()) return std::nullopt;
    return readBack(picture.texture, Rows::TopFirst);
} catch (const Failure&) {
    return "";
}

std::optional<double> JpegMaker::tick(double /*now*/) {
    constexpr double kSecondsWhileWaiting = 0.008;
    bool waitsForPoster = false;
    for (auto order = orders_.begin(); order != orders_.end();) {
        std::optional<std::string> jpeg = jpegOf(order->second);
        if (jpeg) deliver_(order->first, std::move(*jpeg));
        waitsForPoster = waitsForPoster || (!jpeg && std::holds_alternative<SourceSpec>(order->second));
        order = jpeg ? orders_.erase(order) : std::next(order);
    }
    if (waitsForPoster) {
        shaders_.update();
        pictures_.update();
    }
    return orders_.empty() ? std::nullopt : std::optional(kSecondsWhileWaiting);
}

}  // namespace pvj
