#pragma once

#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "base/color.hpp"
#include "base/math.hpp"

namespace pvj {

/// Switches are stored as 0 or 1, and choices as an index. Any value may arrive as text.
using Value = std::variant<double, Color, std::string>;

enum class Kind { Number, Integer, Switch, Choice, Color, Trigger, Text };

inline constexpr std::size_t kMaxTextBytes = 1000;

/// Where a playlist's name stands, this means the playlist of the deck's act. A playlist of that name wins.
inline constexpr std::string_view kPlaylistOfAct = "act";

/// Where a palette's name stands, this means that pictures keep their own colours.
inline constexpr std::string_view kNoPalette = "none";

/// How a knob's turn spreads over the range.
enum class Taper { Linear, Logarithmic };

/// What a value is for.
enum class Role {
    Look,       ///< Part of the picture: written in files, stored in scenes.
    Option,     ///< Written in files, but no part of a look.
    Transient,  ///< The performer's hands, such as the selection. A set file cannot hold it.
    Action,     ///< Does something each time it is sent, and keeps no value.
    ReadOnly,   ///< Reported by the program.
    Telemetry,  ///< Read only, and changing all the time, so sent only when asked for.
};

/// What sets a parameter apart from others of its kind. Code asks for a trait and never for a name, so a parameter
/// that is declared at run time can have any name.
enum class Trait : unsigned {
    NamesPlaylist = 1U << 0U,    ///< Its choices are the playlists of the set.
    AppliesLast = 1U << 1U,      ///< Setting another parameter resets it, so in a list of settings it goes last.
    MovesByItself = 1U << 2U,    ///< Playing changes it, so undo leaves it alone.
    AlwaysWritten = 1U << 3U,    ///< A saved set gives it even at its default.
    NeverSaved = 1U << 4U,       ///< A saved set leaves it out, or the set would open dark, frozen or in mid-clip.
    SurvivesOpening = 1U << 5U,  ///< It keeps its value when another set is opened.
    ChangesLook = 1U << 6U,      ///< An action that undo can take back.
    Momentary = 1U << 7U,        ///< A learned button holds it, and does not toggle it.
    OnTablet = 1U << 8U,         ///< The TouchOSC layout has it, although it is transient.
    HasOwnWidget = 1U << 9U,     ///< The panel shows it elsewhere than among the rows of its group.
    Undeclared = 1U << 10U,      ///< It stands for an input of a shader that is not known, so any value passes.
    Jumps = 1U << 11U,           ///< It neither glides nor morphs, since a clip would seek at every step of the way.
    Seeks = 1U << 12U,           ///< The show moves it all the time. Sending it acts even if the value is the same.
    OfShader = 1U << 13U,        ///< An input of a shader, or an effect's mix.
    StartsPoint = 1U << 14U,     ///< The x of a point. The next parameter is its y.
    OfShow = 1U << 15U,          ///< The show has it once, and no look has it.
    SteersMix = 1U << 16U,       ///< It could replace the look that a scene is being recalled in, so no scene sets it.
    TakesName = 1U << 19U,  ///< It chooses something: by its place from 1 if sent a number, and by its name if a text.
    LaunchesClip = 1U << 20U,  ///< A button that holds it sends the same value to /clip/release when it is let go.
    IsPlayed = 1U << 18U,      ///< It is saved, but changing it is playing, and no work that could be lost.
    ChoosesTempo =
        1U << 17U,  ///< Writing it is a choice even at its default, so a saved set keeps it if it was written.
    OutlastsLook = 1U << 21U,  ///< A stored scene has it, but no look sets it as it comes on.
};

/// The one declaration of a parameter. Files, OSC, bindings, the panel and the docs all read it. Built-in parameters
/// get theirs from a table row, and a shader's inputs are declared at run time.
struct ParamSpec {
    std::string name{};  ///< The last part of its address. For a global, the whole address.
    Kind kind = Kind::Number;
    Value defaultValue = 0.0;  ///< As it is stored, so a choice is an index.
    Range knob{};
    Range limits{};  ///< Beyond these a file is wrong and OSC is clamped.
    std::vector<std::string> choices{};
    std::vector<double> choiceNumbers{};  ///< Of a shader's menu: what the shader gets for each choice.
    /// If not empty, the word that leaves the value to the show, such as "auto". The parameter starts that way.
    std::string automaticWord{};
    Taper taper = Taper::Linear;
    Role role = Role::Look;
    unsigned traits = 0;
    std::string unit{};   ///< May follow the number in a file.
    std::string label{};  ///< If not empty, its caption.
    std::string group{};
    std::string help{};

    bool has(Trait trait) const { return (traits & static_cast<unsigned>(trait)) != 0; }
    bool readOnly() const { return role == Role::ReadOnly || role == Role::Telemetry; }
    /// Whether there are values between any two.
    bool continuous() const { return kind == Kind::Number || kind == Kind::Color; }
    /// Whether it passes through those when it glides or morphs.
    bool glides() const { return continuous() && !has(Trait::Jumps); }
    bool operator==(const ParamSpec&) const = default;
};

inline bool isPartOfLook(const ParamSpec& spec) {
    return spec.role == Role::Look;
}
inline bool canBeModulated(const ParamSpec& spec) {
    return spec.kind == Kind::Number && isPartOfLook(spec);
}
/// Whether a set file may give it.
inline bool isWritable(const ParamSpec& spec) {
    return spec.role == Role::Look || spec.role == Role::Option;
}

/// Whether changing it makes the set unsaved, and in the panel is a step for Undo.
inline bool isWork(const ParamSpec& spec) {
    return isWritable(spec) && !spec.has(Trait::NeverSaved) && !spec.has(Trait::MovesByItself) &&
           !spec.has(Trait::IsPlayed);
}

}  // namespace pvj
