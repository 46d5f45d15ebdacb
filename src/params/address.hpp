#pragma once

#include <string>

#include "base/named.hpp"
#include "base/text.hpp"
#include "params/command.hpp"
#include "params/layer_table.hpp"
#include "params/modulator_table.hpp"

namespace pvj {

/// What the first part of an address names.
enum class Section { Global, Layer, Slot, Selected, Modulator, Scene, Act, Title };
inline constexpr std::size_t kSectionCount = 8;

/// "layer", "mod" and so on, as addresses spell it. Empty for the globals.
std::string_view sectionWord(Section section);

// The parts of the addresses of shaders: /layer/<name>/input/<input>, /layer/<name>/fx/<name>/<input>,
// /master/fx/<name>/<input>, /rack/<name>/<input> and /playlist/<name>/transition/<input>.
inline constexpr std::string_view kInputPart = "input/", kEffectPart = "fx/", kTransitionPart = "transition/";
inline constexpr std::string_view kMasterPrefix = "/master/", kPlaylistPrefix = "/playlist/", kRackPrefix = "/rack/";
inline constexpr std::string_view kMixName = "mix";

/// An address taken apart. Every address is built or split here. Whether it exists is for a Schema to say.
struct Address {
    Section section = Section::Global;
    std::string owner{};  ///< The name or number after the section. Empty for a global and for /selected.
    std::string leaf{};   ///< The rest, such as "size" or "input/amount". For a global, the whole address.

    /// Any text parses. What fits no other section is a global.
    static Address parse(std::string_view text);
    static Address ofLayer(std::string layer, LayerKey key);
    static Address ofModulator(std::string modulator, ModulatorKey key);
    /// What every address of that layer, modulator or scene starts with.
    static std::string prefixOf(Section section, std::string owner);

    std::string text() const;
    /// Whether it is one of that layer's, modulator's or scene's, in any letter case.
    bool belongsTo(Section otherSection, std::string_view name) const;
    /// Up to the name of the input, if it has the form of a shader's address. Otherwise empty.
    std::string shaderPrefix() const;
    bool isOfShader() const { return !shaderPrefix().empty(); }
};

/// What follows an effect's name in the address of that input. One that is called "mix" stands under input/.
std::string leafOfEffectInput(const std::string& input);
/// The same in the rack, whose effects have more controls of their own than `mix`.
std::string leafOfRackInput(const std::string& input);
/// How much of an effect is seen.
const ParamSpec& mixSpec();

/// The address as it is once that layer, modulator or scene has a new name. Any other stays as it is.
std::string withOwnerRenamed(const std::string& address, Section section, const std::string& from,
                             const std::string& to);

/// Takes "/cue" off the front of an address that names something of the cue. Returns whether it did.
bool takeCuePrefix(std::string_view& address);
/// The address of that deck's parameter.
std::string addressOn(Side side, const std::string& address);

/// Whether it recalls, stores or reports scenes.
bool isSceneAddress(std::string_view address);
/// Whether it stands under /act.
bool isActAddress(std::string_view address);
bool isRackAddress(std::string_view address);

/// Takes a colour component ("/hue", "/r") off the end of an address.
Component takeComponent(std::string_view& address);
std::string_view componentSuffix(Component component);
/// Any colour component, as a plain number from 0 to 1.
const ParamSpec& componentSpec();

/// The characters that would break an address or a pattern.
inline constexpr std::string_view kCharactersNotInNames = " #*,/?[]{}";
/// The name of an act or a title as it stands in an address. Each sign that an address cannot hold is "_".
std::string nameInAddress(std::string_view name);
/// Why this cannot stand in an address as a name; empty when it can.
std::string nameProblem(std::string_view name);

/// A valid name, as near to `wanted` as the taken ones allow: "moon", then "moon2", then "moon3".
template <typename Named>
std::string freshName(const std::vector<Named>& taken, std::string wanted) {
    const auto isForbidden = [](char letter) { return kCharactersNotInNames.find(letter) != std::string_view::npos; };
    std::ranges::replace_if(wanted, isForbidden, '_');
    if (wanted.empty() || !nameProblem(wanted + "_000").empty()) wanted = "picture";
    std::string stem = wanted.substr(0, wanted.find_last_not_of("0123456789") + 1);
    if (stem.empty()) stem = wanted + "_";

    std::string name = wanted;
    for (int number = 2; indexNamedInAnyCase(taken, name); ++number) name = stem + std::to_string(number);
    return name;
}

// A layer, a playlist or a scene may be called anything. Its `name` is how addresses and the rest of the set spell it.
// Its `label` is what was typed, where that differs.

/// Why such a thing cannot be given this typed name; empty when it can.
std::string labelProblem(std::string_view typed);

/// The name that people see.
template <typename Named>
const std::string& shownName(const Named& thing) {
    return nameInAddress(thing.label) == thing.name ? thing.label : thing.name;
}

/// The same for the one of `things` that has this `name`. If there is none, it is the name itself.
template <typename Named>
std::string shownNameAmong(const std::vector<Named>& things, const std::string& name) {
    const std::optional<std::size_t> index = indexNamedInAnyCase(things, name);
    return index ? shownName(things[*index]) : name;
}

template <typename Named>
void giveName(Named& thing, const std::string& typed) {
    std::string name = nameInAddress(typed);
    thing.label = name == typed ? "" : typed;
    thing.name = std::move(name);
}

/// As near to `wanted` as the taken names allow: "big moon", then "big moon2".
template <typename Named, typename Taken>
void giveFreshName(Named& thing, const std::vector<Taken>& taken, const std::string& wanted) {
    std::string typed = freshName(taken, wanted);
    for (std::size_t at = 0; at < std::min(typed.size(), wanted.size()); ++at) {
        if (typed[at] == '_' && kCharactersNotInNames.find(wanted[at]) != std::string_view::npos)
            typed[at] = wanted[at];
    }
    giveName(thing, typed);
}

}  // namespace pvj
