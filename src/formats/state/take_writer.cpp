#include "formats/state/take_writer.hpp"

#include <fmt/core.h>
#include <yaml-cpp/binary.h>

#include <bit>

namespace pvj {

// The value is written as the store would hold it, so it is finite and short whatever was sent.
std::string takeLine(const Command& command, const ShowParameters& show) {
    const ParameterStore& store = show.storeOf(command.target);
    const std::optional<Value> value = store.coerce(command.target, command.value);
    if (!value) return "";
    std::string text;
    if (const auto* number = std::get_if<double>(&*value)) text = fmt::format("n {}", *number);
    if (const auto* words = std::get_if<std::string>(&*value))
        text = store.spec(command.target).kind == Kind::Text || store.spec(command.target).has(Trait::TakesName)
                   ? "q " + quotedText(*words)
                   : "t " + *words;
    if (const auto* color = std::get_if<Color>(&*value))
        text = fmt::format("c {} {} {} {}", color->r, color->g, color->b, color->a);
    return fmt::format("c {} {} {} {}\n", show.address(command.target), command.glide, command.age, text);
}

std::string takeLine(const FrameInput& input) {
    const std::array<double, 4>& bands = input.audio.bands;
    std::string line = fmt::format("f {} {} {} {} {} {} {:d}", input.seconds, input.lag, bands[0], bands[1], bands[2],
                                   bands[3], input.audio.onset);
    if (input.beat) line += fmt::format(" {} {}", input.beat->bpm, input.beat->beatsPerBar);
    if (input.beat && input.beat->beat) line += fmt::format(" {}", *input.beat->beat);
    if (const HeardMusic& music = input.audio.music; music != HeardMusic{}) {
        line.insert(
            0, fmt::format("h {} {} {:d} {} {} {} {}\n", static_cast<int>(music.passage), music.tension, music.isFull,
                           music.beatSureness, music.barSureness, music.track, music.corrections));
    }
    return line + "\n";
}

std::string takeLine(const MissingPictures& pictures) {
    return "p " + missingPicturesText(pictures) + "\n";
}

std::string takeLine(const Sound& sound) {
    const auto bytes = std::bit_cast<std::array<unsigned char, sizeof(Sound)>>(sound);
    return "a " + YAML::EncodeBase64(bytes.data(), bytes.size()) + "\n";
}

std::string takeLine(const Decision& decision) {
    return "x " + decisionText(decision) + "\n";
}

std::string TakeStateWriter::lines(const std::string& kind, const ShowState& state) {
    const StateSets sets = setsOf(state);
    std::string text;
    for (std::size_t place = 0; sets != written_ && place < sets.size(); ++place) {
        const bool isAsBefore = place < written_.size() && written_[place] == sets[place];
        const bool isFirstAgain = place > 0 && sets[place] == sets.front();
        text += "d " + (isAsBefore ? "=" : isFirstAgain ? "-" : setLineText(*sets[place])) + "\n";
    }
    written_ = sets;
    return text + kind + stateText({.state = state}) + "\n";
}

PictureStatus NotingLoader::request(const SourceSpec& source, Need need) {
    PictureStatus status = inner_.request(source, need);
    if (!status.isReady()) missing_[source] = status.state;
    if (status.shader) shaders_.push_back(status.shader);
    if (need == Need::Now && status.state == PictureStatus::State::Loading) isWaiting_ = true;
    return status;
}

}  // namespace pvj
