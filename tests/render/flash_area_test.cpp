// The measurement here follows WCAG 2.3.1 on every rendered pixel, and shares nothing with the limiter.
#include <fmt/core.h>

#include <numbers>

#include "base/text.hpp"
#include "support/pixels.hpp"

namespace pvj::test {
namespace {

/// One pixel's luminance or red over time.
class Flashes {
public:
    /// Whether it has now risen more than three times within 60 frames.
    bool add(int frame, double level, double change) {
        if (isRising_ ? level > extreme_ : level < extreme_) extreme_ = level;
        if (std::abs(level - extreme_) >= change) {
            isRising_ = !isRising_;
            extreme_ = level;
            if (isRising_) rises_.push_back(frame);
        }
        return rises_.size() > 3 && frame - rises_[rises_.size() - 4] < 60;
    }

private:
    double extreme_ = 0;
    bool isRising_ = false;
    std::vector<int> rises_;
};

/// The largest share that has flashed at once, in any window of a third of the frame's width and height.
class FlashMeter {
public:
    void add(const Image& image) {
        const auto [width, height] = image.size;
        light_.resize(image.size.area());
        red_.resize(image.size.area());
        // Each entry counts the flashing pixels above it and to its left.
        std::vector<std::vector<int>> counts(height + 1, std::vector<int>(width + 1));
        for (int at = 0; at < width * height; ++at) {
            const int x = at % width;
            const int y = at / width;
            const auto [r, g, b] = pixelAt(image, x, y);
            const bool byLight =
                light_[at].add(frame_, 0.2126 * linear(r) + 0.7152 * linear(g) + 0.0722 * linear(b), 0.1);
            const bool byRed = red_[at].add(frame_, std::max(linear(r) - linear(g) - linear(b), 0.0) * 320, 20);
            counts[y + 1][x + 1] = counts[y][x + 1] + counts[y + 1][x] - counts[y][x] + (byLight || byRed ? 1 : 0);
        }
        const int across = width / 3;
        const int down = height / 3;
        for (int y = down; y <= height; ++y) {
            for (int x = across; x <= width; ++x) {
                const int count =
                    counts[y][x] - counts[y - down][x] - counts[y][x - across] + counts[y - down][x - across];
                worst_ = std::max(worst_, 1.0 * count / (across * down));
            }
        }
        ++frame_;
    }
    double worst() const { return worst_; }

private:
    static double linear(int level) {
        return level <= 10 ? level / 255.0 / 12.92 : std::pow((level / 255.0 + 0.055) / 1.055, 2.4);
    }

    std::vector<Flashes> light_, red_;
    int frame_ = 0;
    double worst_ = 0;
};

constexpr Size kBoardSize{96, 48};

/// A name such as "6 6 ffffff 000000" is a board of that many columns and rows, in those two colours.
class Boards : public SourceProvider {
public:
    Picture decode(const SourceSpec& source, std::size_t /*maxPixels*/) const override {
        const std::vector<std::string> words = split(Path(source.name).filename().string(), ' ');
        Image image{kBoardSize, {}};
        for (int at = 0; at < kBoardSize.width * kBoardSize.height; ++at) {
            const int column = at % kBoardSize.width * std::stoi(words[0]) / kBoardSize.width;
            const int row = at / kBoardSize.width * std::stoi(words[1]) / kBoardSize.height;
            const Color color = parseColor("#" + words[2 + (column + row) % 2]).value();
            for (const double channel : {color.r, color.g, color.b, 1.0})
                image.pixels.push_back(static_cast<std::uint8_t>(std::lround(channel * 255)));
        }
        return preparePicture(image);
    }
};

/// Reverses a board, by a cut or in a sine, `hertz` times a second.
double flashingShare(const std::string& grid, const std::pair<std::string, std::string>& colors, int hertz, bool cuts,
                     bool limited) {
    const std::string set = fmt::format(R"(layers:
  - {{name: a, image: '{0} {1} {2}', size: 9, fog_density: 0, depth: 0}}
  - {{name: b, image: '{0} {2} {1}', size: 9, fog_density: 0, depth: 0}})",
                                        grid, colors.first, colors.second);
    Log log(Log::Output::None);
    const Boards boards;
    OfflineRenderer offline(setFrom(set).show, kBoardSize, boards, log);
    offline.limitsFlashes = limited;
    FlashMeter meter;
    for (int frame = 0; frame < 80; ++frame) {
        const double wave = 0.5 + 0.5 * std::sin((frame + 0.5) * kFrame * hertz * 2 * std::numbers::pi);
        offline.show().apply({offline.show().resolve("/layer/b/opacity").value(), cuts ? std::round(wave) : wave});
        offline.draw(kFrame);
        meter.add(offline.pixels());
    }
    return meter.worst();
}

}  // namespace

TEST_CASE("patterns that reverse flash on less than a quarter of any window") {
    // The red and the grey have the same luminance.
    for (const auto& colors : {std::pair("ffffff", "000000"), {"ff0000", "7f7f7f"}}) {
        for (const std::string grid : {"6 6", "12 12", "6 1", "48 24"}) {
            INFO(grid, " in ", std::string(colors.first));
            CHECK(flashingShare(grid, colors, 10, true, false) > 0.5);
            CHECK(flashingShare(grid, colors, 10, true, true) < 0.25);
            CHECK(flashingShare(grid, colors, 4, false, true) < 0.25);
        }
    }
}

}  // namespace pvj::test
