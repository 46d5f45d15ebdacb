#include "formats/set/shader_uses.hpp"

#include <fmt/core.h>

#include <set>

#include "base/named.hpp"
#include "base/text.hpp"
#include "formats/set/addresses.hpp"
#include "isf/shader_catalog.hpp"
#include "isf/shader_parameters.hpp"

namespace pvj {
namespace {

using Node = yaml::Node;

std::vector<std::string> settableInputs(const ShaderFile& shader, ShaderKind role) {
    std::vector<std::string> names;
    for (const ShaderInput& input : shader.inputs) {
        if (!isFilledByShow(shader, role, input) && !input.isSound() && input.type != InputType::Event)
            names.push_back(input.name);
    }
    return names;
}

/// "center" for "center/x", which names one half of a point.
std::string withoutPointPart(const std::string& key) {
    return key.substr(0, key.find('/'));
}

}  // namespace

std::optional<Path> generatorNamed(const std::string& written, const FoundMedia& found) {
    if (!found.files.empty() || found.isFolder) return std::nullopt;
    std::optional<Path> file = shaderNamed(written);
    Diagnostics ignored;
    const std::optional<ShaderFile> shader = file ? loadShader(*file, ignored) : std::nullopt;
    return !shader || shader->kind == ShaderKind::Generator ? file : std::nullopt;
}

std::optional<std::string> ShaderUseReader::findFile(const Node* node, ShaderKind role) {
    const std::optional<std::string> written = reader_.text(node);
    if (!written) return std::nullopt;
    const Path path = reader_.path(*written);
    const FoundMedia found = options_.lookUp(path, Subfolders::No);
    if (found.files.size() == 1 && !found.isFolder) return found.files.front();
    if (const std::optional<Path> named = shaderNamed(*written)) return named->string();
    if (written->find_first_of("/\\.") != std::string::npos) return path.string();

    std::vector<std::string> names = namesOf(shaderCatalog());
    if (role == ShaderKind::Transition) names.emplace_back(kDissolve);
    std::string hint = suggestion(*written, names);
    if (hint.empty()) hint = "; `portalvj list shaders` shows them all";
    reader_.error(*node, fmt::format("there is no shader called '{}'{}", *written, hint));
    return std::nullopt;
}

void ShaderUseReader::readImage(const std::string& input, const Node& value, ShaderUse& use) {
    const std::optional<std::string> written = reader_.text(&value);
    if (!written) return;
    const Path path = reader_.picturePath(*written);
    const FoundMedia found = options_.lookUp(path, Subfolders::No);
    if (found.files.size() > 1 || found.isFolder || SourceSpec::fromPath(path).isShader())
        reader_.error(value, fmt::format("{}: an image input takes one picture or clip", input));
    if (found.isKnown && found.files.empty())
        reader_.warn(value, fmt::format("no picture found at '{}'; a plain one stands in", *written));
    use.images[input] = found.files.empty() ? path.string() : found.files.front();
}

void ShaderUseReader::readInput(const Node& key, const Node& value, const ShaderInput& input, const ShaderPlace& place,
                                ShaderUse& use) {
    if (input.type == InputType::Image) return readImage(input.name, value, use);
    const auto readOne = [&](const std::string& name, const Node& node) {
        const ParamSpec& spec = use.inputs[indexNamed(use.inputs, name).value()];
        if (const std::optional<Value> read = readValueFor(reader_, &node, spec, nullptr))
            settings_.push_back({place.addressOfInput(name), *read});
    };
    const std::string part = foldCase(key.text.substr(withoutPointPart(key.text).size()));
    if (input.isPoint() && std::ranges::count(kPointParts, part) > 0) return readOne(input.name + part, value);
    if (!part.empty()) return reader_.error(key, fmt::format("the input '{}' has no part '{}'", input.name, part));
    if (!input.isPoint()) return readOne(input.name, value);
    if (!isPointNode(value)) return reader_.error(value, fmt::format("{}: write a point as [x, y]", input.name));
    for (std::size_t axis = 0; axis < kPointParts.size(); ++axis)
        readOne(input.name + kPointParts[axis], value.items[axis]);
}

// Nothing says what kind the input is. Its value is kept as text, which is read once the header can be.
void ShaderUseReader::keepUndeclared(const Node& key, const Node& value, const ShaderPlace& place, ShaderUse& use) {
    const auto keep = [&](const std::string& name, const std::optional<std::string>& text) {
        if (!text) return;
        use.undeclaredValues[name] = *text;
        settings_.push_back({place.addressOfInput(name), *text});
    };
    if (isPointNode(value)) {
        for (std::size_t axis = 0; axis < kPointParts.size(); ++axis)
            keep(key.text + kPointParts[axis], reader_.text(&value.items[axis]));
    } else if (value.type == Node::Type::List) {
        const ParamSpec color{.name = key.text, .kind = Kind::Color};
        if (const auto read = readValueFor(reader_, &value, color, nullptr)) keep(key.text, toText(color, *read));
    } else if (isMediaFile(value.text)) {
        readImage(key.text, value, use);
    } else {
        keep(key.text, reader_.text(&value));
    }
}

void ShaderUseReader::readHeaderAndInputs(const Node& at, const Node* inputs, const ShaderPlace& place,
                                          ShaderUse& use) {
    // The shipped rack is on the program's own disk, so it is read even where the pictures' disks are not.
    const bool isOfShippedRack = place.isInRack() && isShippedShader(use.file);
    const FoundMedia found = isOfShippedRack ? findMedia(use.file) : options_.lookUp(use.file, Subfolders::No);
    if (found.isKnown && found.files.empty() && place.role != ShaderKind::Generator)
        reader_.warn(at, fmt::format("no shader found at '{}'; it is bypassed", at.text));
    Diagnostics problems;
    const std::optional<ShaderFile> shader = found.files.empty() ? std::nullopt : loadShader(use.file, problems);
    if (!shader) reader_.diagnostics().addAsWarnings(problems);
    use.isDeclared = shader.has_value();
    if (shader) use.inputs = parametersOf(*shader, place.role);
    if (shader && place.role == ShaderKind::Transition && shader->kind != place.role)
        reader_.error(at, fmt::format("'{}' is no transition: it lacks two pictures and a progress", at.text));
    if (!reader_.expectNamed(inputs, "`inputs`")) return;

    const std::vector<std::string> settable = shader ? settableInputs(*shader, place.role) : std::vector<std::string>{};
    for (std::size_t index = 0; index < inputs->keys.size(); ++index) {
        const Node& key = inputs->keys[index];
        const ShaderInput* input = shader ? shader->findInput(withoutPointPart(key.text)) : nullptr;
        if (!shader) {
            keepUndeclared(key, inputs->items[index], place, use);
        } else if (input == nullptr) {
            reader_.error(key, fmt::format("{} has no input '{}'{}", Path(use.file).filename().string(), key.text,
                                           suggestion(key.text, settable)));
        } else if (std::ranges::count(settable, input->name) == 0) {
            reader_.error(key, fmt::format("a file cannot set '{}': it is {}", input->name,
                                           input->type == InputType::Event ? "a trigger" : "filled in by the show"));
        } else {
            readInput(key, inputs->items[index], *input, place, use);
        }
    }
}

std::optional<ShaderUse> ShaderUseReader::readEffect(const Node& node, const std::vector<ShaderUse>& before,
                                                     const std::function<ShaderPlace(const std::string&)>& placeOf) {
    const bool isInRack = placeOf("any").isInRack();
    std::vector<const ParamSpec*> controls{&mixSpec()};
    if (isInRack) controls.push_back(&ParamTable::rack().specs()[RackKey("hold_mix").index]);
    std::vector<std::string> keys{"name", "shader", "inputs"};
    for (const ParamSpec* control : controls) keys.push_back(control->name);

    // A name alone is short for {shader: NAME}.
    const bool isShort = node.type == Node::Type::Scalar;
    if (!isShort && !reader_.expectMap(&node, "an effect", keys)) return std::nullopt;
    const Node* shader = isShort ? &node : node.find("shader");
    if (shader == nullptr) reader_.error(node, "an effect needs `shader`: a name from `list shaders`, or a path");
    std::optional<std::string> file = findFile(shader, ShaderKind::Effect);
    if (!file) return std::nullopt;
    // In the rack, a name alone means the effect that the shipped rack has under it.
    if (isInRack && isShort && isShippedShader(*file)) file = rackShaderNamed(node.text).value_or(*file);

    ShaderUse effect{.name = reader_.name(node.find("name")).value_or(freshName(before, Path(*file).stem())),
                     .file = *file};
    if (indexNamedInAnyCase(before, effect.name)) {
        reader_.error(
            node, fmt::format("another effect in this chain is already called '{}'; letter case makes no difference",
                              effect.name));
    }
    const ShaderPlace place = placeOf(effect.name);
    for (const ParamSpec* control : controls) {
        if (const std::optional<Value> value = reader_.value(node.find(control->name), *control, {}))
            settings_.push_back({place.prefix + control->name, *value});
    }
    readHeaderAndInputs(*shader, node.find("inputs"), place, effect);
    return effect;
}

std::vector<ShaderUse> ShaderUseReader::readEffects(const Node* owner, const std::string& layer, std::size_t limit) {
    std::vector<ShaderUse> effects;
    if (owner == nullptr) return effects;
    const auto placeOf = [&layer](const std::string& name) { return ShaderPlace::ofEffect(layer, name); };
    for (const Node& node : Reader::items(reader_.limited(*owner, "effects", limit))) {
        if (std::optional<ShaderUse> effect = readEffect(node, effects, placeOf)) effects.push_back(std::move(*effect));
    }
    return effects;
}

std::vector<ShaderUse> ShaderUseReader::readRack(const Node& root) {
    std::vector<ShaderUse> rack;
    if (root.find("rack") == nullptr) {
        rack = shippedRack();
        for (ShaderUse& effect : rack) readHeaderAndInputs(root, nullptr, ShaderPlace::ofRack(effect.name), effect);
    }
    for (const Node& node : Reader::items(reader_.limited(root, "rack", kMaxEffects))) {
        if (std::optional<ShaderUse> effect = readEffect(node, rack, ShaderPlace::ofRack))
            rack.push_back(std::move(*effect));
    }
    return rack;
}

ShaderUse ShaderUseReader::readTransition(const Node* node, const ShaderPlace& place) {
    if (node == nullptr) return {};
    const bool isLong = node->type == Node::Type::Map;
    if (isLong) reader_.expectMap(node, "a transition", {"shader", "inputs"});
    const Node* shader = isLong ? node->find("shader") : node;
    if (shader == nullptr) reader_.error(*node, "a transition needs `shader`: a name from `list shaders`, or a path");
    if (shader == nullptr || sameName(shader->text, kDissolve)) return {};
    ShaderUse use{.file = findFile(shader, ShaderKind::Transition).value_or("")};
    if (!use.file.empty()) readHeaderAndInputs(*shader, node->find("inputs"), place, use);
    return use;
}

std::optional<std::string> ShaderUseReader::readTransitionFile(const Node* node) {
    if (!reader_.text(node)) return std::nullopt;
    return readTransition(node, {.role = ShaderKind::Transition, .prefix = ""}).file;
}

ShaderUse ShaderUseReader::readGenerator(const Node& layerNode, const LayerDescription& layer) {
    ShaderUse use{.file = layer.image.value().name};
    const Node* image = layerNode.find("image");
    readHeaderAndInputs(image != nullptr ? *image : layerNode, layerNode.find("inputs"),
                        ShaderPlace::ofGenerator(layer.name), use);
    return use;
}

}  // namespace pvj
