#include "formats/state/take_reader.hpp"

#include <fmt/core.h>
#include <yaml-cpp/binary.h>

#include <bit>
#include <utility>

#include <span>
#include "base/text.hpp"

namespace pvj {
namespace {

/// A year, in seconds.
constexpr double kLongestFrame = 366 * 86400;

/// A structure may hold every scene and every file of a show. All other lines are short.
std::size_t longestLine(char kind) {
    constexpr std::size_t kLongestJson = std::size_t{1} << 30U;
    constexpr std::size_t kLongestOther = std::size_t{1} << 20U;
    if (kind == 'g') return kLongestShaderLine;
    return kind == 'd' || kind == 'o' || kind == 's' || kind == 'k' || kind == 'p' ? kLongestJson : kLongestOther;
}

Sound readSound(std::string_view text) {
    const std::vector<unsigned char> read = YAML::DecodeBase64(std::string(text));
    std::array<unsigned char, sizeof(Sound)> bytes{};
    if (read.size() != bytes.size()) throw Failure("this sound is damaged");
    std::ranges::copy(read, bytes.begin());
    return std::bit_cast<Sound>(bytes);
}

std::vector<double> readNumbers(const std::string& line) {
    std::vector<double> numbers;
    for (const std::string& word : split(line.substr(2), ' ')) {
        const std::optional<double> number = parseNumber(word);
        if (!number || std::abs(*number) >= 1e12) throw Failure("this frame is damaged");
        numbers.push_back(*number);
    }
    return numbers;
}

legacy::Loudness readLoudness(const std::string& line) {
    const std::vector<double> numbers = readNumbers(line);
    if (numbers.size() != 2 || numbers[0] < 0 || numbers[1] < 0) throw Failure("this loudness is damaged");
    return {.whole = numbers[0], .low = numbers[1]};
}

HeardMusic readMusic(const std::string& line) {
    constexpr Range kPassages{0, static_cast<double>(MusicPassage::Drop)};
    constexpr Range kTracks{0, 1e9};
    const std::vector<double> numbers = readNumbers(line);
    if (numbers.size() != 7 || !kPassages.contains(numbers[0]) || !kTracks.contains(numbers[5]))
        throw Failure("this passage is damaged");
    return {.passage = static_cast<MusicPassage>(numbers[0]),
            .tension = saturate(numbers[1]),
            .isFull = numbers[2] != 0,
            .beatSureness = saturate(numbers[3]),
            .barSureness = saturate(numbers[4]),
            .track = static_cast<int>(numbers[5]),
            .corrections = numbers[6]};
}

/// `heard` holds what the lines before it gave.
FrameInput readFrame(const std::string& line, const AudioLevels& heard) {
    const std::vector<double> numbers = readNumbers(line);
    if (numbers.size() < 7 || !Range{0, kLongestFrame}.contains(numbers[0])) throw Failure("this frame is damaged");
    FrameInput input{.seconds = numbers[0], .audio = heard, .lag = numbers[1]};
    for (std::size_t band = 0; band < input.audio.bands.size(); ++band)
        input.audio.bands[band] = saturate(numbers[2 + band]);
    input.audio.onset = numbers[6] != 0;
    if (numbers.size() > 8) input.beat = BeatReading{.bpm = numbers[7], .beatsPerBar = std::max(numbers[8], 1.0 / 64)};
    if (numbers.size() > 9) input.beat->beat = numbers[9];
    return input;
}

/// Nothing for an address that the show does not have.
std::optional<Command> readCommand(const std::string& line, const Show& show) {
    const std::vector<std::string> words = split(line, ' ');
    const auto number = [&words](std::size_t index) {
        const std::optional<double> read = index < words.size() ? parseNumber(words[index]) : std::nullopt;
        if (!read) throw Failure("this command is damaged");
        return *read;
    };
    if (words.size() < 6) throw Failure("this command is damaged");
    Value value = join({words.begin() + 5, words.end()}, " ");
    if (words[4] == "q") value = readQuotedText(std::get<std::string>(value));
    if (words[4] == "n") value = number(5);
    if (words[4] == "c") value = Color{number(5), number(6), number(7), number(8)};
    const std::optional<Target> target = show.resolve(words[1]);
    if (!target) return std::nullopt;
    const double age = std::clamp(number(3), -kLongestFrame, kLongestFrame);
    return Command{.target = *target, .value = value, .glide = number(2), .age = age};
}

}  // namespace

TakeReader::TakeReader(const Path& file, Listener listener) : file_(file), listener_(std::move(listener)) {
    if (std::error_code error; std::filesystem::is_regular_file(file, error)) stream_.open(file, std::ios::binary);
    if (!stream_.is_open()) throw Failure("cannot read the take " + file.string());
    std::array<char, 32> start{};
    stream_.getline(start.data(), start.size());
    ++lineNumber_;
    const std::string header = std::string(trim(start.data())) + "\n";
    if (!header.starts_with("portalvj take ")) throw Failure(place() + "this is not a take");
    if (header == "portalvj take 1\n" || header == "portalvj take 2\n") {
        oldTake_.emplace(file, listener_.warn);
    } else if (header != kTakeHeader) {
        throw Failure(place() + "this take needs a newer portalvj");
    }
    for (const ShaderVersion& version : firstShaderVersions(file)) useShader(version);
}

void TakeReader::useShader(const ShaderVersion& version) {
    if (shaders_.update(version)) listener_.onShader(version);
}

std::string TakeReader::place() const {
    return fmt::format("{}:{}:1: ", file_.string(), lineNumber_);
}

bool TakeReader::readLine(std::string& line) {
    ++lineNumber_;
    line.clear();
    // A crash leaves half a line, and a power cut may leave zeros.
    for (int letter = 0; (letter = stream_.rdbuf()->sbumpc()) > 0;) {
        if (letter == '\n') return true;
        if (letter != '\r') line += static_cast<char>(letter);
        if (line.size() > longestLine(line[0]))
            throw Failure(fmt::format("this line is longer than the limit of {} MiB", longestLine(line[0]) >> 20U));
    }
    return false;
}

std::string TakeReader::contentAt(std::int64_t place) {
    stream_.seekg(place);
    std::string line;
    readLine(line);
    return line.substr(std::min<std::size_t>(2, line.size()));
}

double TakeReader::jumpTowards(double seconds, const TakeIndex& index) try {
    const auto after = std::ranges::upper_bound(index.starts, seconds, {}, &TakeIndex::Start::seconds);
    if (after - index.starts.begin() < 2) return 0;
    const TakeIndex::Start& start = *std::prev(after);
    for (const std::int64_t place : start.sets) {
        const bool isFirstAgain = !sets_.empty() && place == start.sets.front();
        sets_.push_back(isFirstAgain ? sets_.front() : Shared(readSetLine(contentAt(place))));
    }
    for (const std::int64_t place : std::span(index.shaders).first(start.shaderCount))
        useShader(readShaderLine(contentAt(place)));
    if (start.missingPictures) missing_ = readMissingPictures(contentAt(*start.missingPictures));
    stream_.seekg(start.place);
    lineNumber_ = start.linesBefore;
    return seconds_ = start.seconds;
} catch (const Failure& failure) {
    throw Failure(file_.string() + " is damaged before that moment: " + failure.what());
}

void TakeReader::readSet(std::string_view content) {
    const std::size_t place = comingSets_.size();
    if (content == "=" && place < sets_.size()) return comingSets_.push_back(sets_[place]);
    if (content == "-" && place > 0) return comingSets_.push_back(Shared<Set>(comingSets_.front()));
    comingSets_.emplace_back(readSetLine(content));
}

void TakeReader::warnOfLostFiles(const Set& set) const {
    const auto isLost = [this](const SourceSpec& source) {
        return source.isFile() && !shaders_.holds(source.name) && !isThere(source.name);
    };
    const auto warn = [this](const SourceSpec& source) {
        listener_.warn(fmt::format("{}: warning: no picture found at '{}'", file_.string(), source.name));
    };
    for (const LayerDescription& layer : allParts(set).layers) {
        if (layer.image && isLost(*layer.image)) warn(*layer.image);
        if (layer.mask && isLost(*layer.mask)) warn(*layer.mask);
    }
    forEachShader(set, [&](const ShaderUse& use, const ShaderPlace& where) {
        if (where.role != ShaderKind::Generator && isLost(use.source()))
            listener_.warn(fmt::format("{}: warning: no shader found at '{}'", file_.string(), use.file));
    });
    for (const PlaylistDescription& playlist : set.playlists) {
        const auto firstLost = std::ranges::find_if(*playlist.sources, isLost);
        if (firstLost != playlist.sources->end()) warn(*firstLost);
    }
}

void TakeReader::useState(const ShowState& state, Show& show) {
    if (!hasFrame_) skipsFirstWait_ = !state.lastPlan;
    if (!state.live.look.set.isSameObject(show.set())) warnOfLostFiles(*state.live.look.set);
    Show next(state);
    listener_.onNewShow(show, next);
    show = std::move(next);
}

void TakeReader::countFrame(const FrameInput& input) {
    constexpr double kLongestFirstWait = 5;
    hasFrame_ = true;
    seconds_ += input.seconds;
    const auto isLoading = [](const auto& entry) { return entry.second == PictureStatus::State::Loading; };
    if (std::ranges::none_of(missing_, isLoading) || seconds_ > kLongestFirstWait) skipsFirstWait_ = false;
}

void TakeReader::hearByLoudness(const std::optional<legacy::Loudness>& loudness, const Show& show, FrameInput& input) {
    if (oldTake_) oldTake_->hear(loudness);
    if (!loudness) {
        oldListener_ = {};
        return;
    }
    oldListener_.hear(*loudness, input.seconds, show.clock().music());
    input.audio.music = {.passage = oldListener_.passage, .isFull = oldListener_.isFull()};
}

std::optional<FrameInput> TakeReader::readUpToFrame(Show& show) {
    AudioLevels heard;
    std::optional<legacy::Loudness> loudness;
    for (std::string line; readLine(line);) {
        const std::string_view content = std::string_view(line).substr(std::min<std::size_t>(2, line.size()));
        if (line.starts_with("f ")) {
            FrameInput input = readFrame(line, heard);
            hearByLoudness(loudness, show, input);
            input.pilot = oldTake_ ? &oldTake_->pilot() : &pilot_;
            return input;
        }
        if (line.starts_with("c ")) {
            const std::optional<Command> command = readCommand(line, show);
            if (command && oldTake_) oldTake_->notice(*command, show);
            if (command) show.apply(*command);
        } else if (oldTake_ && legacy::OldTake::isItsLine(line)) {
            if (const std::optional<ShowState> state = oldTake_->read(line)) useState(*state, show);
        } else if (line.starts_with("x ")) {
            pilot_.next = readDecision(content);
        } else if (line.starts_with("a ")) {
            heard.sound = readSound(content);
        } else if (line.starts_with("l ")) {
            loudness = readLoudness(line);
        } else if (line.starts_with("h ")) {
            heard.music = readMusic(line);
        } else if (line.starts_with("p ")) {
            missing_ = readMissingPictures(content);
        } else if (line.starts_with("g ")) {
            useShader(readShaderLine(content));
        } else if (line.starts_with("d ")) {
            readSet(content);
        } else if (line.starts_with("s ") || line.starts_with("k ")) {
            if (!comingSets_.empty()) sets_ = std::exchange(comingSets_, {});
            if (std::exchange(hasState_, true) && line.starts_with("k ")) continue;
            ShowState state = readState(content).state;
            attachSets(state, sets_);
            useState(state, show);
        } else {
            throw Failure("this line is not part of a take");
        }
    }
    return std::nullopt;
}

std::optional<FrameInput> TakeReader::next(Show& show) {
    std::optional<FrameInput> input;
    try {
        if (!hasEnded_) input = readUpToFrame(show);
    } catch (const Failure& failure) {
        if (!hasFrame_) throw Failure(place() + failure.what());
        listener_.warn(fmt::format("{}warning: {}; the take ends here", place(), failure.what()));
    }
    hasEnded_ = !input;
    if (input) countFrame(*input);
    return input;
}

double TakeReader::length() const {
    TakeReader whole(file_);
    Show show{SetWithValues{}};
    while (whole.next(show)) {
    }
    return whole.seconds_;
}

}  // namespace pvj
