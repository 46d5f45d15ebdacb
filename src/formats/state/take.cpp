#include "formats/state/take.hpp"

#include <fmt/core.h>

#include <utility>

#include "base/text.hpp"

namespace pvj {
namespace {
constexpr std::size_t kLongestLine = 1 << 16;
constexpr double kLongestFrame = 86400;
}  // namespace

std::string takeLines(const Snapshot& snapshot) {
    std::string lines;
    for (const std::string& line : split(snapshotText(snapshot), '\n')) lines += "|" + line + "\n";
    return lines + "s\n";
}

std::string takeLine(const Command& command, const ParameterStore& store) {
    std::string value;
    if (const auto* number = std::get_if<double>(&command.value))
        value = fmt::format("n {}", std::clamp(*number, -1e300, 1e300));
    if (const auto* color = std::get_if<Color>(&command.value))
        value = fmt::format("c {} {} {} {}", saturate(color->r), saturate(color->g), saturate(color->b),
                            saturate(color->a));
    // The show ignores NaN, and so does its take.
    if (value.find("nan") != std::string::npos) return "";
    if (const auto* text = std::get_if<std::string>(&command.value)) value = "t " + printable(text->substr(0, 256));
    return fmt::format("c {} {} {} {}\n", store.address(command.target), command.glide, command.age, value);
}

std::string takeLine(const FrameInput& input) {
    const std::array<double, 4>& bands = input.audio.bands;
    std::string line = fmt::format("f {} {} {} {} {} {} {:d}", input.seconds, input.lag, bands[0], bands[1], bands[2],
                                   bands[3], input.audio.onset);
    if (input.beat) line += fmt::format(" {} {}", input.beat->bpm, input.beat->beatsPerBar);
    if (input.beat && input.beat->beat) line += fmt::format(" {}", *input.beat->beat);
    return line + "\n";
}

TakeReader::TakeReader(const Path& file, std::function<void(const std::string&)> warn)
    : file_(file), warn_(std::move(warn)) {
    if (std::error_code error; std::filesystem::is_regular_file(file, error)) stream_.open(file, std::ios::binary);
    if (!stream_.is_open()) throw Failure("cannot read the take " + file.string());
    std::string line;
    if (!readLine(line) || !line.starts_with("portalvj take ")) refuse("this is not a take");
    if (line + "\n" != kTakeHeader) refuse("this take needs a newer portalvj");
}

void TakeReader::refuse(const std::string& cause) const {
    throw Failure(fmt::format("{}:{}:1: {}", file_.string(), lineNumber_, cause));
}

bool TakeReader::readLine(std::string& line) {
    ++lineNumber_;
    line.clear();
    // A crash leaves half a line, and a power cut may leave zeros.
    for (int letter = 0; (letter = stream_.rdbuf()->sbumpc()) > 0;) {
        if (letter == '\n') return true;
        if (line.size() == kLongestLine) refuse("this line is longer than the limit of 64 KiB");
        if (letter != '\r') line += static_cast<char>(letter);
    }
    return false;
}

FrameInput TakeReader::readFrame(const std::string& line) const {
    std::vector<double> numbers;
    for (const std::string& word : split(line.substr(2), ' ')) numbers.push_back(parseNumber(word).value_or(1e300));
    const bool isSane = std::ranges::all_of(numbers, [](double number) { return std::abs(number) < 1e12; });
    if (!isSane || numbers.size() < 7 || !Range{0, kLongestFrame}.contains(numbers[0])) refuse("this frame is damaged");
    FrameInput input{numbers[0]};
    input.lag = numbers[1];
    input.audio = {{saturate(numbers[2]), saturate(numbers[3]), saturate(numbers[4]), saturate(numbers[5])},
                   numbers[6] != 0};
    if (numbers.size() > 8)
        input.beat = BeatReading{numbers[7], numbers.size() > 9 ? std::optional(numbers[9]) : std::nullopt,
                                 std::max(numbers[8], 0.25)};
    return input;
}

void TakeReader::readCommand(const std::string& line, Show& show) const {
    const std::vector<std::string> words = split(line, ' ');
    const auto number = [&](std::size_t index) {
        const std::optional<double> read = index < words.size() ? parseNumber(words[index]) : std::nullopt;
        if (!read) refuse("this command is damaged");
        return *read;
    };
    if (words.size() < 6) refuse("this command is damaged");
    Value value = join({words.begin() + 5, words.end()}, " ");
    if (words[4] == "n") value = number(5);
    if (words[4] == "c") value = Color{number(5), number(6), number(7), number(8)};
    if (const std::optional<Target> target = show.store().resolve(words[1]))
        show.apply({*target, value, {}, number(2), std::clamp(number(3), -kLongestFrame, kLongestFrame)});
}

std::optional<FrameInput> TakeReader::next(Show& show) {
    std::string snapshot;
    for (std::string line; readLine(line);) {
        if (line.starts_with("f ")) return readFrame(line);
        if (line.starts_with("c ")) {
            readCommand(line, show);
        } else if (line.starts_with('|') && snapshot.size() < 4 * yaml::kMaxBytes) {
            snapshot += line.substr(1) + "\n";
        } else if (line == "s") {
            Diagnostics diagnostics;
            const std::optional<Snapshot> read = readSnapshot(std::exchange(snapshot, ""), file_, diagnostics);
            if (!read) refuse("the show that ends here is damaged: " + diagnostics.sorted().back().message);
            for (const Diagnostic& diagnostic : diagnostics.sorted()) {
                if (warn_) warn_(fmt::format("{}: warning: {}", file_.string(), diagnostic.message));
            }
            show = resumed(*read);
        } else {
            refuse("this line is not part of a take");
        }
    }
    return std::nullopt;
}

double TakeReader::length() const {
    TakeReader whole(file_);
    double seconds = 0;
    for (std::string line; whole.readLine(line);) seconds += line.starts_with("f ") ? whole.readFrame(line).seconds : 0;
    return seconds;
}

}  // namespace pvj
