#pragma once

#include "control/patchbay.hpp"

namespace pvj {

/// One binding that is in force, as the panel lists it.
struct ListedBinding {
    /// It names its device, so that an edited copy can stand among the learned ones.
    Binding binding;
    std::string mapping;  ///< The name of its file, or kMappingOfSet. Empty for a learned one.
};

/// A control that moves a parameter.
struct BoundControl {
    Binding binding;
    bool canBeRemoved = false;  ///< It is a learned one, or the set's own.
};

struct BindingsInForce {
    /// The set's own first, and then the learned ones. Of the others, those that play a device that is there, and that
    /// nothing outranks.
    std::vector<ListedBinding> listed{};
    std::multimap<ParamId, BoundControl> byParameter{};
};

/// `store` is that of a view. A plain address is listed in the cue too, since it will mean that look once it is live.
BindingsInForce bindingsInForce(const Patchbay& patchbay, const ShowParameters& show, const ParameterStore& store);

/// A layer, scene, act or title that gets another name. Both names are as addresses spell them.
struct Renaming {
    Section section = Section::Layer;  ///< Global for a palette, which is named in a value and not in an address.
    std::string from, to;
};
/// Copies of those of `bindings` that name the thing, for its new name. The originals stay, since a renaming may be
/// undone or never saved, and another set may have the old name.
std::vector<Binding> bindingsForNewName(std::vector<Binding> bindings, const Renaming& renaming);
/// The learned bindings, and those of mapping files that are in force.
std::vector<Binding> bindingsOutsideSet(const Patchbay& patchbay);
/// For a saved set: without the originals that renamings have left behind.
std::vector<Binding> withoutSuperseded(const std::vector<Binding>& bindings, const Schema& schema);
/// `mine`, less what has gone from `base` to `theirs`, and with what has come.
std::vector<Binding> mergeBindings(const std::vector<Binding>& base, std::vector<Binding> mine,
                                   const std::vector<Binding>& theirs);

/// The set's own bindings among its mappings. Null if it has no mapping for them.
const std::vector<Binding>* bindingsOfSetIn(const std::vector<Mapping>& mappings);
std::vector<Mapping> withBindingsOfSet(std::vector<Mapping> mappings, std::vector<Binding> bindings);

}  // namespace pvj
