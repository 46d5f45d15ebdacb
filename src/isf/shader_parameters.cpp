#include "isf/shader_parameters.hpp"

#include <fmt/core.h>

namespace pvj {
namespace {

constexpr Range kAnyInputValue{-1e9, 1e9};

/// For a number whose file gives no range: one that has its default well inside.
Range guessKnob(const ShaderInput& input, std::size_t axis) {
    const double start = input.start[axis];
    if (input.isInPixels) return {std::min(start, 0.0), std::max(start, axis == 0 ? 1920.0 : 1080.0)};
    const bool isWhole = input.type == InputType::Int || input.type == InputType::IntPoint;
    const double usual = isWhole ? 10 : 1;
    const double reach = std::abs(start) <= usual ? usual : 2 * std::abs(start);
    return {start < 0 ? -reach : 0, reach};
}

ParamSpec numberOf(const ShaderInput& input, std::size_t axis, ParamSpec spec) {
    const bool isWhole = input.type == InputType::Int || input.type == InputType::IntPoint;
    const double start = input.start[axis];
    spec.kind = isWhole ? Kind::Integer : Kind::Number;
    spec.defaultValue = start;
    spec.knob = input.ranges[axis].value_or(guessKnob(input, axis));
    spec.limits = input.ranges[axis].value_or(kAnyInputValue);
    spec.limits = {std::min(spec.limits.low, start), std::max(spec.limits.high, start)};
    return spec;
}

ParamSpec menuOf(const ShaderInput& input, ParamSpec spec) {
    spec.kind = Kind::Choice;
    spec.choices = input.menuLabels;
    spec.choiceNumbers = input.menuValues;
    spec.defaultValue =
        static_cast<double>(std::ranges::find(input.menuValues, input.start[0]) - input.menuValues.begin());
    spec.knob = spec.limits = {0, static_cast<double>(spec.choices.size() - 1)};
    return spec;
}

void addParameters(const ShaderInput& input, ParamSpec spec, std::vector<ParamSpec>& specs) {
    if (input.isPoint()) {
        for (std::size_t axis = 0; axis < kPointParts.size(); ++axis) {
            ParamSpec& part = specs.emplace_back(numberOf(input, axis, spec));
            part.name += kPointParts[axis];
            part.label += axis == 0 ? " x" : " y";
            if (axis == 0) part.traits |= static_cast<unsigned>(Trait::StartsPoint);
        }
        return;
    }
    if (input.type == InputType::Color || input.type == InputType::Rgb) {
        spec.kind = Kind::Color;
        spec.defaultValue = Color{input.start[0], input.start[1], input.start[2], input.start[3]};
    } else if (input.type == InputType::Bool) {
        spec.kind = Kind::Switch;
        spec.defaultValue = input.start[0] != 0 ? 1.0 : 0.0;
    } else if (input.type == InputType::Event) {
        spec.kind = Kind::Trigger;
        spec.role = Role::Action;
    } else {
        spec = input.menuLabels.empty() ? numberOf(input, 0, spec) : menuOf(input, spec);
    }
    specs.push_back(std::move(spec));
}

template <typename Wanted>
const Wanted* findValue(const ShaderValues& values, const std::string& name) {
    const auto found = values.find(name);
    return found == values.end() ? nullptr : std::get_if<Wanted>(&found->second);
}

}  // namespace

bool isFilledByShow(const ShaderFile& shader, ShaderKind role, const ShaderInput& input) {
    if (role == ShaderKind::Generator) return false;
    if (input.name == shader.pictureInput) return true;
    return role == ShaderKind::Transition &&
           (input.name == shader.nextPictureInput || input.name == shader.progressInput);
}

std::vector<ParamSpec> parametersOf(const ShaderFile& shader, ShaderKind role) {
    std::vector<ParamSpec> specs;
    for (const ShaderInput& input : shader.inputs) {
        if (input.isSampler() || isFilledByShow(shader, role, input)) continue;
        const std::string label = input.label.empty() ? input.name : input.label;
        addParameters(input,
                      {.name = input.name,
                       .traits = static_cast<unsigned>(Trait::OfShader),
                       .label = label,
                       .help = fmt::format("{}, an input of {}", label, shader.path().stem().string())},
                      specs);
    }
    return specs;
}

std::array<double, 4> numbersOf(const ShaderInput& input, const ShaderValues& values) {
    std::array<double, 4> numbers = input.start;
    if (input.type == InputType::Color || input.type == InputType::Rgb) {
        if (const auto* color = findValue<Color>(values, input.name))
            numbers = {color->r, color->g, color->b, color->a};
    } else if (input.isPoint()) {
        for (std::size_t axis = 0; axis < kPointParts.size(); ++axis) {
            if (const auto* number = findValue<double>(values, input.name + kPointParts[axis])) numbers[axis] = *number;
        }
    } else if (const auto* number = findValue<double>(values, input.name)) {
        numbers[0] = *number;
    }
    return numbers;
}

}  // namespace pvj
