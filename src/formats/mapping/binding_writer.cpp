#include "formats/mapping/binding_writer.hpp"

#include <fmt/core.h>

#include "base/text.hpp"
#include "formats/set/addresses.hpp"

namespace pvj {
namespace {

using Node = yaml::Node;

std::string numberText(double number) {
    return fmt::format("{}", number);
}

Node rangeNode(Range range) {
    Node node = Node::list(true);
    node.items = {Node::plain(numberText(range.low)), Node::plain(numberText(range.high))};
    return node;
}

template <typename Enum>
void addChoice(Node& node, const std::string& key, std::string_view names, Enum choice) {
    if (choice != Enum{}) node.add(key, nameOf(choice, names));
}

Node lightNode(const Light& light) {
    Node node = Node::map(true);
    node.add(light.isNote ? "note" : "cc", numberText(light.number));
    node.add("channel", numberText(light.channel));
    if (light.on != Light{}.on) node.add("on", numberText(light.on));
    if (light.off != 0) node.add("off", numberText(light.off));
    if (light.empty != 0) node.add("empty", numberText(light.empty));
    if (light.range) node.add("range", rangeNode(*light.range));
    if (!light.from.empty()) node.add("from", light.from);
    return node;
}

}  // namespace

Node sourceNode(const ControlSource& source) {
    Node node = Node::map(true);
    const std::string number = source.kind == ControlKind::PitchBend ? "true" : numberText(source.number);
    node.add(std::string(kControlKeys[static_cast<std::size_t>(source.kind)]),
             source.isMidi() || source.isDmx() ? number : source.name);
    if (source.channel != 0) node.add("channel", numberText(source.channel));
    if (!source.device.part.empty()) node.add("device", source.device.part);
    Node match = Node::list(true);
    for (const OscArgument& argument : source.match) {
        const auto* text = std::get_if<std::string>(&argument);
        match.items.push_back(
            {Node::Type::Scalar, text != nullptr ? *text : numberText(std::get<double>(argument)), text != nullptr});
    }
    if (!match.items.empty()) node.add("match", match);
    return node;
}

Node bindingNode(const Binding& binding) {
    Node node = sourceNode(binding.source);
    if (binding.argument) node.add("arg", std::to_string(*binding.argument + 1));
    if (binding.from != Range{}) node.add("from", rangeNode(binding.from));
    Node when = Node::map(true);
    if (binding.whenShift) when.add("shift", *binding.whenShift ? "true" : "false");
    if (binding.whenBank) when.add("bank", numberText(*binding.whenBank));
    if (!when.items.empty()) node.add("when", when);
    node.add("to", binding.to);
    if (binding.value) node.add("value", valueNode(binding.to, *binding.value));
    if (binding.range) node.add("range", rangeNode(*binding.range));
    if (binding.curve) node.add("curve", numberText(*binding.curve));
    if (binding.smooth) node.add("smooth", toText(*binding.smooth));
    addChoice(node, "mode", kModeNames, binding.mode);
    addChoice(node, "takeover", kTakeoverNames, binding.takeover);
    addChoice(node, "encoder", kEncoderNames, binding.encoder);
    if (binding.step) node.add("step", numberText(*binding.step));
    if (binding.accelerate) node.add("accelerate", *binding.accelerate ? "true" : "false");
    if (binding.light) node.add("feedback", lightNode(*binding.light));
    return node;
}

std::string learnedMappingText(const Mapping& mapping) {
    Node bindings = Node::list();
    for (const Binding& binding : mapping.bindings) bindings.items.push_back(bindingNode(binding));
    Node root = Node::map();
    root.add("version", "1");
    root.add("bindings", bindings);
    return "# Learned controls. portalvj rewrites this file: edits are kept, comments are not.\n" + yaml::write(root) +
           "\n";
}

}  // namespace pvj
