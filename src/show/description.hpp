#pragma once

#include <optional>
#include <string>
#include <vector>

#include "base/time.hpp"
#include "params/value.hpp"

namespace pvj {

struct Setting {
    std::string address;
    Value value;
    bool operator==(const Setting&) const = default;
};

enum class PlayOrder { Listed, Sorted, Shuffle };
inline constexpr std::string_view kPlayOrderNames = "listed sorted shuffle";

struct PlaylistDescription {
    std::string name;
    std::vector<std::string> sources;  ///< Files, folders and globs as written, made absolute.
    std::vector<std::string> files;    ///< What they hold.
    PlayOrder order = PlayOrder::Listed;
    std::optional<Duration> hold;
    Duration fade{1};
    bool operator==(const PlaylistDescription&) const = default;
};

struct LayerDescription {
    std::string name;
    std::string image;  ///< Empty for a layer that starts on a playlist.
    bool operator==(const LayerDescription&) const = default;
};

struct ModulatorDescription {
    std::string name;
    std::vector<std::string> targets;
    bool operator==(const ModulatorDescription&) const = default;
};

enum class Quantize { None, Beat, Bar };
inline constexpr std::string_view kQuantizeNames = "none beat bar";
inline constexpr std::size_t kMaxScenes = 256;
inline constexpr std::size_t kMaxModulators = 256;

struct SceneDescription {
    std::string name;
    Duration fade{1};
    Quantize quantize = Quantize::None;
    std::vector<Setting> values;
    bool stored = false;  ///< Made live, and kept in a file of its own.
    bool operator==(const SceneDescription&) const = default;
};

/// A show before it runs: what a set file says, as plain data.
struct ShowDescription {
    std::optional<std::uint64_t> seed;
    std::vector<PlaylistDescription> playlists;
    std::vector<LayerDescription> layers;
    std::vector<ModulatorDescription> modulators;
    std::vector<SceneDescription> scenes;
    std::vector<Setting> settings;  ///< Later ones win.
    bool operator==(const ShowDescription&) const = default;
};

/// How far a show has run: with its description, all that it takes to go on from there.
struct Progress {
    struct OfLayer {
        double time = 0;
        std::int64_t position = 0;
        double held = 0;
        double clipSeconds = 0;
    };
    double beat = 0, flown = 0, distanceFlown = 0;
    double scene = 0, selection = 1;  ///< From 1.
    std::vector<OfLayer> layers;
    std::vector<double> phases;  ///< Of the modulators.
};

}  // namespace pvj
