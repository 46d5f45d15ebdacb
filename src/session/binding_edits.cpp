#include "session/binding_edits.hpp"

namespace pvj {
namespace {

Binding withItsDevice(const Patchbay::Patch& patch, const Patchbay& patchbay) {
    Binding binding = *patch.binding;
    if (binding.source.isMidi()) binding.source.device = filterFor(patchbay.ports().at(patch.port));
    return binding;
}

std::multimap<ParamId, BoundControl> boundControls(const Patchbay& patchbay, const ShowParameters& show,
                                                   const ParameterStore& store) {
    std::multimap<ParamId, BoundControl> bound;
    std::set<const Binding*> listed;
    const auto add = [&](const Binding& binding, bool isLearned) {
        const std::optional<Target> target = store.resolve(binding.to);
        if (target && listed.insert(&binding).second)
            bound.insert({target->id, {.binding = binding, .isLearned = isLearned}});
    };
    for (const Patchbay::Patch& patch : patchbay.patches()) {
        if (patchbay.isActive(patch, show)) add(*patch.binding, patchbay.isLearned(patch));
    }
    // What was learned can be removed while its device is unplugged.
    for (const Binding& binding : patchbay.learned().bindings) add(binding, true);
    return bound;
}

std::vector<ListedBinding> listBindings(const Patchbay& patchbay, const ShowParameters& show) {
    std::vector<ListedBinding> listed;
    for (const Binding& binding : patchbay.learned().bindings) listed.push_back({.binding = binding, .mapping = ""});
    std::vector<const Patchbay::Patch*> patches;
    for (const Patchbay::Patch& patch : patchbay.patches()) {
        if (!patchbay.isLearned(patch) && !patchbay.isOutranked(patch, show)) patches.push_back(&patch);
    }
    std::ranges::stable_sort(patches, std::greater(), &Patchbay::Patch::rank);
    for (const Patchbay::Patch* patch : patches)
        listed.push_back(
            {.binding = withItsDevice(*patch, patchbay), .mapping = (*patchbay.mappings())[patch->rank].name});
    return listed;
}

}  // namespace

BindingsInForce bindingsInForce(const Patchbay& patchbay, const ShowParameters& show, const ParameterStore& store) {
    return {.listed = listBindings(patchbay, show), .byParameter = boundControls(patchbay, show, store)};
}

std::vector<Binding> bindingsForNewName(const Patchbay& patchbay, Section section, const std::string& from,
                                        const std::string& to) {
    std::vector<Binding> copies = patchbay.learned().bindings;
    for (const Patchbay::Patch& patch : patchbay.patches()) {
        if (!patchbay.isLearned(patch)) copies.push_back(withItsDevice(patch, patchbay));
    }
    std::erase_if(copies, [&](const Binding& binding) { return !Address::parse(binding.to).belongsTo(section, from); });
    for (Binding& binding : copies) {
        binding.to = withOwnerRenamed(binding.to, section, from, to);
        if (binding.light) binding.light->from = withOwnerRenamed(binding.light->from, section, from, to);
    }
    return copies;
}

}  // namespace pvj
