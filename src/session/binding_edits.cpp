#include "session/binding_edits.hpp"
#include <span>
#include "base/text.hpp"

namespace pvj {
namespace {

bool isOfMappingFile(const Patchbay::Patch& patch, const Patchbay& patchbay) {
    return !patchbay.isLearned(patch) && (*patchbay.mappings())[patch.rank].name != kMappingOfSet;
}

std::span<const Binding> bindingsOfSet(const Patchbay& patchbay) {
    const std::vector<Binding>* bindings = bindingsOfSetIn(*patchbay.mappings());
    return bindings != nullptr ? *bindings : std::span<const Binding>();
}

Binding withItsDevice(const Patchbay::Patch& patch, const Patchbay& patchbay) {
    Binding binding = *patch.binding;
    if (binding.source.isMidi()) binding.source.device = filterFor(patchbay.ports().at(patch.port));
    return binding;
}

std::multimap<ParamId, BoundControl> boundControls(const Patchbay& patchbay, const ShowParameters& show,
                                                   const ParameterStore& store) {
    std::multimap<ParamId, BoundControl> bound;
    std::set<const Binding*> listed;
    const auto add = [&](const Binding& binding, bool canBeRemoved) {
        const std::optional<Target> target = store.resolve(binding.to);
        if (target && listed.insert(&binding).second)
            bound.insert({target->id, {.binding = binding, .canBeRemoved = canBeRemoved}});
    };
    for (const Patchbay::Patch& patch : patchbay.patches()) {
        if (patchbay.isActive(patch, show)) add(*patch.binding, !isOfMappingFile(patch, patchbay));
    }
    // What was learned can be removed while its device is unplugged.
    for (const Binding& binding : patchbay.learned().bindings) add(binding, true);
    for (const Binding& binding : bindingsOfSet(patchbay)) add(binding, true);
    return bound;
}

std::vector<ListedBinding> listBindings(const Patchbay& patchbay, const ShowParameters& show) {
    std::vector<ListedBinding> listed;
    for (const Binding& binding : bindingsOfSet(patchbay))
        listed.push_back({.binding = binding, .mapping = std::string(kMappingOfSet)});
    for (const Binding& binding : patchbay.learned().bindings) listed.push_back({.binding = binding, .mapping = ""});
    std::vector<const Patchbay::Patch*> patches;
    for (const Patchbay::Patch& patch : patchbay.patches()) {
        if (isOfMappingFile(patch, patchbay) && !patchbay.isOutranked(patch, show)) patches.push_back(&patch);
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

std::vector<Binding> bindingsOutsideSet(const Patchbay& patchbay) {
    std::vector<Binding> bindings = patchbay.learned().bindings;
    for (const Patchbay::Patch& patch : patchbay.patches()) {
        if (isOfMappingFile(patch, patchbay)) bindings.push_back(withItsDevice(patch, patchbay));
    }
    return bindings;
}

std::vector<Binding> bindingsForNewName(std::vector<Binding> bindings, const Renaming& renaming) {
    if (renaming.section == Section::Global) {
        std::erase_if(bindings, [&renaming](const Binding& binding) {
            return !foldCase(binding.to).starts_with("/palette/") || binding.value != Value(renaming.from);
        });
        for (Binding& binding : bindings) binding.value = renaming.to;
        return bindings;
    }
    std::erase_if(bindings, [&renaming](const Binding& binding) {
        return !Address::parse(binding.to).belongsTo(renaming.section, renaming.from);
    });
    for (Binding& binding : bindings) {
        binding.to = withOwnerRenamed(binding.to, renaming.section, renaming.from, renaming.to);
        if (binding.light)
            binding.light->from = withOwnerRenamed(binding.light->from, renaming.section, renaming.from, renaming.to);
    }
    return bindings;
}

std::vector<Binding> withoutSuperseded(const std::vector<Binding>& bindings, const Schema& schema) {
    const auto isSuperseded = [&](const Binding& binding) {
        const Address old = Address::parse(binding.to);
        if (old.owner.empty() || schema.explain(binding.to).lacking.empty()) return false;
        return std::ranges::any_of(bindings, [&](const Binding& other) {
            const Address now = Address::parse(other.to);
            return other.hasControlOf(binding) && now.section == old.section && now.leaf == old.leaf &&
                   schema.resolve(other.to);
        });
    };
    std::vector<Binding> kept;
    std::ranges::remove_copy_if(bindings, std::back_inserter(kept), isSuperseded);
    return kept;
}

std::vector<Binding> mergeBindings(const std::vector<Binding>& base, std::vector<Binding> mine,
                                   const std::vector<Binding>& theirs) {
    if (mine == base) return theirs;
    const auto has = [](const std::vector<Binding>& list, const Binding& binding) {
        return std::ranges::find(list, binding) != list.end();
    };
    std::erase_if(mine, [&](const Binding& binding) { return has(base, binding) && !has(theirs, binding); });
    for (const Binding& binding : theirs) {
        if (!has(base, binding) && !has(mine, binding)) mine.push_back(binding);
    }
    return mine;
}

const std::vector<Binding>* bindingsOfSetIn(const std::vector<Mapping>& mappings) {
    return !mappings.empty() && mappings.back().name == kMappingOfSet ? &mappings.back().bindings : nullptr;
}

std::vector<Mapping> withBindingsOfSet(std::vector<Mapping> mappings, std::vector<Binding> bindings) {
    if (bindingsOfSetIn(mappings) == nullptr) mappings.push_back({.name = std::string(kMappingOfSet)});
    mappings.back().bindings = std::move(bindings);
    return mappings;
}

}  // namespace pvj
