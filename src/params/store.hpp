#pragma once

#include <span>
#include <unordered_map>

#include "params/command.hpp"
#include "params/global_table.hpp"
#include "params/layer_table.hpp"

namespace pvj {

struct Parameter {
    std::string address;
    const Spec* spec = nullptr;
    Value value;  ///< The base value: as set, before glide and modulation.
    Range knob;   ///< The table's, except where it depends on the set, as for `item`.
    Origin origin;
    std::uint64_t revision = 0;  ///< Rises whenever the value changes.
    Hsv hsv;                     ///< Of a colour. Kept, because hue does not survive a trip through black.
};

/// The base value of every address of one show. The globals come first, in table order. Frame thread only.
class ParameterStore {
public:
    ParameterStore();

    /// Adds /section/name/... for each row, with consecutive ids, and returns the first.
    ParamId addOwner(const std::string& section, const std::string& name, std::span<const Spec> table);
    void setPlaylistNames(std::vector<std::string> names);
    void setKnob(ParamId id, Range knob) { parameters_[id].knob = knob; }

    /// Follows /slot and /selected and colour components, whatever the letter case.
    std::optional<Target> resolve(std::string_view address) const;
    /// Everything an OSC pattern names, each once.
    std::vector<Target> match(std::string_view pattern) const;

    /// The value in the form it is stored in, clamped to the limits. Nothing for NaN or the wrong type.
    std::optional<Value> coerce(Target target, const Value& value) const;
    /// Returns whether anything changed.
    bool set(Target target, const Value& value, Origin origin = {});
    void set(GlobalKey key, double value) { set(Target{key.index}, value); }

    std::span<const Parameter> all() const { return parameters_; }
    const Parameter& operator[](ParamId id) const { return parameters_[id]; }
    const Spec& spec(Target target) const;
    Range knob(Target target) const { return parameters_[target.id].knob; }
    /// 0 for a whole colour.
    double number(Target target) const;
    double number(GlobalKey key) const { return number(Target{key.index}); }
    /// The value with a choice as its name, which still means the same in another show.
    Value portable(Target target) const;
    std::string address(Target target) const;
    std::vector<std::string> choices(const Spec& spec) const;

    std::size_t layerCount() const { return layers_.size(); }
    /// `layer` counts from 0.
    ParamId layerParameter(std::size_t layer, LayerKey key) const { return layers_[layer] + key.index; }
    ParamId firstOfLayer(std::size_t layer) const { return layers_[layer]; }
    std::optional<std::size_t> layerOf(ParamId id) const;

private:
    /// Parameters whose addresses differ only in the last part.
    struct Family {
        std::string prefix;  ///< Folded, as the leaves are.
        std::string alias;   ///< The same by number, such as /slot/2.
        ParamId first = 0;
        std::vector<std::string_view> leaves;
    };

    void add(std::string address, const Spec& spec);
    std::optional<ParamId> find(const std::string& folded) const;
    std::vector<ParamId> matchWhole(std::string_view folded) const;
    std::string selectedAlias() const;

    std::vector<Parameter> parameters_;
    std::vector<Family> families_;
    std::unordered_map<std::string, ParamId> byAddress_;
    std::unordered_map<std::string, int> ownerCounts_;
    std::vector<ParamId> layers_;
    std::vector<std::string> playlistNames_;
};

}  // namespace pvj
