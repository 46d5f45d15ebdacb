#include "export/touchosc_file.hpp"

#include <fmt/core.h>
#include <zlib.h>
#include <pugixml.hpp>

#include <array>
#include <map>
#include <sstream>
#include <variant>

#include "base/diagnostics.hpp"
#include "base/text.hpp"

namespace pvj::tosc {
namespace {

using Property = std::variant<bool, int, double, std::string, Color, Frame>;
/// By key, as the editor sorts them.
using Properties = std::map<std::string, Property>;

constexpr Color kWhite{1, 1, 1, 1};

void addText(pugi::xml_node parent, const char* name, const std::string& text) {
    parent.append_child(name).text() = printable(text).c_str();
}

void addNumber(pugi::xml_node parent, const char* name, double number) {
    addText(parent, name, fmt::format("{:g}", number));
}

void addFlag(pugi::xml_node parent, const char* name, bool flag) {
    addText(parent, name, flag ? "1" : "0");
}

void addProperty(pugi::xml_node parent, const std::string& key, const Property& property) {
    // The editor's letter for each alternative of Property.
    constexpr std::array kTypeLetters{"b", "i", "f", "s", "c", "r"};
    pugi::xml_node node = parent.append_child("property");
    node.append_attribute("type") = kTypeLetters.at(property.index());
    addText(node, "key", key);
    if (const auto* flag = std::get_if<bool>(&property)) addFlag(node, "value", *flag);
    if (const auto* whole = std::get_if<int>(&property)) addNumber(node, "value", *whole);
    if (const auto* number = std::get_if<double>(&property)) addNumber(node, "value", *number);
    if (const auto* text = std::get_if<std::string>(&property)) addText(node, "value", *text);
    if (const auto* color = std::get_if<Color>(&property)) {
        const pugi::xml_node value = node.append_child("value");
        addNumber(value, "r", color->r);
        addNumber(value, "g", color->g);
        addNumber(value, "b", color->b);
        addNumber(value, "a", color->a);
    }
    if (const auto* frame = std::get_if<Frame>(&property)) {
        const pugi::xml_node value = node.append_child("value");
        addNumber(value, "x", frame->x);
        addNumber(value, "y", frame->y);
        addNumber(value, "w", frame->width);
        addNumber(value, "h", frame->height);
    }
}

const char* typeName(Type type) {
    switch (type) {
        case Type::Pager: return "PAGER";
        case Type::Label: return "LABEL";
        case Type::Fader: return "FADER";
        case Type::Pad: return "XY";
        case Type::Radio: return "RADIO";
        case Type::Root:
        case Type::Page: return "GROUP";
        default: return "BUTTON";
    }
}

// clang-format off
Properties propertiesOfType(const Control& control) {
    switch (control.type) {
        case Type::Root:
            return {{"grabFocus", false}, {"interactive", false}, {"outline", false}};
        case Type::Page:
            return {{"grabFocus", false}, {"interactive", false}, {"outline", false}, {"tabLabel", control.name},
                    {"tabColorOn", Color{0.25, 0.3, 0.45}}, {"tabColorOff", Color{0.12, 0.12, 0.15}},
                    {"textColorOn", kWhite}, {"textColorOff", kWhite}};
        case Type::Pager:
            return {{"grabFocus", false}, {"tabLabels", true}, {"tabbar", true}, {"tabbarDoubleTap", false},
                    {"textSizeOff", 16}, {"textSizeOn", 16}, {"tabbarSize", kTabHeight}};
        case Type::Label:
            return {{"background", false}, {"interactive", false}, {"outline", false}, {"font", 0},
                    {"textAlignH", 2}, {"textAlignV", 2}, {"textClip", true}, {"textLength", 0}, {"textSize", 15},
                    {"textColor", kWhite}};
        case Type::Fader:
            return {{"bar", true}, {"barDisplay", 0}, {"cursor", true}, {"cursorDisplay", 0}, {"grid", false},
                    {"gridSteps", 13}, {"gridColor", Color{0, 0, 0, 0.25}}, {"response", 1}, {"responseFactor", 100},
                    {"orientation", control.frame.width > control.frame.height ? 1 : 0}};
        case Type::Pad:
            return {{"cursor", true}, {"cursorDisplay", 0}, {"gridX", true}, {"gridY", true}, {"gridStepsX", 10},
                    {"gridStepsY", 10}, {"gridColor", Color{0, 0, 0, 0.25}}, {"lines", true}, {"linesDisplay", 0},
                    {"lockX", false}, {"lockY", false}, {"response", 0}, {"responseFactor", 100}};
        case Type::Radio:
            return {{"orientation", 1}, {"radioType", 0}, {"steps", static_cast<int>(control.wires[0].range.high) + 1}};
        default:
            return {{"buttonType", control.type == Type::Toggle ? 2 : 0}, {"press", true}, {"release", true},
                    {"valuePosition", false}, {"interactive", control.type != Type::Lamp}};
    }
}

Properties propertiesOf(const Control& control) {
    Properties properties = propertiesOfType(control);
    // These do not replace what the type has set.
    properties.insert({{"name", control.name}, {"frame", control.frame}, {"color", control.color},
                       {"background", true}, {"cornerRadius", 3.0}, {"grabFocus", true}, {"interactive", true},
                       {"locked", false}, {"orientation", 0}, {"outline", true}, {"outlineStyle", 0},
                       {"pointerPriority", 0}, {"shape", 1}, {"visible", true}});
    return properties;
}
// clang-format on

void addValue(pugi::xml_node values, const std::string& key, const std::string& start) {
    const pugi::xml_node value = values.append_child("value");
    addText(value, "key", key);
    addFlag(value, "locked", false);
    addFlag(value, "lockedDefaultCurrent", key == "text");
    addText(value, "default", start);
    addNumber(value, "defaultPull", 0);
}

/// One part of a message's address or arguments.
void addPartial(pugi::xml_node parent, const char* type, const char* conversion, const std::string& value,
                Range range) {
    const pugi::xml_node partial = parent.append_child("partial");
    addText(partial, "type", type);
    addText(partial, "conversion", conversion);
    addText(partial, "value", value);
    addNumber(partial, "scaleMin", range.low);
    addNumber(partial, "scaleMax", range.high);
}

void addMessage(pugi::xml_node messages, Type type, const Wire& wire, const std::string& key) {
    pugi::xml_node message = messages.append_child("osc");
    addFlag(message, "enabled", true);
    addFlag(message, "send", type != Type::Lamp);
    addFlag(message, "receive", type != Type::Push);
    addFlag(message, "feedback", false);
    addFlag(message, "noDuplicates", false);
    addText(message, "connections", "1111111111");
    const pugi::xml_node trigger = message.append_child("triggers").append_child("trigger");
    addText(trigger, "var", key);
    addText(trigger, "condition", type == Type::Push ? "RISE" : "ANY");
    addPartial(message.append_child("path"), "CONSTANT", "STRING", wire.address, {});
    const bool sendsIndex = type == Type::Radio;
    addPartial(message.append_child("arguments"), "VALUE", sendsIndex ? "INTEGER" : "FLOAT", key,
               sendsIndex ? Range{} : wire.range);
}

void addControl(pugi::xml_node parent, const Control& control, int& lastId) {
    pugi::xml_node node = parent.append_child("node");
    node.append_attribute("ID") = fmt::format("706f7274-616c-4000-8000-{:012x}", ++lastId).c_str();
    node.append_attribute("type") = typeName(control.type);
    if (control.type == Type::Root) node.append_child("includes");
    const pugi::xml_node properties = node.append_child("properties");
    for (const auto& [key, property] : propertiesOf(control)) addProperty(properties, key, property);

    const pugi::xml_node values = node.append_child("values");
    const pugi::xml_node messages = control.wires.empty() ? pugi::xml_node() : node.append_child("messages");
    for (std::size_t index = 0; index < control.wires.size(); ++index) {
        const std::string key = index == 0 ? "x" : "y";
        addValue(values, key, fmt::format("{:g}", control.wires[index].start));
        addMessage(messages, control.type, control.wires[index], key);
    }
    if (control.type == Type::Pager) addValue(values, "page", "0");
    if (control.type == Type::Label) addValue(values, "text", control.name);
    addValue(values, "touch", "false");

    if (control.children.empty()) return;
    const pugi::xml_node children = node.append_child("children");
    for (const Control& child : control.children) addControl(children, child, lastId);
}

std::string deflated(const std::string& text) {
    uLongf size = compressBound(text.size());
    std::string packed(size, 0);
    const int result = compress(reinterpret_cast<Bytef*>(packed.data()), &size,
                                reinterpret_cast<const Bytef*>(text.data()), text.size());
    if (result != Z_OK) throw Failure("out of memory while packing the layout");
    return packed.substr(0, size);
}

}  // namespace

std::string write(const Control& root) {
    pugi::xml_document document;
    pugi::xml_node declaration = document.append_child(pugi::node_declaration);
    declaration.append_attribute("version") = "1.0";
    declaration.append_attribute("encoding") = "UTF-8";
    pugi::xml_node layout = document.append_child("lexml");
    layout.append_attribute("version") = 6;
    int lastId = 0;
    addControl(layout, root, lastId);
    std::ostringstream xml;
    document.save(xml, "", pugi::format_raw | pugi::format_no_empty_element_tags | pugi::format_attribute_single_quote);
    return deflated(xml.str());
}

}  // namespace pvj::tosc
