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

void LightSampler::start(const FinishedCanvas& canvas, const Venue& venue, double time) {
    if (!readback_.hasFreeBuffer()) return;
    useLights(venue.lights, canvas.target().size());
    gl::resized(colors_, spots_->size(), GL_RGBA8).bind();
    glBindVertexArray(noAttributes_.name());
    spots_->bind(1);
    canvas.target().texture().bind(0);
    program_->use();
    program_.drawFullscreen();
    readback_.start({.size = spots_->size(), .time = time});
    underWay_.push_back({.lights = lights_,
                         .spots = {.masterLevel = canvas.level(), .time = time, .limitsFlashes = venue.flashLimiter}});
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
