#include "support/rig.hpp"

namespace pvj::test {
namespace {

/// Each letter of a text is half as wide as its line is high.
class LetterCounter : public PictureLoader {
public:
    PictureStatus request(const SourceSpec& source, Need /*need*/) override {
        return {.state = PictureStatus::State::Ready,
                .aspect = source.isText() ? static_cast<double>(source.name.size()) / 2 : 1.5};
    }
};

/// A layer on a list of a short name, a long one, one too long for the screen, and a photo.
struct NameList {
    explicit NameList(const std::string& keys) : show(describe(keys)) { step(1); }

    static SetWithValues describe(const std::string& keys) {
        SetWithValues description =
            setFrom("playlists: {p: {items: [x], fade: 1s}}\nlayers: [{name: a, playlist: p, scale: 0.2, " + keys +
                    "}]")
                .show;
        description.playlists[0].sources =
            playlistSources({"text:Al", "text:" + std::string(12, 'n'), "text:" + std::string(99, 'n'), "/photo"}, {});
        return description;
    }

    Portal step(double seconds) {
        input.seconds = seconds;
        return show.advance(input, loader).portals.at(0);
    }

    Portal next(double seconds) {
        show.apply({.target = *show.resolve("/layer/a/next"), .value = 1.0});
        return step(seconds);
    }

    Show show;
    FrameInput input;
    LetterCounter loader;
};

}  // namespace

TEST_CASE("each name of a list gets the width that it needs, up to that of the screen") {
    NameList list("shape: none, pan_x: 0.5");
    const Portal first = list.step(0);
    const double screen = first.values["aspect"];
    const Portal fading = list.next(0.25);
    CHECK(fading.pictures.size() == 2);
    CHECK(fading.values["aspect"] == Approx(6));
    CHECK(fading.values["pan_x"] * 6 == Approx(0.5 * screen));
    CHECK(list.step(1).halfHeight == first.halfHeight);
    CHECK(list.next(1).values["aspect"] == Approx(0.92 * screen / 0.2));
    CHECK(list.next(1).values["aspect"] == screen);
}

TEST_CASE("a window widens to a long name with the fade, unless its aspect is given") {
    NameList list("shape: box");
    const double screen = list.step(0).values["aspect"];
    const Portal fading = list.next(0.5);
    CHECK(fading.values["aspect"] == Approx(std::lerp(screen, 6.0, fading.pictures.back().weight)));
    CHECK(list.step(1).values["aspect"] == Approx(6));
    CHECK(NameList("shape: none, aspect: 2").next(1).values["aspect"] == 2);
}

}  // namespace pvj::test
