#pragma once

#include <span>

#include "base/files.hpp"
#include "base/time.hpp"
#include "formats/yaml/tree.hpp"
#include "params/value.hpp"

namespace pvj {

inline constexpr int kFormatVersion = 1;

/// Reads typed values from one file's tree. Each method reports what is wrong and returns nothing, so reading goes on
/// and the user gets every problem at once. A null node, which is a key that was left out, gives nothing in silence.
class Reader {
public:
    using Node = yaml::Node;

    Reader(Path file, Diagnostics& diagnostics, yaml::Limits limits = {})
        : file_(std::move(file)), diagnostics_(diagnostics), limits_(limits) {}

    /// The file's top-level map, if it can be read and is of a version that this program knows.
    std::optional<Node> load();
    std::optional<Node> parse(std::string text);

    void error(const Node& at, const std::string& message);
    void warn(const Node& at, const std::string& message);
    /// For what stays true however often the file is read again.
    void warnOnce(const Node& at, const std::string& message);

    /// Whether `node` is a map. Reports keys that are not `known`.
    bool expectMap(const Node* node, std::string_view what, const std::vector<std::string>& known);
    /// For a map whose keys are the user's own names.
    bool expectNamed(const Node* node, std::string_view what);
    /// The value of one of the map's keys, unless it has more than `maxCount` entries.
    const Node* limited(const Node& map, std::string_view key, std::size_t maxCount);
    /// A list's items; anything else but an empty value is a list of one.
    static std::span<const Node> items(const Node* node);

    std::optional<std::string> text(const Node* node);
    /// One that can stand in an address as it is.
    std::optional<std::string> name(const Node* node);
    /// Of a layer, a playlist or a scene, as it was typed.
    std::optional<std::string> label(const Node* node);
    /// The same as an address spells it, for a key that refers to such a thing.
    std::optional<std::string> reference(const Node* node);
    std::optional<Value> value(const Node* node, const ParamSpec& spec, const std::vector<std::string>& choices);
    std::optional<double> number(const Node* node, Range limits = {-1e9, 1e9});
    std::optional<int> integer(const Node* node, Range limits);
    std::optional<bool> flag(const Node* node);
    std::optional<Duration> duration(const Node* node);
    std::optional<Range> range(const Node* node, Range limits);
    /// The index among `names`, which are separated by spaces.
    std::optional<int> choice(const Node* node, std::string_view names);
    /// Absolute. Written paths are relative to the file, and ~/ is the home folder.
    Path path(const std::string& written) const;
    /// The same, where "pipewire:NAME" may stand instead.
    Path picturePath(const std::string& written) const;

    const Path& file() const { return file_; }
    Diagnostics& diagnostics() { return diagnostics_; }

private:
    /// `problemOf` says why a text will not do, and is empty for one that will.
    std::optional<std::string> checkedText(const Node* node, std::string (*problemOf)(std::string_view));

    Path file_;
    Diagnostics& diagnostics_;
    yaml::Limits limits_;
};

}  // namespace pvj
