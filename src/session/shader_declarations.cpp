#include "session/shader_declarations.hpp"

#include "isf/shader_parameters.hpp"
#include "session/handover.hpp"

namespace pvj {
namespace {

void declare(ShaderUse& use, std::vector<ParamSpec> inputs) {
    use.isDeclared = true;
    use.inputs = std::move(inputs);
    use.undeclaredValues.clear();
}

/// Nothing if the use has them already, or its file has not been read.
std::optional<std::vector<ParamSpec>> newerInputs(const ShaderUse& use, ShaderKind role, const ShaderHeaders& headers) {
    const auto found = headers.find(use.file);
    if (found == headers.end()) return std::nullopt;
    std::vector<ParamSpec> inputs = parametersOf(found->second, role);
    if (use.isDeclared && inputs == use.inputs) return std::nullopt;
    return inputs;
}

}  // namespace

void dropDeclarations(ShowStructure& structure) {
    forEachShader(structure, [](ShaderUse& use, const ShaderPlace&) {
        use.isDeclared = false;
        use.inputs.clear();
    });
}

void keepDeclarations(const ShowStructure& running, ShowStructure& next) {
    std::map<std::pair<std::string, ShaderKind>, const ShaderUse*> known;
    forEachShader(running, [&known](const ShaderUse& use, const ShaderPlace& place) {
        if (use.isDeclared) known[{use.file, place.role}] = &use;
    });
    forEachShader(next, [&known](ShaderUse& use, const ShaderPlace& place) {
        const auto found = known.find({use.file, place.role});
        if (found != known.end()) declare(use, found->second->inputs);
    });
}

std::optional<LookState> withHeaders(const Look& running, const ShaderHeaders& headers,
                                     const std::vector<Setting>& written) {
    ShowDescription next{*running.structure(), {}};
    bool hasChanged = false;
    forEachShader(next, [&](ShaderUse& use, const ShaderPlace& place) {
        std::optional<std::vector<ParamSpec>> inputs = newerInputs(use, place.role, headers);
        if (inputs) declare(use, std::move(*inputs));
        hasChanged = hasChanged || inputs.has_value();
    });
    if (!hasChanged) return std::nullopt;

    const ParameterStore& store = running.store();
    std::set<ParamId> setByFile;
    for (const Setting& setting : written) {
        if (!Address::parse(setting.address).isOfShader()) continue;
        next.settings.push_back(setting);
        if (const std::optional<Target> target = store.resolve(setting.address)) setByFile.insert(target->id);
    }
    // A state leaves out what is at its default, so those values have to come from the settings.
    std::set<std::string> atDefault;
    for (Setting& setting : running.describe().settings) {
        const ParamId id = store.schema().findExact(setting.address).value();
        const bool rests = store[id].spec->has(Trait::OfShader) && store.isAtDefault(id);
        if (rests) atDefault.insert(setting.address);
        if (!rests || setByFile.contains(id)) next.settings.push_back(std::move(setting));
    }
    return carryOver(running, next, atDefault);
}

}  // namespace pvj
