#include "offline/contact_sheet.hpp"

namespace pvj {

Image contactSheetOf(const std::vector<Image>& frames, int columns) {
    constexpr std::uint8_t kGrey = 48;
    const Size cell{frames.front().size.width + 1, frames.front().size.height + 1};
    const int rows = (static_cast<int>(frames.size()) + columns - 1) / columns;
    Image sheet{.size = {columns * cell.width - 1, rows * cell.height - 1}, .pixels = {}};
    for (std::size_t pixel = 0; pixel < sheet.size.area(); ++pixel)
        sheet.pixels.insert(sheet.pixels.end(), {kGrey, kGrey, kGrey, 255});

    const std::ptrdiff_t rowBytes = std::ptrdiff_t{4} * frames.front().size.width;
    for (std::ptrdiff_t index = 0; index < std::ssize(frames); ++index) {
        const Image& frame = frames[static_cast<std::size_t>(index)];
        for (std::ptrdiff_t row = 0; row < frame.size.height; ++row) {
            const std::ptrdiff_t start =
                (index / columns * cell.height + row) * sheet.size.width + index % columns * cell.width;
            std::copy_n(frame.pixels.begin() + row * rowBytes, rowBytes, sheet.pixels.begin() + 4 * start);
        }
    }
    return sheet;
}

}  // namespace pvj
