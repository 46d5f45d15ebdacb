#include "support/pixels.hpp"

namespace pvj::test {
namespace {

/// Relative luminance, or saturated red, over the left `share` of the frame.
double lightOf(const Image& image, bool red, double share) {
    const auto linear = [](int level) {
        return level <= 10 ? level / 255.0 / 12.92 : std::pow((level / 255.0 + 0.055) / 1.055, 2.4);
    };
    double sum = 0;
    const int width = static_cast<int>(image.size.width * share);
    for (int at = 0; at < width * image.size.height; ++at) {
        const auto [r, g, b] = pixelAt(image, at % width, at / width);
        sum += red ? std::max(linear(r) - linear(g) - linear(b), 0.0)
                   : 0.2126 * linear(r) + 0.7152 * linear(g) + 0.0722 * linear(b);
    }
    return sum / width / image.size.height;
}

/// The most rises by `threshold`, each after a fall by as much, in any 60 frames.
int worstSecond(const std::vector<double>& levels, double threshold) {
    std::vector<int> rises;
    bool rising = false;
    double extreme = 0;
    int worst = 0;
    for (int frame = 0; frame < static_cast<int>(levels.size()); ++frame) {
        const double onward = (levels[frame] - extreme) * (rising ? 1 : -1);
        if (onward > 0 || onward <= -threshold) extreme = levels[frame];
        if (onward <= -threshold) rising = !rising;
        if (onward <= -threshold && rising) rises.push_back(frame);
        worst = std::max(
            worst, static_cast<int>(std::ranges::count_if(rises, [frame](int rise) { return frame - rise <= 60; })));
    }
    return worst;
}

}  // namespace

TEST_CASE("whatever drives them, there are at most three flashes in any second") {
    struct Case {
        std::string set, address;
        bool red;
        double share;
    };
    const std::vector<Case> cases{
        {"layers: [{name: a, image: 'ffffff', scale: 9}]", "/master/blackout", false, 1},
        {"master: {background: '#7f7f7f'}\nlayers: [{name: a, image: 'ff0000', scale: 9}]", "/layer/a/opacity", true,
         1},
        {"layers: [{name: a, image: 'ffffff', x: -2.4, scale: 2, fog_density: 0}]", "/layer/a/visible", false, 0.34}};
    for (const Case& row : cases) {
        for (const int period : {2, 6, 14, 0}) {
            PixelRig rig(row.set, {48, 24});
            for (const bool limited : {false, true}) {
                rig.offline.limitsFlashes = limited;
                std::vector<double> levels;
                for (int frame = 0; frame < 100; ++frame) {
                    rig.send(row.address,
                             (period > 0 ? frame % period < period / 2 : randomAt(1, frame) % 3 == 0) ? 1.0 : 0.0);
                    levels.push_back(lightOf(rig.draw(kFrame), row.red, row.share));
                }
                const int flashes = worstSecond(levels, row.red ? 20.0 / 320 : 0.1);
                CHECK_MESSAGE((limited ? flashes >= 2 && flashes <= 3 : flashes > 3), row.address, " every ", period,
                              " frames gave ", flashes);
            }
        }
    }
}

TEST_CASE("slow fades are untouched, and black is instant") {
    PixelRig rig("layers: [{name: a, image: 'ffffff', scale: 9}]", {48, 24});
    rig.offline.limitsFlashes = true;
    for (int frame = 0; frame < 120; ++frame) {
        const int level = 255 - std::abs(frame % 60 - 30) * 8;
        rig.send("/master/level", level / 255.0);
        REQUIRE(pixelAt(rig.draw(kFrame), 24, 12)[0] == level);
    }
    for (const double blackout : {1.0, 0.0, 1.0, 0.0, 1.0}) {
        rig.send("/master/level", 1.0);
        rig.send("/master/blackout", blackout);
        const int shown = pixelAt(rig.draw(kFrame), 24, 12)[0];
        if (blackout == 1) CHECK(shown == 0);
    }
}

TEST_CASE("the limit holds for a small flash that a crop or a slice shows large") {
    const std::string set = "layers: [{name: a, image: 'ffffff', shape: none, scale: 0.08}]";
    const Crop middle{.left = 0.49, .top = 0.48, .width = 0.02, .height = 0.04};
    const Slice wall{.name = "wall", .crop = middle, .to = PixelPlace{.width = 8, .height = 4}};
    for (const VenueOutput& output : {VenueOutput{.name = "crop", .crop = middle, .projection = {.fit = Fit::Stretch}},
                                      {.name = "led", .slices = {wall}}}) {
        for (const bool limited : {false, true}) {
            PixelRig rig(set, {96, 48});
            Venue venue;
            venue.projection.canvas = Size{200, 100};
            venue.flashLimiter = limited;
            venue.outputs = {output};
            rig.offline.useVenue(venue, {0});
            std::vector<double> levels;
            for (int frame = 0; frame < 80; ++frame) {
                rig.send("/layer/a/opacity", frame % 6 < 3 ? 1.0 : 0.0);
                levels.push_back(std::pow(pixelAt(rig.draw(kFrame), 4, 2)[1] / 255.0, 2.2));
            }
            const int flashes = worstSecond(levels, 0.1);
            CHECK_MESSAGE((limited ? flashes >= 2 && flashes <= 3 : flashes >= 10), output.name, " gave ", flashes);
        }
    }
}

TEST_CASE("the limit holds for what an output shows after its gamma and its black level") {
    struct Case {
        std::string background, address;
        Tone tone;
    };
    const std::vector<Case> cases{{"'#4a4a4a'", "/master/brightness", {.gamma = 1.5}},
                                  {"'#202020'", "/master/brightness", {.gamma = 3}},
                                  {"'#000000'", "/master/blackout", {.blackLevel = 0.45}}};
    for (const Case& row : cases) {
        for (const bool limited : {false, true}) {
            PixelRig rig("master: {background: " + row.background + "}\nlayers: []", {48, 24});
            Venue venue;
            venue.flashLimiter = limited;
            venue.outputs = {
                {.name = "plain"},
                {.name = "toned", .projection = {.gamma = row.tone.gamma, .blackLevel = row.tone.blackLevel}}};
            rig.offline.useVenue(venue, {1});
            std::vector<double> levels;
            for (int frame = 0; frame < 80; ++frame) {
                rig.send(row.address, frame % 6 < 3 ? 1.0 : 0.0);
                levels.push_back(lightOf(rig.draw(kFrame), false, 1));
            }
            const int flashes = worstSecond(levels, 0.1);
            CHECK_MESSAGE((limited ? flashes >= 2 && flashes <= 3 : flashes >= 10), row.background, " gave ", flashes);
        }
    }
}

}  // namespace pvj::test
