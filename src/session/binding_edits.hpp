#pragma once

#include "control/patchbay.hpp"

namespace pvj {

/// One binding that is in force, as the panel lists it.
struct ListedBinding {
    /// It names its device, so that an edited copy can stand among the learned ones.
    Binding binding;
    std::string mapping;  ///< The name of its file. Empty for a learned one.
};

/// A control that moves a parameter.
struct BoundControl {
    Binding binding;
    bool isLearned = false;
};

struct BindingsInForce {
    /// The learned ones first. Of the others, those that play a device that is there, and that nothing outranks.
    std::vector<ListedBinding> listed{};
    std::multimap<ParamId, BoundControl> byParameter{};
};

/// `store` is that of a view. A plain address is listed in the cue too, since it will mean that look once it is live.
BindingsInForce bindingsInForce(const Patchbay& patchbay, const ShowParameters& show, const ParameterStore& store);

/// Copies of the bindings that name a layer or scene, for its new name. The originals stay, since a renaming may be
/// undone or never saved, and another set may have the old name.
std::vector<Binding> bindingsForNewName(const Patchbay& patchbay, Section section, const std::string& from,
                                        const std::string& to);

}  // namespace pvj
