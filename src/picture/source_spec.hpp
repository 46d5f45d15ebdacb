#pragma once

#include <compare>
#include <functional>
#include <string>
#include <string_view>

namespace pvj {

inline constexpr std::string_view kPipeWirePrefix = "pipewire:";

/// Saved state holds these by number, so a new kind goes at the end. 1 is read as a file too. A `Node` is any live
/// source that has a prefix and a name in place of a path, such as "pipewire:NAME".
enum class SourceKind { File = 0, Camera = 2, Text = 3, Shader = 4, Node = 5 };

/// How a text is drawn. Saved state holds these by number, so a new one goes at the end.
enum class Lettering {
    Plain,
    Shaded,  ///< With a soft dark ground round the letters, so that they can be read over anything.
    Hollow,  ///< As outlines, on such a ground.
    Block,   ///< No letters, but an even area, which takes the text's colour.
};

/// Where a picture comes from. It is plain data, and means the same in every show and in every run. Whether a file is
/// a still or a clip is known only once it has been read: a clip has a duration.
struct SourceSpec {
    SourceKind kind = SourceKind::File;
    std::string name;     ///< The path of the file or the device, the words of a text, or "pipewire:NAME".
    std::string font{};   ///< Of a text. Empty for the default.
    bool isMask = false;  ///< What is wanted is its outline, and not its colours.
    /// It is wanted as a shader reads pictures: with straight alpha, and the bottom row first.
    bool isForShader = false;
    Lettering lettering = Lettering::Plain;
    /// Of a text: its lines break between words at this many times the letters' size. 0 breaks only a very long line.
    int lineEms = 0;

    /// This is the one place that tells a kind from a name. It does not touch the disk.
    static SourceSpec fromPath(std::string path);
    static SourceSpec ofText(std::string_view words, std::string_view font = "");
    static SourceSpec block() { return {.kind = SourceKind::Text, .name = "", .lettering = Lettering::Block}; }
    /// Whatever its ending.
    static SourceSpec ofShader(std::string path) { return {.kind = SourceKind::Shader, .name = std::move(path)}; }
    /// The file of a shader's image input.
    static SourceSpec forShader(std::string path);
    /// A text as it stands among the paths of a playlist. `fromPath` reads it back.
    static std::string itemForText(const std::string& text);

    bool isNode() const { return kind == SourceKind::Node; }
    /// A node's name without the prefix.
    std::string nodeName() const { return name.substr(name.find(':') + 1); }
    bool isCamera() const { return kind == SourceKind::Camera; }
    bool isText() const { return kind == SourceKind::Text; }
    /// Its name is a path, which is watched for changes.
    bool isFile() const { return kind == SourceKind::File || kind == SourceKind::Shader; }
    /// It is compiled and run, and not decoded.
    bool isShader() const { return kind == SourceKind::Shader && !isMask && !isForShader; }
    /// It gives its newest frame, and can be open only once.
    bool isLive() const { return isCamera() || isNode(); }
    auto operator<=>(const SourceSpec&) const = default;  // NOLINT(modernize-use-nullptr): the compiler's own 0
};

struct SourceHash {
    std::size_t operator()(const SourceSpec& source) const { return std::hash<std::string>()(source.name); }
};

}  // namespace pvj
