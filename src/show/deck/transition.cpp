#include "show/deck/transition.hpp"

#include "show/look/shader_planner.hpp"

namespace pvj {

bool Transition::isLoading(PictureLoader& loader) const {
    if (shader.empty()) return false;
    return loader.request(SourceSpec::ofShader(shader), PictureLoader::Need::Now).state ==
           PictureStatus::State::Loading;
}

bool Transition::waitsFor(bool isReady, double seconds) {
    constexpr double kLongestWaitSeconds = 2;
    if (isReady || waitedSeconds >= kLongestWaitSeconds) return false;
    waitedSeconds += std::abs(seconds);
    return true;
}

Entrance Transition::plan(const MusicalTime& music, PictureLoader& loader) const {
    Entrance entrance{.progress = saturate(progress)};
    if (shader.empty() || !requestShader(loader, shader, {}, PictureLoader::Need::Now)) return entrance;
    // Its time is seconds at 120 beats a minute. That follows the music, and does not jump when the tempo changes.
    entrance.shader = ShaderRun{.place = "/mix/", .file = shader, .time = music.beat / 2};
    return entrance;
}

}  // namespace pvj
