#include "isf/isf_header.hpp"

#include <fmt/core.h>

#include "base/named.hpp"
#include "base/text.hpp"
#include "isf/buffer_sizes.hpp"
#include "isf/isf_inputs.hpp"
#include "picture/source_spec.hpp"

namespace pvj {
namespace {

/// The entries of a list, unless there are more than `most`.
std::vector<HeaderNode> limitedItems(const HeaderNode& list, std::size_t most, std::string_view what) {
    if (list.isThere() && !list.isList()) list.error(fmt::format("the {} must be a list in square brackets", what));
    std::vector<HeaderNode> items = list.items();
    if (items.size() <= most) return items;
    items[most].error(fmt::format("there are more than the limit of {} {}", most, what));
    return {};
}

void readInputs(const HeaderNode& list, ShaderFile& shader) {
    for (const HeaderNode& node : limitedItems(list, kMaxShaderInputs, "inputs")) {
        std::optional<ShaderInput> input = node.isThere() ? readIsfInput(node) : std::nullopt;
        if (!input) continue;
        if (indexNamed(shader.inputs, input->name)) {
            node.warn(fmt::format("there is already an input '{}', so this one is left out", input->name));
        } else {
            shader.inputs.push_back(std::move(*input));
        }
    }
}

void addImport(const HeaderNode& name, const HeaderNode& entry, ShaderFile& shader) {
    const HeaderNode path = entry.isMap() ? entry["PATH"] : entry;
    if (path.isList() || entry["TYPE"].text() == "cube")
        return entry.error(fmt::format("'{}' is a cube map, and those are not supported", name.text()));
    if (path.text().empty()) return entry.error(fmt::format("the imported picture '{}' needs a PATH", name.text()));
    const Path file = (shader.path().parent_path() / path.text()).lexically_normal();
    if (SourceSpec::fromPath(file).isLive())
        return path.error(fmt::format("the imported picture '{}' must be a file, and not a camera", name.text()));
    if (!expectUniformName(name, name.text()) || indexNamed(shader.imports, name.text())) return;
    // A picture that is imported under the name of an input is that input.
    std::erase_if(shader.inputs, [&name](const ShaderInput& input) { return input.name == name.text(); });
    shader.imports.push_back({.name = name.text(), .file = file, .position = path.position()});
}

void readImports(const HeaderNode& imported, ShaderFile& shader) {
    for (const auto& [name, entry] : imported.keysAndValues()) addImport(name, entry, shader);
    for (const HeaderNode& entry : imported.items()) addImport(entry["NAME"], entry, shader);
}

void readSide(const HeaderNode& node, const ShaderFile& shader, std::string& formula) {
    if (!node.isThere()) return;
    formula = node.text();
    const std::string problem = formulaProblem(formula, shader);
    if (!problem.empty()) node.error(problem);
}

/// Several passes may name one buffer, and each adds what it says of it.
std::optional<std::size_t> readBuffer(const HeaderNode& name, const HeaderNode& details, ShaderFile& shader) {
    if (!expectUniformName(name, name.text())) return std::nullopt;
    const std::size_t index = indexNamed(shader.buffers, name.text()).value_or(shader.buffers.size());
    if (index == shader.buffers.size()) shader.buffers.push_back({.name = name.text()});
    ShaderBuffer& buffer = shader.buffers[index];
    buffer.isPersistent = buffer.isPersistent || details["PERSISTENT"].isOn();
    buffer.isFloat = buffer.isFloat || details["FLOAT"].isOn();
    readSide(details["WIDTH"], shader, buffer.width);
    readSide(details["HEIGHT"], shader, buffer.height);
    if (!buffer.isPersistent && details["persistent"].isOn())
        details["persistent"].warn("this has no effect in small letters; write PERSISTENT to keep the buffer");
    return index;
}

/// Version 1 lists them apart from the passes: as names, or as names with sizes.
void readPersistentBuffers(const HeaderNode& node, ShaderFile& shader) {
    std::vector<std::pair<HeaderNode, HeaderNode>> entries = node.keysAndValues();
    for (const HeaderNode& name : node.items()) entries.emplace_back(name, name);
    if (entries.size() > kMaxShaderPictures)
        return node.error(fmt::format("there are more than the limit of {} buffers", kMaxShaderPictures));
    for (const auto& [name, details] : entries) {
        if (const auto index = readBuffer(name, details, shader)) shader.buffers[*index].isPersistent = true;
    }
}

void readPasses(const HeaderNode& list, ShaderFile& shader) {
    const std::vector<HeaderNode> passes = limitedItems(list, kMaxShaderPasses, "passes");
    if (!passes.empty()) shader.passes.clear();
    for (const HeaderNode& pass : passes) {
        const bool hasTarget = !pass["TARGET"].text().empty();
        shader.passes.push_back(hasTarget ? readBuffer(pass["TARGET"], pass, shader) : std::nullopt);
    }
}

void findKind(ShaderFile& shader) {
    const auto has = [&shader](const std::string& name, InputType type) {
        const std::optional<std::size_t> index = indexNamed(shader.inputs, name);
        return index && shader.inputs[*index].type == type;
    };
    if (has("startImage", InputType::Image) && has("endImage", InputType::Image) && has("progress", InputType::Float)) {
        shader.kind = ShaderKind::Transition;
        shader.pictureInput = "startImage";
        shader.nextPictureInput = "endImage";
        shader.progressInput = "progress";
    } else if (has("inputImage", InputType::Image)) {
        shader.kind = ShaderKind::Effect;
        shader.pictureInput = "inputImage";
    } else {
        // A generator that is used as an effect gets the picture in its first image input.
        const auto image = std::ranges::find(shader.inputs, InputType::Image, &ShaderInput::type);
        if (image != shader.inputs.end()) shader.pictureInput = image->name;
    }
}

}  // namespace

bool looksLikeIsfHeader(const glsl::Comment& comment) {
    const std::string_view text = trim(comment.text);
    if (!comment.isBlock || !text.starts_with('{')) return false;
    // A block of code that is commented out starts with a brace too.
    const std::string_view inside = trim(text.substr(1));
    return inside.starts_with('"') || inside.starts_with('}') || text.find("INPUTS") != std::string_view::npos;
}

void readIsfHeader(std::string_view json, Position start, ShaderFile& shader, Diagnostics& diagnostics) {
    if (json.size() > kMaxShaderHeaderBytes)
        throw Failure(fmt::format("the header is larger than the limit of {} KiB", kMaxShaderHeaderBytes >> 10U));
    const HeaderNode::Origin origin{.file = shader.path().string(), .start = start, .diagnostics = diagnostics};
    const HeaderNode root = HeaderNode::parse(json, origin);
    shader.description = printable(trim(root["DESCRIPTION"].text()));
    shader.isSolid = root["PORTALVJ_SOLID"].isOn();
    readInputs(root["INPUTS"], shader);
    readImports(root["IMPORTED"], shader);
    readPersistentBuffers(root["PERSISTENT_BUFFERS"], shader);
    readPasses(root["PASSES"], shader);
    findKind(shader);
}

}  // namespace pvj
