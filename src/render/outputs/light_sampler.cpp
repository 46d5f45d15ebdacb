#include "render/outputs/light_sampler.hpp"

namespace pvj {

void LightSampler::useLights(const std::vector<StageLight>& lights, Size canvas) {
    constexpr int kSpotsARow = 128;
    if (spots_ && *lights_ == lights && canvas_ == canvas) return;
    lights_ = lights;
    canvas_ = canvas;
    std::vector<float> texels;
    for (const Crop& spot : spotsOf(lights, canvas)) {
        for (const double number : {spot.left, spot.top, spot.width, spot.height})
            texels.push_back(static_cast<float>(number));
    }
    const Size size{kSpotsARow, static_cast<int>(texels.size() / 4 / kSpotsARow) + 1};
    texels.resize(size.area() * 4);
    spots_.emplace(size, GL_RGBA32F).bind(1);
    glTexSubImage2D(GL_TEXTURE_2D, 0, 0, 0, size.width, size.height, GL_RGBA, GL_FLOAT, texels.data());
}

void LightSampler::start(const Frame& frame, const Venue& venue) {
    if (!readback_.hasFreeBuffer()) return;
    // A window cannot be read as a texture, and a small copy of it is all that the lights need.
    constexpr int kLongestSide = 960;
    const Size small = shrunkTo(frame.size, kLongestSide);
    useLights(venue.lights, small);
    gl::resized(picture_, small, GL_RGBA8).bind();
    glBindFramebuffer(GL_READ_FRAMEBUFFER, frame.framebuffer);
    glBlitFramebuffer(0, 0, frame.size.width, frame.size.height, 0, 0, small.width, small.height, GL_COLOR_BUFFER_BIT,
                      GL_LINEAR);
    gl::resized(colors_, spots_->size(), GL_RGBA8).bind();
    glBindVertexArray(noAttributes_.name());
    spots_->bind(1);
    picture_->texture().bind(0);
    program_->use();
    program_.drawFullscreen();
    readback_.start({.size = spots_->size(), .time = frame.time});
    underWay_.push_back(
        {.lights = lights_,
         .spots = {.masterLevel = frame.masterLevel, .time = frame.time, .limitsFlashes = venue.flashLimiter}});
}

std::optional<LightSampler::Sampled> LightSampler::collect() {
    const std::vector<gl::Readback::Result> results = readback_.collect();
    if (results.empty()) return std::nullopt;
    const auto& [request, bytes] = results.back();
    while (underWay_.front().spots.time != request.time) underWay_.pop_front();
    Sampled sampled = std::move(underWay_.front());
    underWay_.pop_front();
    sampled.spots.rgba.assign(bytes.get(), bytes.get() + request.size.area() * 4);
    return sampled;
}

}  // namespace pvj
