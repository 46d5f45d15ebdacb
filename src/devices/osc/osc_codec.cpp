#include "devices/osc/osc_codec.hpp"

#include <osc/OscOutboundPacketStream.h>
#include <osc/OscReceivedElements.h>

#include <algorithm>
#include <cstring>
#include <string_view>

#include "base/color.hpp"
#include "base/diagnostics.hpp"
#include "base/math.hpp"
#include "base/overloaded.hpp"

namespace pvj {
namespace {

constexpr std::string_view kBundleMark("#bundle\0", 8);

/// Walks a packet with every step checked. oscpack loops for ever on some bundle sizes and trusts blob lengths, so it
/// sees only single messages that have been walked to their end.
class Cursor {
public:
    explicit Cursor(std::string_view bytes) : rest_(bytes) {}

    bool atEnd() const { return rest_.empty(); }

    std::string_view take(std::size_t count) {
        const std::size_t padded = (count + 3) / 4 * 4;
        if (padded > rest_.size()) throw Failure("it ends too soon");
        const std::string_view taken = rest_.substr(0, count);
        rest_.remove_prefix(padded);
        return taken;
    }

    std::string_view takeText() {
        const std::size_t length = std::min(rest_.find('\0'), rest_.size());
        return take(length + 1).substr(0, length);
    }

    std::string_view takeSized() {
        std::size_t size = 0;
        for (const char byte : take(4)) size = size << 8U | static_cast<unsigned char>(byte);
        return take(size);
    }

private:
    std::string_view rest_;
};

void checkMessage(std::string_view bytes) {
    Cursor cursor(bytes);
    // oscpack ends a text at the first word whose last byte is zero, so the padding must be zeros for both to agree.
    const auto takeText = [&cursor] {
        const std::string_view text = cursor.takeText();
        if (*(text.data() + (text.size() | 3U)) != 0) throw Failure("a text is not padded with zeros");
        return text;
    };
    if (!takeText().starts_with('/')) throw Failure("its address does not start with a slash");
    if (cursor.atEnd()) return;
    const std::string_view tags = takeText();
    if (!tags.starts_with(',')) throw Failure("it has no type tags");
    for (const char tag : tags.substr(1)) {
        const auto isOneOf = [tag](std::string_view these) { return these.find(tag) != std::string_view::npos; };
        if (isOneOf("ifcrm")) cursor.take(4);
        if (isOneOf("hdt")) cursor.take(8);
        if (isOneOf("sS")) takeText();
        if (isOneOf("b")) cursor.takeSized();
        if (!isOneOf("ifcrmhdtsSbTFNI[]")) throw Failure("it has an unknown type tag");
    }
}

OscMessage readMessage(std::string_view bytes) {
    checkMessage(bytes);
    const osc::ReceivedMessage received(osc::ReceivedPacket(bytes.data(), bytes.size()));
    OscMessage message{received.AddressPattern(), {}};
    std::vector<OscArgument>& arguments = message.arguments;
    for (auto argument = received.ArgumentsBegin(); argument != received.ArgumentsEnd(); ++argument) {
        switch (argument->TypeTag()) {
            case 'i': arguments.emplace_back(static_cast<double>(argument->AsInt32())); break;
            case 'h': arguments.emplace_back(static_cast<double>(argument->AsInt64())); break;
            case 'f': arguments.emplace_back(static_cast<double>(argument->AsFloat())); break;
            case 'd': arguments.emplace_back(argument->AsDouble()); break;
            case 'T':
            case 'I': arguments.emplace_back(1.0); break;
            case 'F': arguments.emplace_back(0.0); break;
            case 's': arguments.emplace_back(argument->AsString()); break;
            case 'S': arguments.emplace_back(argument->AsSymbol()); break;
            case 'r': {
                const auto channel = [bits = argument->AsRgbaColor()](unsigned shift) {
                    return (bits >> shift & 255U) / 255.0;
                };
                arguments.emplace_back(toHex({channel(24), channel(16), channel(8), channel(0)}));
                break;
            }
            case '[':
            case ']': break;
            default: arguments.emplace_back(std::string());  // Of no use here, but it keeps its place.
        }
    }
    return message;
}

void readElement(std::string_view bytes, int depth, std::vector<OscMessage>& messages) {
    if (bytes.size() % 4 != 0) throw Failure("its size is not a multiple of 4");
    if (!bytes.starts_with(kBundleMark)) {
        messages.push_back(readMessage(bytes));
        return;
    }
    if (depth == kMaxBundleDepth)
        throw Failure("its bundles are nested deeper than the limit of " + std::to_string(kMaxBundleDepth));
    Cursor cursor(bytes);
    cursor.take(kBundleMark.size() + 8);
    while (!cursor.atEnd()) readElement(cursor.takeSized(), depth + 1, messages);
}

osc::RgbaColor packedForOsc(const Color& color) {
    std::uint32_t bits = 0;
    for (const double channel : {color.r, color.g, color.b, color.a})
        bits = bits << 8U | static_cast<std::uint32_t>(std::lround(saturate(channel) * 255));
    return osc::RgbaColor(bits);
}

template <typename Arguments>
std::vector<char> encodeMessage(const std::string& address, const Arguments& arguments) {
    std::size_t room = address.size() + 32;
    for (const auto& argument : arguments) {
        room += 16 + (std::holds_alternative<std::string>(argument) ? std::get<std::string>(argument).size() : 0);
    }
    std::vector<char> bytes(room / 4 * 4);
    osc::OutboundPacketStream stream(bytes.data(), bytes.size());
    const Overloaded write{[&](double number) { stream << static_cast<float>(std::clamp(number, -3e38, 3e38)); },
                           [&](int whole) { stream << static_cast<osc::int32>(whole); },
                           [&](bool isOn) { stream << isOn; },
                           [&](const Color& color) { stream << packedForOsc(color); },
                           [&](const std::string& text) { stream << text.c_str(); }};
    stream << osc::BeginMessage(address.c_str());
    for (const auto& argument : arguments) std::visit(write, argument);
    stream << osc::EndMessage;
    bytes.resize(stream.Size());
    return bytes;
}

}  // namespace

std::vector<OscMessage> decodeOsc(std::span<const char> packet) {
    std::vector<OscMessage> messages;
    try {
        readElement({packet.data(), packet.size()}, 0, messages);
    } catch (const osc::Exception& error) {
        throw Failure(error.what());
    }
    return messages;
}

std::vector<char> encodeOsc(const OscMessage& message) {
    return encodeMessage(message.address, message.arguments);
}

std::vector<char> encodeOsc(const std::string& address, const TypedOscValue& value) {
    return encodeMessage(address, std::array{value});
}

}  // namespace pvj
