#include "formats/set/layers.hpp"

#include <fmt/core.h>

#include "base/text.hpp"
#include "formats/set/shader_uses.hpp"
#include "formats/set/table_keys.hpp"

namespace pvj {
namespace {

void readMask(Reader& reader, const yaml::Node& node, const SetOptions& options, LayerDescription& layer,
              std::vector<Setting>& settings) {
    const yaml::Node* mask = node.find("mask");
    if (mask != nullptr && mask->type == yaml::Node::Type::Map) {
        if (node.find("mask_text") != nullptr)
            reader.error(*mask, "this says the same as `mask_text`; keep one of them");
        if (const std::optional<std::string> word = readTextMap(reader, *mask))
            settings.push_back({Address::ofLayer(layer.name, "mask_text").text(), *word});
    } else {
        layer.mask = readPictureFile(reader, node, "mask", "the window is a box", options);
    }

    const yaml::Node* shape = node.find("shape");
    if (mask != nullptr && shape == nullptr) reader.warn(*mask, "the mask shows only with `shape: mask`");
    if (shape != nullptr && sameName(shape->text, "mask") && mask == nullptr && node.find("mask_text") == nullptr &&
        node.find("mask_from") == nullptr)
        reader.warn(*shape, "the window is a box until the layer has a `mask`: a picture, or {text: WORD}");
}

/// A saved layer that shows a text or a playlist keeps under `behind` what it would show without that.
void readWhatIsBehind(Reader& reader, const yaml::Node& behind, const Schema& schema, const SetOptions& options,
                      LayerDescription& layer, std::vector<Setting>& settings) {
    if (!reader.expectMap(&behind, "`behind`", {"image", "playlist", "text"})) return;
    layer.image = behind.find("text") != nullptr
                      ? SourceSpec::ofText("")
                      : readPictureFile(reader, behind, "image", "the layer has no image of its own", options);
    const ParamSpec& spec = ParamTable::layer().specs()[LayerKey("playlist").index];
    if (const std::optional<Value> playlist = readValueFor(reader, behind.find("playlist"), spec, &schema))
        settings.push_back({Address::ofLayer(layer.name, "playlist").text(), *playlist});
}

}  // namespace

std::optional<std::string> readTextMap(Reader& reader, const yaml::Node& node) {
    reader.expectMap(&node, "a text", {"text"});
    if (node.keys.empty()) reader.error(node, "write {text: WORDS}");
    const std::optional<Value> words = reader.value(node.find("text"), {.name = "text", .kind = Kind::Text}, {});
    return words ? std::optional(std::get<std::string>(*words)) : std::nullopt;
}

void readLayer(Reader& reader, const yaml::Node& node, const Schema& schema, const SetOptions& options,
               SetWithValues& show, LooksOfParts& looks) {
    const yaml::Node* nameNode = node.find("name");
    LayerDescription layer;
    giveName(layer, reader.label(nameNode).value_or(fmt::format("layer{}", show.own.layers.size() + 1)));
    layer.image = readPictureFile(reader, node, "image", "the layer is skipped", options);
    const std::vector<std::string> otherKeys{"name", "image", "mask", "inputs", "effects", "look", "behind"};
    layer.identity = freshIdentity(layer.name);
    layer.place = show.own.layers.size();
    if (node.find("text") != nullptr) layer.image = SourceSpec::ofText("");
    if (const yaml::Node* behind = node.find("behind"))
        readWhatIsBehind(reader, *behind, schema, options, layer, show.settings);
    if (!readSettings(reader, &node, "a layer", keysOfLayer(layer.name), otherKeys, schema, show.settings)) return;
    ShaderUseReader shaders(reader, options, show.settings);
    if (layer.image && layer.image->isShader()) {
        layer.generator = shaders.readGenerator(node, layer);
    } else if (const yaml::Node* inputs = node.find("inputs")) {
        reader.error(*inputs, "`inputs` goes only with an `image` that is a shader, or inside an effect");
    }
    layer.effects = shaders.readEffects(&node, layer.name);
    looks.layers[layer.name] = reader.name(node.find("look")).value_or("");
    readMask(reader, node, options, layer, show.settings);

    if (indexNamedInAnyCase(show.own.layers, layer.name)) {
        reader.error(nameNode != nullptr ? *nameNode : node,
                     fmt::format("another layer is already called '{}'; letter case makes no difference", layer.name));
    }
    const auto isGiven = [&node](std::string_view key) { return node.find(key) != nullptr; };
    if (std::ranges::count_if(std::array{"image", "playlist", "text"}, isGiven) != 1)
        reader.error(node, "a layer needs either `image` or `playlist` or `text`");
    show.own.layers.push_back(std::move(layer));
}

std::optional<SourceSpec> readPictureFile(Reader& reader, const yaml::Node& layer, std::string_view key,
                                          std::string_view ifMissing, const SetOptions& options) {
    const yaml::Node* node = layer.find(key);
    const std::optional<std::string> written = reader.text(node);
    if (!written) return std::nullopt;
    const Path path = key == "image" ? reader.picturePath(*written) : reader.path(*written);
    const FoundMedia found = options.lookUp(path, Subfolders::No);
    if (const std::optional<Path> generator = key == "image" ? generatorNamed(*written, found) : std::nullopt)
        return SourceSpec::ofShader(*generator);
    if (found.files.size() > 1 || found.isFolder) {
        reader.error(*node, fmt::format("`{}` is one file{}", key,
                                        key == "image" ? "; put a folder or a glob in a playlist" : ""));
    }
    if (found.isKnown && found.files.empty())
        reader.warn(*node, fmt::format("no picture found at '{}'; {}", *written, ifMissing));
    return SourceSpec::fromPath(found.files.empty() ? path.string() : found.files[0]);
}

}  // namespace pvj
