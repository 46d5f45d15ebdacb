#pragma once

#include <nlohmann/json.hpp>

#include "formats/state/state_json.hpp"

namespace pvj {

/// Says which words stand for an enum's values in files. Version 2 has each word's place in this list instead.
#define FILE_WORDS(Type, ...)                                                       \
    inline std::vector<std::pair<Type, std::string_view>> fileWords(Type /*any*/) { \
        using enum Type;                                                            \
        return {__VA_ARGS__};                                                       \
    }
/// Starts a function that calls `field(name, of.member)` for each field that files hold.
// NOLINTNEXTLINE(bugprone-macro-parentheses): the argument is a type
#define FILE_FIELDS(Type) void fileFields(const auto& field, Type& of)

struct FieldWriter {
    nlohmann::json& node;
    const FieldWriter& operator()(const char* name, const auto& value) const {
        node[name] = value;
        return *this;
    }
    void ifMissing(const char* /*name*/, const auto& /*value*/, const auto& /*make*/) const {}
};

struct FieldReader {
    const nlohmann::json& node;
    template <typename Field>
    const FieldReader& operator()(const char* name, Field& value) const {
        if (const auto found = node.find(name); found != node.end()) value = found->get<Field>();
        return *this;
    }
    /// For a field whose value in older files is not its default.
    void ifMissing(const char* name, auto& value, const auto& make) const {
        if (!node.contains(name)) value = make();
    }
};

template <typename Type>
concept HasFileFields = requires(FieldReader reader, Type value) {
    fileFields(reader, value);
};
template <typename Type>
concept HasFileWords = std::is_enum_v<Type> && requires(Type value) {
    fileWords(value);
};

/// One line of a file, with its version.
std::string toJsonLine(nlohmann::json content);
/// The content of such a line, which must be of that version. Throws Failure.
nlohmann::json fromJsonLine(std::string_view text, int version);

/// Calls `read` with the content of a line. Whatever is wrong with the line, it throws Failure.
auto readJsonLine(std::string_view text, int version, const auto& read) try {
    return read(fromJsonLine(text, version));
} catch (const nlohmann::json::exception& error) {
    throw Failure(error.what());
} catch (const std::bad_variant_access&) {
    throw Failure("a value is of the wrong kind");
}

}  // namespace pvj

namespace nlohmann {

// How the general types of a state are spelt in JSON. The structs that name their fields are in state_fields.hpp.

// NOLINTBEGIN(readability-identifier-naming): to_json and from_json are the library's names

template <pvj::HasFileFields Content>
struct adl_serializer<Content> {
    static void to_json(json& node, const Content& value) {
        node = json::object();
        // One list of fields serves reading and writing, and the writer changes nothing.
        fileFields(pvj::FieldWriter{node}, const_cast<Content&>(value));
    }
    static void from_json(const json& node, Content& value) {
        if (!node.is_object()) throw pvj::Failure("a value is of the wrong kind");
        fileFields(pvj::FieldReader{node}, value);
    }
};

template <pvj::HasFileWords Content>
struct adl_serializer<Content> {
    static void to_json(json& node, Content value) {
        for (const auto& [known, word] : fileWords(value)) {
            if (known == value) node = word;
        }
    }
    static void from_json(const json& node, Content& value) {
        const auto words = fileWords(Content{});
        for (std::size_t place = 0; place < words.size(); ++place) {
            if (node != words[place].second && node != place) continue;
            value = words[place].first;
            return;
        }
        throw pvj::Failure("there is no choice " + node.dump());
    }
};

template <typename Content>
struct adl_serializer<std::optional<Content>> {
    static void to_json(json& node, const std::optional<Content>& value) {
        if (value) node = *value;
    }
    static void from_json(const json& node, std::optional<Content>& value) {
        value.reset();
        if (node.is_null()) return;
        Content content{};
        node.get_to(content);
        value = std::move(content);
    }
};

template <typename Content>
struct adl_serializer<pvj::Shared<Content>> {
    static void to_json(json& node, const pvj::Shared<Content>& value) { node = *value; }
    static void from_json(const json& node, pvj::Shared<Content>& value) { value = node.get<Content>(); }
};

/// A number, a text, or a colour as four numbers.
template <>
struct adl_serializer<pvj::Value> {
    static void to_json(json& node, const pvj::Value& value) {
        if (const auto* number = std::get_if<double>(&value)) node = *number;
        if (const auto* text = std::get_if<std::string>(&value)) node = *text;
        if (const auto* color = std::get_if<pvj::Color>(&value)) node = {color->r, color->g, color->b, color->a};
    }
    static void from_json(const json& node, pvj::Value& value) {
        if (node.is_string()) {
            value = node.get<std::string>();
        } else if (node.is_array()) {
            value = pvj::Color{node.at(0), node.at(1), node.at(2), node.at(3)};
        } else {
            value = node.get<double>();
        }
    }
};

template <>
struct adl_serializer<pvj::OscArgument> {
    static void to_json(json& node, const pvj::OscArgument& argument) {
        std::visit([&node](const auto& one) { node = one; }, argument);
    }
    static void from_json(const json& node, pvj::OscArgument& argument) {
        argument = node.is_string() ? pvj::OscArgument(node.get<std::string>()) : pvj::OscArgument(node.get<double>());
    }
};

// Scenes hold many settings and playlists many sources, so these two are lists and not objects.

template <>
struct adl_serializer<pvj::Setting> {
    static void to_json(json& node, const pvj::Setting& setting) {
        node = json::array({setting.address, setting.value});
    }
    static void from_json(const json& node, pvj::Setting& setting) {
        setting = {.address = node.at(0), .value = node.at(1).get<pvj::Value>()};
    }
};

template <>
struct adl_serializer<pvj::SourceSpec> {
    static void to_json(json& node, const pvj::SourceSpec& source) {
        node = json::array({source.kind, source.name});
        if (source == pvj::SourceSpec{.kind = source.kind, .name = source.name}) return;
        node.insert(node.end(), {source.font, source.isMask, source.isForShader, source.lettering, source.lineEms});
    }
    static void from_json(const json& node, pvj::SourceSpec& source) {
        const auto kind = node.at(0).get<std::size_t>();
        if (kind > static_cast<std::size_t>(pvj::SourceKind::Node)) throw pvj::Failure("a source is of no known kind");
        source = {.kind = kind == 1 ? pvj::SourceKind::File : static_cast<pvj::SourceKind>(kind), .name = node.at(1)};
        if (node.size() > 2) source.font = node.at(2);
        if (node.size() > 3) source.isMask = node.at(3);
        if (node.size() > 4) source.isForShader = node.at(4);
        if (node.size() <= 5) return;
        source.lettering = std::clamp(node.at(5).get<pvj::Lettering>(), pvj::Lettering::Plain, pvj::Lettering::Block);
        source.lineEms = std::clamp(node.at(6).get<int>(), 0, 1000);
    }
};

// The rows of a table are written by name, so that a later release can add some.

template <>
struct adl_serializer<pvj::LayerValues> {
    static void to_json(json& node, const pvj::LayerValues& values) {
        node = json::object();
        const std::vector<pvj::ParamSpec>& specs = pvj::ParamTable::layer().specs();
        for (std::size_t row = 0; row < specs.size(); ++row) {
            if (specs[row].kind == pvj::Kind::Text) continue;
            if (values.row(row) != specs[row].defaultValue) node[specs[row].name] = values.row(row);
        }
    }
    static void from_json(const json& node, pvj::LayerValues& values) {
        const std::vector<pvj::ParamSpec>& specs = pvj::ParamTable::layer().specs();
        for (std::size_t row = 0; row < specs.size(); ++row)
            values.setRow(row, node.value(specs[row].name, specs[row].defaultValue));
    }
};

template <>
struct adl_serializer<pvj::Modulator::Values> {
    static void to_json(json& node, const pvj::Modulator::Values& values) {
        for (std::size_t row = 0; row < values.numbers.size(); ++row)
            node[std::string(pvj::kModulatorTable[row].name)] = values.numbers[row];
    }
    static void from_json(const json& node, pvj::Modulator::Values& values) {
        for (std::size_t row = 0; row < values.numbers.size(); ++row) {
            const pvj::TableRow& spec = pvj::kModulatorTable[row];
            values.numbers[row] = spec.limits.clamp(node.value(std::string(spec.name), spec.defaultNumber));
        }
    }
};

/// As the text of a venue file, so that its keys are spelt in one place.
template <>
struct adl_serializer<pvj::Venue> {
    static void to_json(json& node, const pvj::Venue& venue) { node = pvj::venueText(venue); }
    static void from_json(const json& node, pvj::Venue& venue) {
        pvj::Diagnostics ignored;
        pvj::Reader reader("", ignored);
        if (const auto root = reader.parse(node.get<std::string>())) pvj::readVenue(reader, *root, venue);
    }
};

// NOLINTEND(readability-identifier-naming)

}  // namespace nlohmann
