#include "render/post/bloom.hpp"

#include <fmt/core.h>

namespace pvj {
namespace {

/// The same at any resolution of the output, so that the bloom is equally wide.
constexpr int kBloomRows = 270;
constexpr double kBloomGain = 1.8;
/// Each wider blur has this much of the weight of the one before.
constexpr double kWiderShare = 0.8;
constexpr double kRayGain = 2.8;
constexpr int kRayTaps = 5;
constexpr int kRayPasses = 3;
/// A ray reaches e to the power of this times as far from the far end as its source, and fades as it goes.
constexpr double kRayLength = 1.5;
constexpr double kRayFading = 1.2;

Size halved(Size size, std::size_t times) {
    const int divisor = 1 << times;
    return {(size.width + divisor - 1) / divisor, (size.height + divisor - 1) / divisor};
}

}  // namespace

Bloom::Bloom(ProgramCache& programs) {
    for (int step = 0; step <= static_cast<int>(Step::Finish); ++step) {
        programs_.push_back(
            &programs.add({.fragment = "bloom.frag",
                           .defines = fmt::format("#define STEP {}\n#define RAY_TAPS {}\n", step, kRayTaps),
                           .samplers = {{"uSecond", 1}},
                           .variant = step == 0 ? "bright parts" : "blurs and rays"}));
    }
}

const CachedProgram& Bloom::begin(Step step, Target& target, Size size) const {
    gl::resized(target, size, GL_RGBA16F).bind();
    const CachedProgram& program = *programs_[static_cast<std::size_t>(step)];
    program->use();
    program->set("uPixel", {1.0 / size.width, 1.0 / size.height});
    return program;
}

// The bright parts are halved in size again and again, and then grown back, adding each size on the way. The sum of
// those blurs has a tight core and a long tail, like the glare of a lens.
const gl::Texture& Bloom::spread(Size size) {
    for (std::size_t level = 1; level < kSizes; ++level) {
        const CachedProgram& program = begin(Step::Shrink, shrunk_[level], halved(size, level));
        shrunk_[level - 1]->texture().bind(0);
        program.drawFullscreen();
    }
    const gl::Texture* wider = &shrunk_.back()->texture();
    double widerWeight = 1;
    for (std::size_t level = kSizes - 2; level > 0; --level) {
        const CachedProgram& program = begin(Step::Grow, grown_[level], halved(size, level));
        widerWeight = 1 + kWiderShare * widerWeight;
        program->set("uGains", {1 - 1 / widerWeight, 1 / widerWeight});
        shrunk_[level]->texture().bind(1);
        wider->bind(0);
        program.drawFullscreen();
        wider = &grown_[level]->texture();
    }
    return *wider;
}

// Each pixel gathers light along its line to the far end. A pass takes a few samples, and the next takes steps as
// long as all of those, so three passes of five do the work of 125.
const gl::Texture& Bloom::streak(Size size, const FramePlan& plan) {
    const gl::Texture* source = &shrunk_.front()->texture();
    for (int pass = 0; pass < kRayPasses; ++pass) {
        Target& target = streaks_[pass % 2];
        const CachedProgram& program = begin(Step::Streak, target, size);
        const double stride = std::pow(kRayTaps, pass - kRayPasses);
        program->set("uRayStep", {std::exp(-kRayLength * stride), std::exp(-kRayFading * stride)});
        program->set("uFarEnd", {saturate(0.5 + plan.farEndX / size.aspect() / 2), saturate(0.5 + plan.farEndY / 2),
                                 size.aspect()});
        program->set("uGains", {pass == 0 ? 1.0 : 0.0, 0});
        source->bind(0);
        program.drawFullscreen();
        source = &target->texture();
    }
    return *source;
}

const gl::Texture& Bloom::lightFor(const Canvas& scene, const FramePlan& plan) {
    const auto columns = static_cast<int>(std::lround(kBloomRows * scene.texture->size().aspect()));
    const Size size{std::clamp(columns, 1, 8 * kBloomRows), kBloomRows};
    const CachedProgram& extract = begin(Step::Extract, shrunk_.front(), size);
    // A bilinear sample covers two pixels each way.
    const auto taps = [](int pixels, int texels) { return (pixels + 2 * texels - 1) / (2 * texels); };
    extract->setInts("uTaps", taps(scene.used.width, size.width), taps(scene.used.height, size.height));
    scene.bindFor(extract.program);
    extract.drawFullscreen();

    const gl::Texture& glare = plan.bloom > 0 ? spread(size) : shrunk_.front()->texture();
    const gl::Texture& rays = plan.rays > 0 ? streak(size, plan) : glare;
    const CachedProgram& finish = begin(Step::Finish, light_, size);
    finish->set("uGains", {kBloomGain * plan.bloom, kRayGain * plan.rays});
    rays.bind(1);
    glare.bind(0);
    finish.drawFullscreen();
    return light_->texture();
}

}  // namespace pvj
