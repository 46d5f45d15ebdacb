#include "media/cairo_image.hpp"

#include <cstring>

#include "base/diagnostics.hpp"
#include "base/owned.hpp"

namespace pvj {

Image drawnWithCairo(Size size, const std::function<void(cairo_t& painter)>& draw) {
    Image image{.size = size, .pixels = std::vector<std::uint8_t>(size.area() * 4)};
    const Owned<cairo_surface_t, cairo_surface_destroy> surface(cairo_image_surface_create_for_data(
        image.pixels.data(), CAIRO_FORMAT_ARGB32, size.width, size.height, 4 * size.width));
    const Owned<cairo_t, cairo_destroy> painter(cairo_create(surface.get()));
    draw(*painter);
    if (const cairo_status_t status = cairo_status(painter.get()); status != CAIRO_STATUS_SUCCESS)
        throw Failure(std::string("it cannot be drawn: ") + cairo_status_to_string(status));
    cairo_surface_finish(surface.get());

    // Cairo has each pixel as one premultiplied word, with alpha in its high byte.
    for (std::size_t at = 0; at < image.pixels.size(); at += 4) {
        std::uint32_t word = 0;
        std::memcpy(&word, &image.pixels[at], 4);
        image.pixels[at] = static_cast<std::uint8_t>(word >> 16U);
        image.pixels[at + 1] = static_cast<std::uint8_t>(word >> 8U);
        image.pixels[at + 2] = static_cast<std::uint8_t>(word);
        image.pixels[at + 3] = static_cast<std::uint8_t>(word >> 24U);
    }
    unpremultiply(image);
    return image;
}

}  // namespace pvj
