#include "live/output/screenshots.hpp"

#include "base/system.hpp"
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

void Screenshots::take(GLuint framebuffer, Size size) {
    if (readback_ && readback_->ready()) {
        const Shared<Image> image = Image{.size = readback_->size(), .pixels = readback_->take()};
        const Path file = timestampedFile(".png");
        readback_.reset();
        disk_.saver.save({.key = "the screenshot " + file.filename().string(),
                          .write = [image, file] { writeScreenshot(*image, file); },
                          .onSaved = [file, &log = disk_.log](Saver::Ticket) { log.info("saved " + file.string()); }});
    }
    if (readback_ || !std::exchange(isWanted_, false)) return;
    glBindFramebuffer(GL_FRAMEBUFFER, framebuffer);
    readback_.emplace(0, 0, size, gl::Readback::Layout{});
}

}  // namespace pvj
