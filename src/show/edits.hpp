#pragma once

#include <variant>

#include "show/description.hpp"

namespace pvj {

// Changes to what a show is made of. They name their objects, so one that comes a moment after a reload still hits the
// right one, or does nothing.

/// A layer of one file or, with several, of a playlist of `item`.
struct AddLayer {
    std::string item;
    std::vector<std::string> files;
};
/// A layer of words, clean and on top.
struct AddTextLayer {
    std::string text;
};
/// Makes a picture's outline the layer's window.
struct SetMask {
    std::string layer;
    std::string file;
};
struct DuplicateLayer {
    std::string name;
};
/// With its values, its part in the written scenes, and the modulators that moved nothing else.
struct RemoveLayer {
    std::string name;
};
struct AddModulator {
    std::string target;
    ModulatorShape shape = ModulatorShape::Sine;
    double depth = 0;
};
struct RemoveModulator {
    std::string name;
};
struct SetPlaylistTiming {
    std::string name;
    std::optional<Duration> hold;
    Duration fade;
    PlayOrder order = PlayOrder::Listed;
};

struct SetTransition {
    std::string playlist;
    std::string file;  ///< Empty for a dissolve.
};
// For these three, an empty layer is the master.
struct AddEffect {
    std::string layer;
    std::string file;
};
struct RemoveEffect {
    std::string layer;
    std::string name;
};
struct MoveEffect {
    std::string layer;
    std::string name;
    int places = 0;  ///< Towards the end of the chain.
};

using ShowEdit = std::variant<AddLayer, AddTextLayer, SetMask, DuplicateLayer, RemoveLayer, AddModulator,
                              RemoveModulator, SetPlaylistTiming, SetTransition, AddEffect, RemoveEffect, MoveEffect>;

/// Leaves a description that a set file could hold. At a limit it does nothing.
void applyEdit(ShowDescription& show, const ShowEdit& change);

}  // namespace pvj
