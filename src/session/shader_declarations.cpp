#include "session/shader_declarations.hpp"

#include "isf/shader_parameters.hpp"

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

void dropDeclarations(Set& set) {
    forEachShader(set, [](ShaderUse& use, const ShaderPlace&) {
        use.isDeclared = false;
        use.inputs.clear();
    });
}

void keepDeclarations(const Set& running, Set& next) {
    std::map<std::pair<std::string, ShaderKind>, const ShaderUse*> known;
    forEachShader(running, [&known](const ShaderUse& use, const ShaderPlace& place) {
        if (use.isDeclared) known[{use.file, place.role}] = &use;
    });
    forEachShader(next, [&known](ShaderUse& use, const ShaderPlace& place) {
        const auto found = known.find({use.file, place.role});
        if (found != known.end()) declare(use, found->second->inputs);
    });
}

bool hasNewerHeaders(const Set& set, const ShaderHeaders& headers) {
    bool hasNewer = false;
    forEachShader(set, [&](const ShaderUse& use, const ShaderPlace& place) {
        hasNewer = hasNewer || newerInputs(use, place.role, headers);
    });
    return hasNewer;
}

SetWithValues withHeaders(const SetWithValues& running, const ShaderHeaders& headers,
                          const std::vector<Setting>& written) {
    SetWithValues next = running;
    forEachShader(next, [&headers](ShaderUse& use, const ShaderPlace& place) {
        if (auto inputs = newerInputs(use, place.role, headers)) declare(use, std::move(*inputs));
    });
    const std::shared_ptr<const Schema> before = schemaOf(running);
    const ParameterStore after(schemaOf(next));
    // An input that has been declared anew as another kind counts as a new one.
    const auto oldSpecOf = [&](const Setting& setting) -> const ParamSpec* {
        const std::optional<Target> was = before->resolve(setting.address);
        const std::optional<Target> is = after.resolve(setting.address);
        return was && is && before->spec(was->id).kind == after[is->id].spec->kind ? &before->spec(was->id) : nullptr;
    };
    std::erase_if(next.settings, [&](const Setting& setting) {
        if (!Address::parse(setting.address).isOfShader()) return false;
        return oldSpecOf(setting) == nullptr || !after.coerce(after.resolve(setting.address).value(), setting.value);
    });
    for (const Setting& setting : written) {
        if (!Address::parse(setting.address).isOfShader() || valueIn(next.settings, setting.address)) continue;
        // An input that the file sets does not follow a new default, even if it stands at the old one.
        const ParamSpec* old = oldSpecOf(setting);
        const bool wasAtDefault = old != nullptr && !valueIn(running.settings, setting.address);
        next.settings.push_back(wasAtDefault ? Setting{setting.address, defaultText(*old)} : setting);
    }
    return next;
}

}  // namespace pvj
