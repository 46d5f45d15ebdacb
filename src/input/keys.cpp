#include "input/keys.hpp"

#include "base/text.hpp"

namespace pvj {

std::vector<std::string> keyNames() {
    return split(
        "a b c d e f g h i j k l m n o p q r s t u v w x y z 0 1 2 3 4 5 6 7 8 9 escape "
        "ctrl shift alt super ctrl shift alt super menu "
        "left_bracket right_bracket semicolon comma period quote slash backslash tilde equal minus "
        "space enter backspace tab page_up page_down end home insert delete add subtract multiply divide "
        "left right up down numpad0 numpad1 numpad2 numpad3 numpad4 numpad5 numpad6 numpad7 numpad8 numpad9 "
        "f1 f2 f3 f4 f5 f6 f7 f8 f9 f10 f11 f12 f13 f14 f15 pause",
        ' ');
}

}  // namespace pvj
