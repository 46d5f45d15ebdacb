#pragma once

#include <memory>
#include <set>

#include "params/schema.hpp"
#include "params/shader_values.hpp"

namespace pvj {

/// The base value of one parameter: as set, before glide and modulation.
struct Parameter {
    const ParamSpec* spec = nullptr;
    Value value;
    bool automatic = false;  ///< The show chooses the value. An automatic choice reads as -1.
    Range knob;              ///< The declared one, except where it depends on the set, as for `item`.
    Origin origin{};
    std::uint64_t revision = 0;  ///< Rises with every change. No two changes in one store have the same.
    Hsv hsv{};                   ///< Of a colour. Kept, because hue does not survive a trip through black.
};

/// The base value of every parameter of one schema. It belongs to the show's thread; a view has a copy.
class ParameterStore {
public:
    explicit ParameterStore(std::shared_ptr<const Schema> schema);

    const Schema& schema() const { return *schema_; }
    /// Takes a schema that has the same parameters first, and more after them.
    void extend(std::shared_ptr<const Schema> schema);
    /// For a store that replaces `before`. A parameter that is the same in both keeps its revision, and every other
    /// gets one above `lastRevision`. So whoever follows revisions learns of just what has changed.
    void takeOverFrom(const ParameterStore& before, std::uint64_t lastRevision);
    std::uint64_t lastRevision() const { return lastRevision_; }
    /// Makes a parameter as it is in a store with another schema.
    void copy(ParamId id, const Parameter& from);
    void setKnob(ParamId id, Range knob) { parameters_[id].knob = knob; }

    /// As the schema's, with the layer that is selected now.
    std::optional<Target> resolve(std::string_view address) const { return schema_->resolve(address, slots()); }
    std::vector<Target> match(std::string_view pattern) const { return schema_->match(pattern, slots()); }

    /// The value in the form it is stored in, clamped to the limits, or the parameter's word for automatic. Nothing
    /// for NaN or the wrong type.
    std::optional<Value> coerce(Target target, const Value& value) const;
    /// Returns whether the stored value changed.
    bool set(Target target, const Value& value, Origin origin = {});
    void set(GlobalKey key, double value) { set(Target{key.index}, value); }
    /// For the show, which works out the value of an automatic parameter. It stays automatic.
    bool setAutomaticValue(ParamId id, double value);
    void setHsv(ParamId id, const Hsv& hsv) { parameters_[id].hsv = hsv; }

    std::size_t size() const { return parameters_.size(); }
    const Parameter& operator[](ParamId id) const { return parameters_[id]; }
    bool isAtDefault(ParamId id) const;
    const ParamSpec& spec(Target target) const;
    Range knob(Target target) const { return parameters_[target.id].knob; }
    /// 0 for a whole colour or a text.
    double number(Target target) const;
    double number(GlobalKey key) const { return number(Target{key.index}); }
    /// Of a parameter that is a text.
    const std::string& text(ParamId id) const { return std::get<std::string>(parameters_[id].value); }
    /// The value as it means the same in another show: a choice is its name, and an automatic value its word.
    Value portable(Target target) const;
    /// Whether sending `value` would leave it as it is.
    bool holds(Target target, const Value& value) const;
    std::string address(Target target) const;
    const std::vector<std::string>& choices(const ParamSpec& spec) const { return schema_->choices(spec); }
    std::size_t layerCount() const { return schema_->names(Section::Layer).size(); }
    /// Null for a store whose layers are in the slots of their own numbers.
    const Slots* slots() const { return slots_ ? &*slots_ : nullptr; }
    void setSlots(Slots slots) { slots_ = std::move(slots); }

private:
    std::optional<Value> coerceText(const ParamSpec& spec, const std::string& text) const;

    std::shared_ptr<const Schema> schema_;
    std::vector<Parameter> parameters_;
    std::optional<Slots> slots_;
    std::uint64_t lastRevision_ = 0;
};

/// A value for an address, which means the same in any show.
struct Setting {
    std::string address;
    Value value;
    bool operator==(const Setting&) const = default;
};

/// The last value that the settings give for that very address.
std::optional<Value> valueIn(const std::vector<Setting>& settings, std::string_view address);
/// The addresses that one list sets and the other does not, or sets otherwise.
std::set<std::string> differences(const std::vector<Setting>& before, const std::vector<Setting>& after);

/// The commands that carry out the settings, in an order in which each takes effect. Addresses that this show does
/// not have are left out.
std::vector<Command> commandsFor(const std::vector<Setting>& settings, const ParameterStore& store);

}  // namespace pvj
