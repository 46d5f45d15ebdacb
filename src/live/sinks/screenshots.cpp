#include "live/sinks/screenshots.hpp"

#include "base/system/system.hpp"
#include "live/files/recorder.hpp"
#include "media/stills/stills.hpp"

namespace pvj {
namespace {

void writeScreenshot(Image image, const Path& file) {
    lowerThreadPriority();
    flipRows(image);
    for (std::size_t alpha = 3; alpha < image.pixels.size(); alpha += 4) image.pixels[alpha] = 255;
    std::filesystem::create_directories(file.parent_path());
    savePng(image, file);
}

}  // namespace

void Screenshots::take(const FinishedFrame& frame) {
    for (const auto& [request, bytes] : readback_.collect()) {
        // A copy, since a save to a full disk is tried again for longer than the GPU's buffer lives.
        const Shared<Image> image =
            Image{.size = request.size, .pixels = {bytes.get(), bytes.get() + request.size.area() * 4}};
        const Path file = timestampedFile(".png");
        disk_.saver.save({.key = "the screenshot " + file.filename().string(),
                          .write = [image, file] { writeScreenshot(*image, file); },
                          .onSaved = [file, &log = disk_.log](Saver::Ticket) { log.info("saved " + file.string()); }});
    }
    if (readback_.isReading()) return;
    readback_.clear();
    if (!std::exchange(isWanted_, false)) return;
    glBindFramebuffer(GL_FRAMEBUFFER, frame.framebuffer);
    readback_.start({.size = frame.size});
}

}  // namespace pvj
