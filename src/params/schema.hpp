#pragma once

#include <list>
#include <span>

#include "params/address.hpp"
#include "params/global_table.hpp"
#include "params/param_table.hpp"

namespace pvj {

/// What an address in a file or a message means, or why it means nothing.
struct AddressMeaning {
    /// Null when no set could have such an address; `problem` then says why.
    const ParamSpec* spec = nullptr;
    Component component = Component::Whole;
    Address address{};
    Side side = Side::Live;
    bool exists = false;    ///< False when only this set lacks it.
    std::string lacking{};  ///< What it lacks then, such as "layer 'moon'". Empty for a number that is not in use.
    std::string hint{};     ///< A suggestion to go after that.
    std::string problem{};
};

/// Which layers of one schema /slot and /selected stand for at one moment.
struct Slots {
    /// For a slot or a selection whose layer is in another schema.
    static constexpr std::size_t kElsewhere = SIZE_MAX;
    std::vector<std::size_t> layers{};
    std::size_t selected = kElsewhere;
    bool changeWithLook = false;  ///< The set has ready-made looks, whose layers take turns in the slots.
    bool operator==(const Slots&) const = default;
};

/// Every parameter of some layers, effects and modulators: its address, its id and its declaration. This is the only
/// resolver of addresses.
///
/// Ids run through the globals in table order, the rack, the titles, the shaders of the master and the playlists, each
/// layer with its shaders, the modulators, the acts, and last the scenes. What has the trait OfShow stands first, so it
/// has the same ids in the show's schema and in that of the live look.
/// So a schema with one more scene keeps every id. A schema never changes, and any thread may read it.
class Schema {
public:
    struct Shader {
        std::string prefix;  ///< Of its addresses, with the last slash.
        std::vector<ParamSpec> parameters{};
    };
    struct Layer {
        std::string name;
        std::vector<Shader> shaders{};
    };
    /// What a set adds to the built-in parameters.
    struct Contents {
        std::vector<Layer> layers{};
        std::vector<std::string> playlists{};
        std::vector<std::string> modulators{};
        std::vector<std::string> scenes{};
        std::vector<Shader> shaders{};  ///< Those of no layer.
        std::vector<Shader> rack{};
        std::vector<std::string> acts{}, titles{};  ///< As they stand in addresses.
    };
    /// The layer, modulator or scene that a parameter belongs to.
    struct Owner {
        Section section = Section::Global;
        std::size_t index = 0;  ///< From 0, within its section.
    };
    /// Ids from `first` up to, but not including, `end`.
    struct IdRange {
        ParamId first = 0, end = 0;
    };

    explicit Schema(const Contents& contents);
    Schema(const Schema&) = delete;
    Schema& operator=(const Schema&) = delete;
    /// For a file that serves any set, such as a mapping. It has only the globals.
    static const Schema& withoutSet();

    std::size_t size() const { return groupOf_.size(); }
    const ParamSpec& spec(ParamId id) const;
    std::string address(ParamId id) const;
    Owner ownerOf(ParamId id) const { return groups_[groupOf_[id]].owner; }
    /// The declared choices, or the set's playlists and then the word for the act's.
    const std::vector<std::string>& choices(const ParamSpec& spec) const;

    std::size_t playlistCount() const { return playlistCount_; }
    /// Of the layers, modulators, scenes, acts or titles, in order.
    const std::vector<std::string>& names(Section section) const { return sections_[slotOf(section)].names; }
    ParamId layerParameter(std::size_t layer, LayerKey key) const { return first(Section::Layer, layer) + key.index; }
    ParamId modulatorParameter(std::size_t modulator, ModulatorKey key) const {
        return first(Section::Modulator, modulator) + key.index;
    }
    ParamId sceneParameter(std::size_t scene, SceneKey key) const { return first(Section::Scene, scene) + key.index; }
    ParamId actParameter(std::size_t act, ActKey key) const { return first(Section::Act, act) + key.index; }
    ParamId titleParameter(std::size_t title, TitleKey key) const { return first(Section::Title, title) + key.index; }
    /// The built-in parameters of a layer, followed by those of its shaders.
    IdRange layerParameters(std::size_t layer) const;
    /// Those of the master's effects and the playlists' transitions.
    IdRange globalShaderParameters() const { return globalShaders_; }
    /// Those of one shader. The range is empty if there is none there.
    IdRange parametersUnder(const std::string& prefix) const;

    /// Follows /slot, /selected and colour components, whatever the letter case. Without `slots`, each layer is in
    /// the slot of its own number, and the first is selected.
    std::optional<Target> resolve(std::string_view address, const Slots* slots = nullptr) const;
    /// Only for the very text that `address` gives, which is how saved state names a parameter.
    std::optional<ParamId> findExact(const std::string& text) const;
    /// The id here of a parameter of another schema.
    std::optional<ParamId> idOf(const Schema& other, ParamId id) const;
    /// Everything that an OSC pattern names, each once.
    std::vector<Target> match(std::string_view pattern, const Slots* slots = nullptr) const;
    /// Like `resolve`, but it also knows what an address would mean in another set, and says what is wrong.
    AddressMeaning explain(std::string_view address) const;

private:
    /// One table's parameters under one prefix.
    struct Group {
        Owner owner;
        std::string prefix;  ///< Up to and including the last slash. Empty for the globals.
        std::string foldedPrefix;
        std::string numberedPrefix;  ///< The same by number, such as /slot/2/.
        ParamId first = 0;
        const ParamTable* table = nullptr;
    };
    struct Owners {
        std::vector<std::string> names;
        std::vector<ParamId> firstIds;
    };

    static std::size_t slotOf(Section section) { return static_cast<std::size_t>(section); }
    ParamId first(Section section, std::size_t index) const { return sections_[slotOf(section)].firstIds[index]; }
    void addOwner(Section section, const std::string& name, const ParamTable& table);
    void addGroup(Owner owner, const std::string& under, const ParamTable& table);
    std::optional<ParamId> find(std::string_view text, const Slots* slots) const;
    std::vector<ParamId> matchWhole(std::string_view folded, const Slots* slots) const;
    void matchSplitAt(std::string_view folded, std::size_t leafStart, const Slots* slots,
                      std::vector<ParamId>& ids) const;
    void explainMissingInput(AddressMeaning& meaning) const;
    AddressMeaning explainInLook(std::string_view address) const;
    AddressMeaning explainWhole(std::string_view text) const;

    std::vector<Group> groups_;
    std::vector<std::uint32_t> groupOf_;  ///< By ParamId.
    std::unordered_map<std::string, std::size_t> groupByPrefix_;
    std::array<Owners, kSectionCount> sections_;  ///< By Section.
    std::list<ParamTable> inputTables_;
    std::vector<std::string> playlists_;
    std::size_t playlistCount_ = 0;
    IdRange globalShaders_;
};

}  // namespace pvj
