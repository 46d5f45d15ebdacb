#include "control/binding.hpp"

#include <fmt/core.h>

#include "base/text.hpp"

namespace pvj {

bool DeviceFilter::accepts(const MidiPortEvent& port) const {
    if (!except.empty() && containsName(port.name, except)) return false;
    const std::size_t mark = part.rfind('#');
    const std::optional<double> unit = mark == std::string::npos ? std::nullopt : parseNumber(part.substr(mark + 1));
    if (!unit) return containsName(port.name, part);
    return *unit == port.unit && containsName(port.name, trim(std::string_view(part).substr(0, mark)));
}

std::string argumentsText(const std::vector<OscArgument>& arguments) {
    std::vector<std::string> words;
    for (const OscArgument& argument : arguments) {
        if (const auto* number = std::get_if<double>(&argument)) words.push_back(fmt::format("{:g}", *number));
        if (const auto* text = std::get_if<std::string>(&argument)) words.push_back('"' + *text + '"');
    }
    return words.empty() ? "no arguments" : join(words, " ");
}

DeviceFilter filterFor(const MidiPortEvent& port) {
    const std::string client = port.name.substr(0, port.name.find(':'));
    return {port.unit > 1 ? client + " #" + std::to_string(port.unit) : client, ""};
}

bool shareControl(const Binding& a, const Binding& b) {
    const ControlSource &first = a.source, &second = b.source;
    const bool shareChannel = first.channel == 0 || second.channel == 0 || first.channel == second.channel;
    const bool shareDevice = first.device.part.empty() || second.device.part.empty() || first.device == second.device;
    return first.kind == second.kind && first.number == second.number && first.name == second.name &&
           first.match == second.match && a.argument == b.argument && shareChannel && shareDevice;
}

}  // namespace pvj
