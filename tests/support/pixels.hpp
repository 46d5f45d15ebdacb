#pragma once

#include "media/stills/stills.hpp"
#include "media/text_provider.hpp"
#include "offline/offline_renderer.hpp"
#include "support/rig.hpp"

namespace pvj::test {

/// A name such as "ff000080" is a flat colour. Any other is a shipped picture, made small. Texts are real.
class TestPictures : public SourceProvider {
public:
    Picture decode(const SourceSpec& source, std::size_t /*maxPixels*/) const override {
        if (source.isText()) return texts_.decode(source, std::size_t{640} * 360);
        const std::string name = source.name.substr(source.name.find('/', 1) + 1);
        const std::optional<Color> flat = parseColor("#" + name);
        if (!flat)
            return stills_.decode(SourceSpec::fromPath(dataFolder() / "sets/pictures" / name), std::size_t{640} * 360);
        Image image{{1, 1}, {}};
        for (const double channel : {flat->r, flat->g, flat->b, flat->a})
            image.pixels.push_back(static_cast<std::uint8_t>(std::lround(channel * 255)));
        return preparePicture(image);
    }

private:
    StillProvider stills_;
    TextProvider texts_;
};

struct PixelRig {
    explicit PixelRig(const std::string& text, Size size = {640, 360})
        : offline(setFrom(text).show, size, pictures, log) {}

    Image draw(double seconds = 0, const ReferenceRenderer* reference = nullptr) {
        offline.draw(seconds, reference);
        REQUIRE(glGetError() == GL_NO_ERROR);
        return offline.pixels();
    }
    void send(const std::string& address, const Value& value) {
        const std::vector<Target> targets = offline.show().match(address);
        REQUIRE_FALSE(targets.empty());
        for (const Target target : targets) offline.show().apply({target, value});
    }

    Log log{Log::Output::None};
    TestPictures pictures;
    OfflineRenderer offline;
};

inline std::array<int, 3> pixelAt(const Image& image, int x, int y) {
    const std::uint8_t* pixel = &image.pixels[static_cast<std::size_t>(y * image.size.width + x) * 4];
    return {pixel[0], pixel[1], pixel[2]};
}

inline bool isNear(std::array<int, 3> a, std::array<int, 3> b, int tolerance = 1) {
    return std::max({std::abs(a[0] - b[0]), std::abs(a[1] - b[1]), std::abs(a[2] - b[2])}) <= tolerance;
}

/// Root mean square over red, green and blue.
inline double difference(const Image& a, const Image& b) {
    const std::uint8_t* first = a.pixels.data();
    const std::uint8_t* second = b.pixels.data();
    double sum = 0;
    for (std::size_t at = 0, end = a.pixels.size(); at < end; ++at)
        sum += at % 4 == 3 ? 0 : (first[at] - second[at]) * (first[at] - second[at]);
    return std::sqrt(sum / static_cast<double>(a.size.area() * 3));
}

inline double psnr(const Image& a, const Image& b) {
    return 20 * std::log10(255 / std::max(difference(a, b), 1e-3));
}

}  // namespace pvj::test
