#include "devices/audio/audio_system.hpp"

#include <fmt/core.h>

#include "base/text.hpp"

namespace pvj {

void addWithChannelPairs(std::vector<AudioSource>& sources, const AudioSource& device) {
    sources.push_back(device);
    for (int first = 2; first < device.channels; first += 2) {
        const std::string which = first + 1 < device.channels ? fmt::format("channels {}+{}", first + 1, first + 2)
                                                              : fmt::format("channel {}", first + 1);
        sources.push_back(
            {.name = device.name + ", " + which, .id = device.id, .firstChannel = first, .channels = device.channels});
    }
}

void appendStereo(std::vector<float>& stereo, const float* frames, std::size_t frameCount, const AudioSource& source) {
    for (std::size_t index = 0; index < frameCount; ++index) {
        const float* frame = &frames[index * source.channels];
        stereo.insert(stereo.end(), {frame[source.firstChannel], frame[source.secondChannel()]});
    }
}

const AudioSource* chooseAudioSource(const std::vector<AudioSource>& sources, const std::string& wanted) {
    auto found = sources.end();
    if (wanted.empty()) {
        found = std::ranges::find_if(sources, &AudioSource::isDefault);
    } else {
        found = std::ranges::find_if(sources, [&](const AudioSource& one) { return sameName(one.name, wanted); });
    }
    if (found == sources.end() && !wanted.empty()) {
        const auto contains = [&wanted](const std::string& name) { return containsName(name, wanted); };
        found = std::ranges::find_if(sources, [&](const AudioSource& one) {
            return contains(one.name) || std::ranges::any_of(one.otherNames, contains);
        });
    }
    return found != sources.end() ? &*found : nullptr;
}

}  // namespace pvj
