#include "formats/mapping/mapping_file.hpp"

#include <fmt/core.h>

#include <charconv>

#include "base/text.hpp"
#include "formats/mapping/bindings.hpp"

namespace pvj {
namespace {

std::vector<std::uint8_t> readMidiBytes(Reader& reader, const yaml::Node& node) {
    constexpr std::size_t kLongestMessage = 1024;
    std::vector<std::uint8_t> bytes;
    bool valid = true;
    for (const std::string& word : split(reader.text(&node).value_or("F8"), ' ')) {
        if (word.empty()) continue;
        const char* end = word.data() + word.size();
        const auto result = std::from_chars(word.data(), end, bytes.emplace_back(), 16);
        valid = valid && result.ptr == end && result.ec == std::errc();
    }
    if (!valid || bytes.empty() || bytes[0] < 0x80 || bytes.size() > kLongestMessage) {
        reader.error(node, fmt::format(R"(this must be one MIDI message of up to {} hex bytes, as in "B0 7F 01")",
                                       kLongestMessage));
    }
    return bytes;
}

}  // namespace

std::vector<std::string> mappingKeys() {
    return {"version", "device", "not_device", "channel", "on_connect", "bindings"};
}

Mapping readMapping(Reader& reader, const yaml::Node& root, const Schema* schema) {
    reader.expectMap(&root, "a mapping", mappingKeys());
    Mapping mapping;
    mapping.name = reader.file().stem().string();
    mapping.device = {reader.text(root.find("device")).value_or(""), reader.text(root.find("not_device")).value_or("")};
    for (const yaml::Node& message : Reader::items(root.find("on_connect"))) {
        if (mapping.device.part.empty()) reader.error(message, "`on_connect` needs a `device` to send to");
        mapping.greeting.push_back(readMidiBytes(reader, message));
    }
    const int channel = reader.integer(root.find("channel"), {1, 16}).value_or(0);
    mapping.bindings = readBindings(reader, root.find("bindings"), schema, channel);
    return mapping;
}

Mapping loadMapping(const Path& file, const Schema* schema, Diagnostics& diagnostics) {
    Reader reader(file, diagnostics);
    const std::optional<yaml::Node> root = reader.load();
    return root ? readMapping(reader, *root, schema) : Mapping{};
}

std::vector<std::string> shippedMappingNames() {
    return yamlNamesIn(dataFolder() / "mappings");
}

std::optional<Path> shippedMapping(const std::string& reference) {
    if (reference.find_first_of("/.") != std::string::npos) return std::nullopt;
    const std::vector<std::string> names = shippedMappingNames();
    if (std::ranges::find(names, foldCase(reference)) != names.end())
        return dataFolder() / "mappings" / (foldCase(reference) + ".yaml");
    const std::string hint = suggestion(reference, names);
    throw Failure(fmt::format("no shipped mapping is called '{}'{}", reference,
                              hint.empty() ? "; there are " + join(names, ", ") : hint));
}

}  // namespace pvj
