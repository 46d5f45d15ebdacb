#include "export/touchosc_file.hpp"

#include <fmt/core.h>
#include <glib.h>
#include <zlib.h>

#include <map>

#include "base/diagnostics.hpp"
#include "base/text.hpp"

namespace pvj::tosc {
namespace {

/// By key, as the editor sorts them: a type letter and the value's XML.
using Properties = std::map<std::string, std::pair<char, std::string>>;

std::string escaped(const std::string& text) {
    char* markup = g_markup_escape_text(printable(text).c_str(), -1);
    std::string result = markup;
    g_free(markup);
    return result;
}

std::pair<char, std::string> colorProperty(const Color& color) {
    return {'c', fmt::format("<r>{:g}</r><g>{:g}</g><b>{:g}</b><a>{:g}</a>", color.r, color.g, color.b, color.a)};
}

/// From "b:background=1 i:shape=1".
void assign(Properties& properties, std::string_view list) {
    for (const std::string& item : split(list, ' '))
        properties[item.substr(2, item.find('=') - 2)] = {item[0], item.substr(item.find('=') + 1)};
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

Properties propertiesOf(const Control& control) {
    const Frame& frame = control.frame;
    const Color white{1, 1, 1, 1};
    Properties all{
        {"color", colorProperty(control.color)},
        {"name", {'s', escaped(control.name)}},
        {"frame",
         {'r', fmt::format("<x>{}</x><y>{}</y><w>{}</w><h>{}</h>", frame.x, frame.y, frame.width, frame.height)}}};
    assign(all,
           "b:background=1 f:cornerRadius=3 b:grabFocus=1 b:interactive=1 b:locked=0 i:orientation=0 b:outline=1 "
           "i:outlineStyle=0 i:pointerPriority=0 i:shape=1 b:visible=1");
    switch (control.type) {
        case Type::Page:
            all.insert({{"tabLabel", {'s', escaped(control.name)}},
                        {"tabColorOn", colorProperty({0.25, 0.3, 0.45})},
                        {"tabColorOff", colorProperty({0.12, 0.12, 0.15})},
                        {"textColorOn", colorProperty(white)},
                        {"textColorOff", colorProperty(white)}});
            [[fallthrough]];
        case Type::Root: assign(all, "b:grabFocus=0 b:interactive=0 b:outline=0"); break;
        case Type::Pager:
            assign(all,
                   "b:grabFocus=0 b:tabLabels=1 b:tabbar=1 b:tabbarDoubleTap=0 i:textSizeOff=16 i:textSizeOn=16 "
                   "i:tabbarSize=" +
                       std::to_string(kTabHeight));
            break;
        case Type::Label:
            assign(all,
                   "b:background=0 b:interactive=0 b:outline=0 i:font=0 i:textAlignH=2 i:textAlignV=2 b:textClip=1 "
                   "i:textLength=0 i:textSize=15");
            all["textColor"] = colorProperty(white);
            break;
        case Type::Fader:
            assign(all,
                   "b:bar=1 i:barDisplay=0 b:cursor=1 i:cursorDisplay=0 b:grid=0 i:gridSteps=13 i:response=1 "
                   "i:responseFactor=100");
            assign(all, frame.width > frame.height ? "i:orientation=1" : "i:orientation=0");
            all["gridColor"] = colorProperty({0, 0, 0, 0.25});
            break;
        case Type::Pad:
            assign(all,
                   "b:cursor=1 i:cursorDisplay=0 b:gridX=1 b:gridY=1 i:gridStepsX=10 i:gridStepsY=10 b:lines=1 "
                   "i:linesDisplay=0 b:lockX=0 b:lockY=0 i:response=0 i:responseFactor=100");
            break;
        case Type::Radio:
            assign(all, fmt::format("i:orientation=1 i:radioType=0 i:steps={}", control.wires[0].range.high + 1));
            break;
        default:
            assign(all, fmt::format("i:buttonType={} b:press=1 b:release=1 b:valuePosition=0 b:interactive={:d}",
                                    control.type == Type::Toggle ? 2 : 0, control.type != Type::Lamp));
    }
    return all;
}

std::string valueXml(std::string_view key, const std::string& start) {
    return fmt::format(
        "<value><key>{}</key><locked>0</locked><lockedDefaultCurrent>{:d}</lockedDefaultCurrent><default>{}</"
        "default><defaultPull>0</defaultPull></value>",
        key, key == "text", start);
}

std::string partialXml(std::string_view type, std::string_view conversion, const std::string& value, Range range) {
    return fmt::format(
        "<partial><type>{}</type><conversion>{}</conversion><value>{}</value><scaleMin>{:g}</scaleMin><scaleMax>{:g}</"
        "scaleMax></partial>",
        type, conversion, value, range.low, range.high);
}

std::string messageXml(Type type, const Wire& wire, const std::string& key) {
    return fmt::format(
        "<osc><enabled>1</enabled><send>{:d}</send><receive>{:d}</receive><feedback>0</feedback><noDuplicates>0</"
        "noDuplicates><connections>1111111111</connections>"
        "<triggers><trigger><var>{}</var><condition>{}</condition></trigger></triggers><path>{}</path><arguments>{}</"
        "arguments></osc>",
        type != Type::Lamp, type != Type::Push, key, type == Type::Push ? "RISE" : "ANY",
        partialXml("CONSTANT", "STRING", escaped(wire.address), {}),
        type == Type::Radio ? partialXml("VALUE", "INTEGER", key, {}) : partialXml("VALUE", "FLOAT", key, wire.range));
}

void appendNode(std::string& xml, const Control& control, int& lastId) {
    xml += fmt::format("<node ID='706f7274-616c-4000-8000-{:012x}' type='{}'>{}<properties>", ++lastId,
                       typeName(control.type), control.type == Type::Root ? "<includes></includes>" : "");
    for (const auto& [key, property] : propertiesOf(control)) {
        xml += fmt::format("<property type='{}'><key>{}</key><value>{}</value></property>", property.first, key,
                           property.second);
    }
    xml += "</properties><values>";
    std::string messages;
    for (std::size_t index = 0; index < control.wires.size(); ++index) {
        const std::string key = index == 0 ? "x" : "y";
        xml += valueXml(key, fmt::format("{:g}", control.wires[index].start));
        messages += messageXml(control.type, control.wires[index], key);
    }
    if (control.type == Type::Pager) xml += valueXml("page", "0");
    if (control.type == Type::Label) xml += valueXml("text", escaped(control.name));
    xml += valueXml("touch", "false") + "</values>";
    if (!messages.empty()) xml += "<messages>" + messages + "</messages>";
    if (!control.children.empty()) {
        xml += "<children>";
        for (const Control& child : control.children) appendNode(xml, child, lastId);
        xml += "</children>";
    }
    xml += "</node>";
}

}  // namespace

std::string write(const Control& root) {
    std::string xml = "<?xml version='1.0' encoding='UTF-8'?><lexml version='6'>";
    int lastId = 0;
    appendNode(xml, root, lastId);
    xml += "</lexml>";
    uLongf size = compressBound(xml.size());
    std::string packed(size, 0);
    if (compress(reinterpret_cast<Bytef*>(packed.data()), &size, reinterpret_cast<const Bytef*>(xml.data()),
                 xml.size()) != Z_OK) {
        throw Failure("out of memory while packing the layout");
    }
    return packed.substr(0, size);
}

}  // namespace pvj::tosc
