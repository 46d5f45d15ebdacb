#include "remote/terminal_code.hpp"

namespace pvj {

std::string terminalCodeOf(const QrCode& code, bool setsColors) {
    constexpr const char* kWhiteOnBlack = "\x1b[97;40m";
    constexpr const char* kUsualColors = "\x1b[0m";
    std::string text;
    for (std::size_t row = 0; row < code.size(); row += 2) {
        if (setsColors) text += kWhiteOnBlack;
        for (std::size_t column = 0; column < code.size(); ++column) {
            const bool isTopLight = !code[row][column];
            const bool isBottomLight = row + 1 == code.size() || !code[row + 1][column];
            if (isTopLight) {
                text += isBottomLight ? "\u2588" : "\u2580";
            } else {
                text += isBottomLight ? "\u2584" : " ";
            }
        }
        if (setsColors) text += kUsualColors;
        text += '\n';
    }
    return text;
}

}  // namespace pvj
