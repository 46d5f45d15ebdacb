#include "isf/isf_inputs.hpp"

#include <fmt/core.h>

#include <map>

#include "base/text.hpp"
#include "isf/glsl_text.hpp"

namespace pvj {
namespace {

constexpr std::size_t kMaxMenuEntries = 256;
constexpr Range kFitsAnInt{-2e9, 2e9};

const std::map<std::string, InputType>& inputTypes() {
    static const std::map<std::string, InputType> kTypes{
        {"float", InputType::Float},      {"long", InputType::Int},    {"int", InputType::Int},
        {"bool", InputType::Bool},        {"event", InputType::Event}, {"point2D", InputType::Point},
        {"color", InputType::Color},      {"image", InputType::Image}, {"audio", InputType::Wave},
        {"audioFFT", InputType::Spectrum}};
    return kTypes;
}

std::optional<InputType> readInputType(const HeaderNode& node, const std::string& input) {
    std::vector<std::string> names;
    for (const auto& [name, type] : inputTypes()) {
        if (sameName(name, node.text())) return type;
        names.push_back(name);
    }
    if (!node.isThere()) {
        node.error(fmt::format("the input '{}' needs a TYPE: {}", input, join(names, ", ")));
    } else if (node.text() == "cube") {
        node.error(fmt::format("the input '{}' is a cube map, and those are not supported", input));
    } else {
        node.error(fmt::format("the TYPE '{}' of the input '{}' is not one of {}{}", node.text(), input,
                               join(names, ", "), suggestion(node.text(), names)));
    }
    return std::nullopt;
}

/// One number of a list, or the number itself.
std::optional<double> numberAt(const HeaderNode& node, std::size_t index) {
    if (!node.isList()) return node.number();
    const std::vector<HeaderNode> items = node.items();
    return index < items.size() ? items[index].number() : std::nullopt;
}

std::optional<Range> readRange(const HeaderNode& node, std::size_t index) {
    const std::optional<double> low = numberAt(node["MIN"], index);
    const std::optional<double> high = numberAt(node["MAX"], index);
    if (!low || !high) return std::nullopt;
    return Range{std::min(*low, *high), std::max(*low, *high)};
}

void readFloat(const HeaderNode& node, ShaderInput& input) {
    input.ranges[0] = readRange(node, 0);
    const Range range = input.ranges[0].value_or(Range{0, 1});
    const double written = node["DEFAULT"].number().value_or((range.low + range.high) / 2);
    input.start[0] = range.clamp(written);
    if (input.start[0] != written) {
        node["DEFAULT"].warn(fmt::format("the DEFAULT of '{}' is outside {} to {}, so it starts at {}", input.name,
                                         range.low, range.high, input.start[0]));
    }
}

void addMenuEntry(ShaderInput& input, std::string label, double value) {
    if (label.empty()) label = fmt::format("{}", value);
    const auto isTaken = [&label](const std::string& other) { return sameName(other, label); };
    if (std::ranges::any_of(input.menuLabels, isTaken)) label += fmt::format(" ({})", input.menuLabels.size() + 1);
    input.menuLabels.push_back(std::move(label));
    input.menuValues.push_back(value);
}

double wholeNumber(double number) {
    return std::trunc(kFitsAnInt.clamp(number)) + 0.0;
}

void readLong(const HeaderNode& node, ShaderInput& input) {
    input.start[0] = wholeNumber(node["DEFAULT"].number().value_or(0));
    const std::vector<HeaderNode> values = node["VALUES"].items();
    const std::vector<HeaderNode> labels = node["LABELS"].items();
    if (values.size() > kMaxMenuEntries)
        return node["VALUES"].error(fmt::format("a menu has at most {} VALUES", kMaxMenuEntries));
    for (std::size_t at = 0; at < values.size(); ++at) {
        addMenuEntry(input, at < labels.size() ? printable(trim(labels[at].text())) : "",
                     wholeNumber(values[at].number().value_or(0)));
    }
    if (!values.empty() && std::ranges::count(input.menuValues, input.start[0]) == 0)
        addMenuEntry(input, "", input.start[0]);
    if (const std::optional<Range> range = readRange(node, 0))
        input.ranges[0] = Range{wholeNumber(range->low), wholeNumber(range->high)};
}

void readDetails(const HeaderNode& node, ShaderInput& input) {
    switch (input.type) {
        case InputType::Float: readFloat(node, input); break;
        case InputType::Int: readLong(node, input); break;
        case InputType::Bool: input.start[0] = node["DEFAULT"].number().value_or(1) != 0 ? 1 : 0; break;
        case InputType::Point:
            for (std::size_t axis = 0; axis < 2; ++axis) {
                input.start[axis] = numberAt(node["DEFAULT"], axis).value_or(0);
                input.ranges[axis] = readRange(node, axis);
            }
            break;
        case InputType::Color:
            for (std::size_t channel = 0; channel < 4; ++channel)
                input.start[channel] = numberAt(node["DEFAULT"], channel).value_or(0);
            if (node["DEFAULT"].items().size() == 3) input.start[3] = 1;
            break;
        case InputType::Wave:
        case InputType::Spectrum:
            input.columns = static_cast<int>(Range{0, kMaxBufferSide}.clamp(node["MAX"].number().value_or(0)));
            break;
        default: break;
    }
}

}  // namespace

bool expectUniformName(const HeaderNode& node, const std::string& name) {
    constexpr std::size_t kLongestName = 64;
    if (glsl::isName(name) && name.size() <= kLongestName) return true;
    node.error(fmt::format("'{}' cannot be a name in GLSL: use up to {} letters, digits and _, and no digit first",
                           name.substr(0, kLongestName), kLongestName));
    return false;
}

std::optional<ShaderInput> readIsfInput(const HeaderNode& node) {
    if (!node["NAME"].isThere()) {
        node.error(R"(an input needs a NAME and a TYPE, as in {"NAME": "amount", "TYPE": "float"})");
        return std::nullopt;
    }
    ShaderInput input{.name = std::string(trim(node["NAME"].text())), .label = printable(trim(node["LABEL"].text()))};
    if (!expectUniformName(node["NAME"], input.name)) return std::nullopt;
    const std::optional<InputType> type = readInputType(node["TYPE"], input.name);
    if (!type) return std::nullopt;
    input.type = *type;
    readDetails(node, input);
    return input;
}

}  // namespace pvj
