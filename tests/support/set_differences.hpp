#pragma once

#include <fmt/core.h>

#include <cmath>

#include "base/named.hpp"
#include "base/text.hpp"
#include "formats/set/addresses.hpp"
#include "session/set_and_file.hpp"
#include "session/set_session.hpp"

namespace pvj::test {

/// What Save would write of a set that has just been opened.
inline SetFile asOpened(const SetFile& file) {
    History history;
    return SetSession(file.show, {.file = asWrittenInFile(file)}, history).current();
}

/// Compares a set with what its file gives back. It leaves out what a file does not promise: numbers beyond a
/// millionth, the places and identities of parts, and what folders and shaders hold by now.
class SetDifferences {
public:
    SetDifferences(const SetWithValues& before, const SetWithValues& after, bool isInFirstAct = true)
        : store_(schemaOf(before)), pictures_(before.pictures) {
        pictures_.insert(after.pictures.begin(), after.pictures.end());
        hasSameFiles_ = std::ranges::equal(before.playlists, after.playlists, {}, &PlaylistDescription::sources,
                                           &PlaylistDescription::sources);
        // A place in a playlist whose folder has gone means nothing.
        for (const PlaylistDescription& playlist : after.playlists) hasSameFiles_ &= !playlist.sources->empty();
        hasSameInputs_ = inputsOf(before) == inputsOf(after);
        // A set opens in its first act, so a picture of a later one is not what it opens on.
        hasSameFiles_ &= isInFirstAct;
        for (const auto& [layer, picture] : before.pictures) {
            const auto other = after.pictures.find(layer);
            note("the picture of " + layer,
                 !hasSameFiles_ || (other != after.pictures.end() && other->second.file == picture.file));
        }
        compareEach("playlist", before.playlists, after.playlists);
        compare("own", before.own, after.own);
        compareEach("look", before.looks, after.looks);
        compareEach("scene", before.scenes, after.scenes);
        compare("values", withoutDefaults(before), withoutDefaults(after));
        note("the order of the layers", namesOf(allParts(before).layers) == namesOf(allParts(after).layers));
        note("the mix's transition", before.mixTransition == after.mixTransition);
        note("the acts", before.acts == after.acts);
        note("the titles", before.titles == after.titles);
        note("the palettes", before.palettes == after.palettes);
        compareEach("rack effect", before.rack, after.rack);
    }

    /// Empty if they are the same.
    std::string text() const { return join(found_, ", "); }

private:
    static std::string textOf(const MacroDescription& macro) {
        std::string text = macro.name;
        for (const MacroTarget& target : macro.targets)
            text +=
                fmt::format(" {} {} {} {}", target.address, target.range.low, target.valueAt(0.5), target.range.high);
        return text;
    }
    static bool isNear(double a, double b) { return a == b || std::abs(a - b) < 1e-5; }
    static bool isNear(Duration a, Duration b) { return a.unit == b.unit && isNear(a.amount, b.amount); }
    static bool isNear(const Value& a, const Value& b) {
        const auto *colorA = std::get_if<Color>(&a), *colorB = std::get_if<Color>(&b);
        if (colorA != nullptr && colorB != nullptr) {
            const std::array gaps{colorA->r - colorB->r, colorA->g - colorB->g, colorA->b - colorB->b,
                                  colorA->a - colorB->a};
            return std::ranges::all_of(gaps, [](double gap) { return std::abs(gap) < 1.0 / 255; });
        }
        const auto *numberA = std::get_if<double>(&a), *numberB = std::get_if<double>(&b);
        return numberA != nullptr && numberB != nullptr ? isNear(*numberA, *numberB) : a == b;
    }

    static std::vector<std::vector<ParamSpec>> inputsOf(const Set& set) {
        std::vector<std::vector<ParamSpec>> all;
        forEachShader(set, [&all](const ShaderUse& use, const ShaderPlace&) { all.push_back(use.inputs); });
        return all;
    }

    /// A folder or a shader may have changed on the disk, and the running show may not have noticed yet.
    bool isComparable(const std::string& text) const {
        const Address address = Address::parse(text);
        if (address.isOfShader()) return hasSameInputs_;
        return address.leaf != "item" || (hasSameFiles_ && !pictures_.contains(address.owner));
    }

    std::vector<Setting> withoutDefaults(const SetWithValues& set) const {
        std::vector<Setting> settings;
        std::set<std::string> seen;
        const std::shared_ptr<const Schema> schema = schemaOf(set);
        // Of two for one address the later one counts.
        for (auto each = set.settings.rbegin(); each != set.settings.rend(); ++each) {
            const ParamSpec* spec = schema->explain(each->address).spec;
            if (!isComparable(each->address)) continue;
            if (seen.insert(each->address).second && spec != nullptr &&
                toText(*spec, each->value) != defaultText(*spec))
                settings.push_back(*each);
        }
        return settings;
    }

    static bool isReadable(const ParamSpec& spec, const Setting& setting) {
        return parseValue(spec, spec.choices, valueNode(setting.address, setting.value).text).value.has_value();
    }

    /// A scene may name a playlist or a shader's input that has gone. Such a value does nothing, and is not saved.
    std::vector<Setting> withoutStale(std::vector<Setting> settings) const {
        std::erase_if(settings, [this](const Setting& setting) {
            const std::optional<Target> target = store_.resolve(setting.address);
            if (!target || !isComparable(setting.address)) return true;
            return store_.spec(*target).has(Trait::OfShader) ? !isReadable(store_.spec(*target), setting)
                                                             : !store_.coerce(*target, setting.value);
        });
        for (Setting& setting : settings)
            setting.value =
                store_.coerce(store_.resolve(setting.address).value(), setting.value).value_or(setting.value);
        return settings;
    }

    void note(const std::string& what, bool isSame) {
        if (!isSame) found_.push_back(what);
    }

    template <typename Part>
    void compareEach(const std::string& kind, const std::vector<Part>& before, const std::vector<Part>& after) {
        const std::string was = join(namesOf(before), " "), is = join(namesOf(after), " ");
        if (was != is) return note(kind + " list (" + was + ") is (" + is + ")", false);
        for (std::size_t at = 0; at < before.size(); ++at) compare(kind + " " + before[at].name, before[at], after[at]);
    }

    void compare(const std::string& what, const std::vector<Setting>& before, const std::vector<Setting>& after) {
        std::map<std::string, Value> left;
        for (const Setting& setting : after) left[setting.address] = setting.value;
        std::map<std::string, Value> wanted;
        for (const Setting& setting : before) wanted[setting.address] = setting.value;
        for (const auto& [address, value] : wanted) {
            const auto found = left.extract(address);
            note(fmt::format("{} {} {}", what, found ? "changed" : "lost", address),
                 found && isNear(value, found.mapped()));
        }
        for (const auto& entry : left) note(what + " gained " + entry.first, false);
    }
    void compare(const std::string& what, const ShaderUse& before, const ShaderUse& after) {
        note(what, before.file == after.file);
    }
    void compare(const std::string& what, const PlaylistDescription& before, const PlaylistDescription& after) {
        note(what, before.label == after.label && before.listsSameFiles(after) && before.clips == after.clips &&
                       before.order == after.order && isNear(before.fade, after.fade) &&
                       isNear(before.hold.value_or(Duration{}), after.hold.value_or(Duration{})));
        compare(what + " transition", before.transition, after.transition);
    }
    void compare(const std::string& what, const LayerDescription& before, const LayerDescription& after) {
        note(what + " label", before.label == after.label);
        note(what + " image", before.image == after.image);
        note(what + " mask", before.mask == after.mask);
        compareEach(what + " effect", before.effects, after.effects);
    }
    void compare(const std::string& what, const ModulatorDescription& before, const ModulatorDescription& after) {
        note(what, before.targets == after.targets);
    }
    void compare(const std::string& what, const Look& before, const Look& after) {
        compareEach(what + " layer", before.layers, after.layers);
        compareEach(what + " modulator", before.modulators, after.modulators);
        compareEach(what + " effect", before.effects, after.effects);
        note(what + " keeps changes", before.keepsChanges == after.keepsChanges);
        if (hasSameInputs_) note(what + " variations", *before.vary == *after.vary);
        for (std::size_t index = 0; index < kMacroCount; ++index)
            note(fmt::format("{} macro ({}) is ({})", what, textOf(before.macros[index]), textOf(after.macros[index])),
                 before.macros[index] == after.macros[index]);
    }
    void compare(const std::string& what, const SceneDescription& before, const SceneDescription& after) {
        note(what, isNear(before.fade, after.fade) && before.quantize == after.quantize &&
                       before.isWhole == after.isWhole && before.transition == after.transition &&
                       before.pictures == after.pictures && before.after == after.after &&
                       before.followsAfterClip == after.followsAfterClip && before.then == after.then);
        note(what + " name and colour", before.label == after.label && before.color == after.color);
        compare(what, withoutStale(*before.values), withoutStale(*after.values));
    }

    ParameterStore store_;
    std::map<std::string, SavedPicture> pictures_;
    bool hasSameFiles_ = false, hasSameInputs_ = false;
    std::vector<std::string> found_;
};

}  // namespace pvj::test
