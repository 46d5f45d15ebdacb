#pragma once

#include <string>

#include "params/command.hpp"
#include "params/layer_table.hpp"
#include "params/modulator_table.hpp"

namespace pvj {

/// What the first part of an address names.
enum class Section { Global, Layer, Slot, Selected, Modulator, Scene };

/// "layer", "mod" and so on, as addresses spell it. Empty for the globals.
std::string_view sectionWord(Section section);

/// The part of an address that a layer's declared inputs stand under: /layer/<name>/input/<input>.
inline constexpr std::string_view kInputPart = "input/";

/// An address taken apart. Every address is built or split here. Whether it exists is for a Schema to say.
struct Address {
    Section section = Section::Global;
    std::string owner{};  ///< The name or number after the section. Empty for a global and for /selected.
    std::string leaf{};   ///< The rest, such as "size" or "input/amount". For a global, the whole address.

    /// Any text parses. What fits no other section is a global.
    static Address parse(std::string_view text);
    static Address ofLayer(std::string layer, LayerKey key);
    static Address ofInput(std::string layer, const std::string& input);
    static Address ofModulator(std::string modulator, ModulatorKey key);

    std::string text() const;
    /// Whether it is one of that layer's, modulator's or scene's, in any letter case.
    bool belongsTo(Section otherSection, std::string_view name) const;
    /// The input's name, if this is the address of an input.
    std::optional<std::string> inputName() const;
};

/// Whether it recalls, stores or reports scenes.
bool isSceneAddress(std::string_view address);

/// Takes a colour component ("/hue", "/r") off the end of an address.
Component takeComponent(std::string_view& address);
std::string_view componentSuffix(Component component);
/// Any colour component, as a plain number from 0 to 1.
const ParamSpec& componentSpec();

/// The characters that would break an address or a pattern.
inline constexpr std::string_view kCharactersNotInNames = " #*,/?[]{}";
/// Why a layer, playlist or scene cannot be called this; empty when it can.
std::string nameProblem(std::string_view name);

}  // namespace pvj
