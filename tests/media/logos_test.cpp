#include <fmt/core.h>
#include <vips/vips.h>

#include "base/owned.hpp"
#include "base/text.hpp"
#include "media/source_registry.hpp"
#include "picture/mask_field.hpp"
#include "support/pixels.hpp"

namespace pvj::test {
namespace {

constexpr std::size_t kLogoPixels = std::size_t{160} * 90;
constexpr std::array kLogoOrange{255, 128, 0};
constexpr const char* kOrangeDisc = R"(<circle cx="80" cy="45" r="30" fill="#ff8000"/>)";

std::string svgWith(const std::string& body, const std::string& size = R"(viewBox="0 0 160 90")") {
    return fmt::format(
        R"(<svg xmlns="http://www.w3.org/2000/svg" xmlns:xlink="http://www.w3.org/1999/xlink" {}>{}</svg>)", size,
        body);
}

Picture drawnLogo(const std::string& text, bool isMask = false, std::size_t pixels = kLogoPixels) {
    const Folder folder;
    return SourceRegistry().decode({.name = folder.write("logo.svg", text), .isMask = isMask}, pixels);
}

std::string whyLogoIsSkipped(const std::string& text) {
    try {
        drawnLogo(text);
    } catch (const Failure& failure) {
        return failure.what();
    }
    return "";
}

int logoAlphaAt(const Image& image, int x, int y) {
    return image.pixels[static_cast<std::size_t>(y * image.size.width + x) * 4 + 3];
}

void checkOrangeDisc(const Picture& picture) {
    const Image& image = picture.levels[0];
    REQUIRE(image.size == Size{160, 90});
    CHECK(picture.flaws.empty());
    for (const auto& [x, y] : {std::pair{-1, 0}, {1, 0}, {0, -1}, {0, 1}}) {
        CHECK(isNear(pixelAt(image, 80 + 27 * x, 45 + 27 * y), kLogoOrange, 2));
        CHECK(logoAlphaAt(image, 80 + 33 * x, 45 + 33 * y) == 0);
    }
}

/// The orange disc as a picture in that format, such as ".png", with `padding` bytes after it.
std::string discInBase64(const char* ending, std::size_t padding = 0) {
    Image disc = drawnLogo(svgWith(kOrangeDisc)).levels[0];
    unpremultiply(disc);
    const Owned<VipsImage, g_object_unref> image(
        vips_image_new_from_memory(disc.pixels.data(), disc.pixels.size(), 160, 90, 4, VIPS_FORMAT_UCHAR));
    void* encoded = nullptr;
    std::size_t byteCount = 0;
    REQUIRE(vips_image_write_to_buffer(image.get(), ending, &encoded, &byteCount, nullptr) == 0);
    const Owned<void, g_free> owner(encoded);
    const std::string bytes = std::string(static_cast<char*>(encoded), byteCount) + std::string(padding, '\0');
    return Owned<char, g_free>(g_base64_encode(reinterpret_cast<const guchar*>(bytes.data()), bytes.size())).get();
}

std::string embedded(const std::string& label, const std::string& base64) {
    return fmt::format(R"(<image width="160" height="90" xlink:href="data:{};base64,{}"/>)", label, base64);
}

/// 160x90: a disc of one grey on a ground of another, with an alpha for each pixel.
Picture discOnGround(int disc, int ground, const std::function<int(int x, int y)>& alphaAt) {
    Image image{{160, 90}, {}};
    for (int y = 0; y < 90; ++y) {
        for (int x = 0; x < 160; ++x) {
            image.pixels.insert(image.pixels.end(), 3, std::hypot(x - 79.5, y - 44.5) < 30 ? disc : ground);
            image.pixels.push_back(static_cast<std::uint8_t>(std::clamp(alphaAt(x, y), 0, 255)));
        }
    }
    return preparePicture(image);
}

/// Whether the window holds the centre, and whether it holds a point beside the disc.
std::pair<bool, bool> windowOfLogo(const Picture& still) {
    const Picture field = makeMaskField(still, kLogoPixels);
    return {field.mask->distanceAt({0, 0}) < 0, field.mask->distanceAt({1.1, 0}) < 0};
}

int pixelsToEdge(int x, int y) {
    return std::min({x, y, 159 - x, 89 - y});
}

}  // namespace

TEST_CASE("an SVG's inch is 96 units, whatever its size is given in") {
    for (const std::string size :
         {R"(width="42.333mm" height="23.8125mm")", R"(width="4.2333cm" height="2.38125cm")",
          R"(width="1.66667in" height="0.9375in")", R"(width="120pt" height="67.5pt")",
          R"(width="10pc" height="5.625pc")", R"(width="100%" height="100%" viewBox="0 0 160 90")",
          R"(width="0.4mm" height="0.225mm" viewBox="0 0 160 90")"}) {
        INFO(size);
        checkOrangeDisc(drawnLogo(svgWith(kOrangeDisc, size)));
    }
    checkOrangeDisc(drawnLogo(svgWith(R"(<circle cx="80" cy="45" r="7.9375mm" fill="#ff8000"/>)")));
    checkOrangeDisc(
        drawnLogo(svgWith(std::string(R"(<rect width="160" height="90" opacity="0.001"/>)") + kOrangeDisc, "")));
}

TEST_CASE("an SVG that is filled to its edges is opaque at any size, and keeps its own aspect") {
    for (const std::size_t pixels : {1000U, 5003U, 20'011U}) {
        const Picture picture =
            drawnLogo(svgWith(R"(<rect width="2.6" height="1.1"/>)", R"(viewBox="0 0 2.6 1.1")"), false, pixels);
        CHECK(picture.opaque);
        CHECK(picture.aspect == Approx(2.6 / 1.1));
    }
}

TEST_CASE("a picture in an SVG is drawn whatever its label, format or length") {
    const std::string png = discInBase64(".png");
    for (const std::string label :
         {"image/png", "img/png", "image/jpg", "image/jpeg", "application/octet-stream", ""}) {
        INFO(label);
        checkOrangeDisc(drawnLogo(svgWith(embedded(label, png))));
    }
    checkOrangeDisc(drawnLogo(svgWith(embedded("image/webp", discInBase64(".webp[lossless]")))));
    checkOrangeDisc(drawnLogo(svgWith(embedded("image/png", discInBase64(".png", 8'000'000)))));
    CHECK(contains(whyLogoIsSkipped(svgWith(embedded("image/png", "AAAA"))), "export it as PNG"));
}

TEST_CASE("a long SVG gets no room to swell or to nest") {
    const std::string padding = std::string("<desc>").append(9'100'000, ' ') + "</desc>";
    std::string entities = R"(<!ENTITY e0 "words">)";
    for (int level = 1; level < 40; ++level)
        entities += fmt::format(R"(<!ENTITY e{0} "&e{1};&e{1};">)", level, level - 1);
    CHECK(contains(whyLogoIsSkipped("<!DOCTYPE svg [" + entities + "]>" + svgWith(R"(<g id="&e39;"/>)" + padding)),
                   "too large"));
    std::string opening;
    std::string closing;
    for (int level = 0; level < 20'000; ++level) {
        opening += "<g>";
        closing += "</g>";
    }
    CHECK(contains(whyLogoIsSkipped(svgWith(opening + closing + padding)), "too large"));
}

TEST_CASE("an SVG whose colours librsvg cannot read is skipped with the cure") {
    for (const std::string body :
         {"<style>:root {--a: red} circle {fill: var(--a)}</style><circle r='9'/>",
          "<style><![CDATA[circle{stroke:VAR(--a, red)}]]></style><circle r='9'/>", "<circle r='9' fill='var(--a)'/>",
          "<circle r='9' style='fill: oklch(0.7 0.2 50)'/>"}) {
        INFO(body);
        CHECK(contains(whyLogoIsSkipped(svgWith(body)), "write them as plain colours"));
        CHECK(drawnLogo(svgWith(body), true).flaws.size() == 1);
    }
}

TEST_CASE("what librsvg leaves out of an SVG is named, and what does no harm is not") {
    for (const auto& part : std::map<std::string, std::string>{
             {"<path d='M0 0h9' stroke='red' stroke-width='var(--a)'/>", "CSS variables"},
             {"<image width='9' height='9' href='photo.jpg'/>", "pictures embedded"},
             {"<text><textPath href='#a'>Round</textPath></text>", "outlines"},
             {"<text y='20' font-family=\"'Nonesuch Grotesk', serif\">A</text>", "'Nonesuch Grotesk'"},
             {"<g transform='rotate(45)' transform-origin='80 45'/>", "transform-origin"},
             {"<g style='clip-path: circle(30px)'/>", "clip-path"},
             {"<foreignObject width='9' height='9'/>", "HTML"},
             {"<g><animateTransform attributeName='transform'/></g>", "animation"}}) {
        CHECK_MESSAGE(contains(join(drawnLogo(svgWith(kOrangeDisc + part.first)).flaws, "\n"), part.second),
                      part.first);
    }
    CHECK(contains(join(drawnLogo(svgWith("")).flaws, "\n"), "nothing in it"));
    for (const std::string harmless :
         {"<!-- fill: var(a) --><style>/* fill: var(--a) */</style><desc>fill: var(--a)</desc>",
          "<g fill='#ff8000' style='fill: color(display-p3 1 0.5 0); font-family: Nonesuch'/>",
          "<g transform-origin='0px 0px' clip-path='url(#a)' vector-effect='none'/>",
          "<switch><foreignObject/><text font-family='Nonesuch, Inter'/></switch>"}) {
        INFO(harmless);
        checkOrangeDisc(drawnLogo(svgWith(harmless + kOrangeDisc)));
    }
}

TEST_CASE("a mask that is opaque but for its border is its white part") {
    const std::map<std::string, std::function<int(int, int)>> borders{
        {"none", [](int, int) { return 255; }},
        {"a soft last row", [](int, int y) { return y == 89 ? 128 : 255; }},
        {"a clear first column", [](int x, int) { return x == 0 ? 0 : 255; }},
        {"a clear frame", [](int x, int y) { return pixelsToEdge(x, y) < 4 ? 0 : 255; }},
        {"feathered", [](int x, int y) { return 32 * pixelsToEdge(x, y); }},
        {"one clear pixel", [](int x, int y) { return x == 30 && y == 20 ? 0 : 255; }},
        {"not quite opaque", [](int x, int) { return 250 + x % 5; }}};
    for (const auto& border : borders) {
        INFO(border.first);
        CHECK(windowOfLogo(discOnGround(255, 0, border.second)) == std::pair{true, false});
        CHECK(windowOfLogo(discOnGround(255, 200, border.second)) == std::pair{true, false});
        CHECK(windowOfLogo(discOnGround(0, 255, border.second)) == std::pair{false, true});
    }
    const std::string onBlack =
        svgWith(R"(<rect width="160" height="90"/><circle cx="80" cy="45" r="30" fill="#fff"/>)");
    CHECK(windowOfLogo(drawnLogo(onBlack, true, 15'001)) == std::pair{true, false});
}

TEST_CASE("a mask whose alpha has a shape is its opaque part, whatever its colours") {
    const auto oval = [](int x, int y) { return std::hypot((x - 79.5) / 80, (y - 44.5) / 45) < 1 ? 255 : 0; };
    const auto card = [](int x, int y) { return pixelsToEdge(x, y) < 12 ? 0 : 255; };
    const auto smallHole = [](int x, int y) { return std::hypot(x - 20, y - 20) < 3 ? 0 : 255; };
    CHECK(windowOfLogo(discOnGround(255, 0, oval)) == std::pair{true, true});
    CHECK(windowOfLogo(discOnGround(255, 0, card)) == std::pair{true, true});
    CHECK(windowOfLogo(discOnGround(255, 0, smallHole)) == std::pair{true, true});
    const auto thinMargin = [](int x, int y) { return pixelsToEdge(x, y) < 2 ? 0 : 255; };
    CHECK(windowOfLogo(discOnGround(0, 0, thinMargin)) == std::pair{true, true});
}

TEST_CASE("white on a black plate is a mask's window, however wide the border or round the corners") {
    const std::pair onlyTheDisc{true, false};
    CHECK(windowOfLogo(discOnGround(255, 0, [](int x, int y) { return pixelsToEdge(x, y) * 255 / 18; })) ==
          onlyTheDisc);
    for (const std::string plate :
         {R"(<rect width="160" height="90" rx="15"/>)", R"(<rect x="20" width="120" height="90"/>)"}) {
        const std::string logo = svgWith(plate + R"(<circle cx="80" cy="45" r="30" fill="#fff"/>)");
        CHECK(windowOfLogo(drawnLogo(logo, true)) == onlyTheDisc);
    }
}

TEST_CASE("a CSS variable within a colour's function is named too") {
    for (const std::string color : {"rgb(var(--c))", "hsl(var(--h),100%,50%)", "rgba(255, 128, var(--b), 1)"}) {
        const std::string disc = fmt::format(R"svg(<circle cx="80" cy="45" r="30" style="fill:{}"/>)svg", color);
        CHECK(contains(whyLogoIsSkipped(svgWith(disc)), "CSS variables"));
    }
    checkOrangeDisc(drawnLogo(svgWith(R"svg(<circle cx="80" cy="45" r="30" style="fill:rgb(255,128,0)"/>)svg")));
}

}  // namespace pvj::test
