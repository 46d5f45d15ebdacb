#pragma once

#include <string>
#include <vector>

#include "base/color.hpp"
#include "base/math.hpp"

namespace pvj::tosc {

/// Relative to the parent, from the top left.
struct Frame {
    int x = 0, y = 0, width = 0, height = 0;
};

enum class Type { Root, Pager, Page, Label, Fader, Toggle, Push, Lamp, Pad, Radio };

/// Ties one of a control's values to an address.
struct Wire {
    std::string address;
    Range range{};
    double start = 0;  ///< The position at first, 0 to 1; for a radio, the index.
};

struct Control {
    Type type = Type::Root;
    std::string name;  ///< Also a label's text and a page's tab.
    Frame frame{};
    Color color{};
    std::vector<Wire> wires{};  ///< For a pad, x and then y.
    std::vector<Control> children{};
};

inline constexpr int kTabHeight = 48;

/// The bytes of a .tosc file: XML as the TouchOSC editor writes it, deflated.
std::string write(const Control& root);

}  // namespace pvj::tosc
