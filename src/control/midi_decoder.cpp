#include "control/midi_decoder.hpp"

#include <limits>

namespace pvj {
namespace {

constexpr int kTop14 = 16383;
/// Every wait has run out by then.
constexpr double kEndOfTime = std::numeric_limits<double>::infinity();

Gesture wide(ControlKind kind, int number, const Gesture& like, int value) {
    return {.source = {.kind = kind, .number = number, .channel = like.source.channel},
            .port = like.port,
            .raw = value,
            .position = static_cast<double>(value) / kTop14,
            .time = like.time};
}

}  // namespace

int BytePair::settle(const Half& half) {
    // A high byte alone is repeated in the low one, so that 127 still reaches the top.
    sendsLoneLowBytes_ = sendsLoneLowBytes_ || !half.isHigh;
    value_ = half.isHigh ? half.byte * 129 : value_.value_or(0) / 128 * 128 + half.byte;
    return *value_;
}

std::optional<int> BytePair::expire(double time) {
    if (!waiting_ || time - waiting_->time < kWaitSeconds) return std::nullopt;
    const Half half = *waiting_;
    waiting_.reset();
    if (!half.isHigh && !value_) return std::nullopt;  // A fine change to a value that is not known yet.
    return settle(half);
}

std::vector<int> BytePair::take(bool isHigh, int byte, double time) {
    bool pairs = waiting_ && waiting_->isHigh != isHigh && time - waiting_->time < kWaitSeconds;
    if (pairs && isHigh && value_ && sendsLoneLowBytes_) {
        // A low byte that belongs to the next high byte has wrapped round. One that has not was a fine change.
        const int rise = byte - *value_ / 128;
        if (std::abs(rise) == 1 && (waiting_->byte - *value_ % 128) * rise > 0) pairs = false;
    }
    if (pairs) {
        value_ = isHigh ? byte * 128 + waiting_->byte : waiting_->byte * 128 + byte;
        waiting_.reset();
        return {*value_};
    }
    const std::optional<int> alone = expire(kEndOfTime);
    waiting_ = Half{isHigh, byte, time};
    return alone ? std::vector{*alone} : std::vector<int>{};
}

int BytePair::nudge(int steps) {
    expire(kEndOfTime);
    value_ = std::clamp(value_.value_or(0) + steps, 0, kTop14);
    return *value_;
}

bool MidiDecoder::decodeNrpn(Channel& channel, const Gesture& cc, std::vector<Gesture>& gestures) {
    const int number = cc.source.number;
    const auto emit = [&](int value) {
        if (!channel.isRpn) gestures.push_back(wide(ControlKind::Nrpn, channel.nrpn(), cc, value));
    };
    if (number >= 98 && number <= 101) {
        int& half = number % 2 == 1 ? channel.nrpnHigh : channel.nrpnLow;
        if (half != cc.raw) {
            if (const auto value = channel.data.expire(kEndOfTime)) emit(*value);
            channel.data = {};
        }
        half = cc.raw;
        channel.isRpn = number >= 100;
        return false;
    }
    if (!channel.hasSelection()) return false;
    if (number == 96 || number == 97) {
        emit(channel.data.nudge(number == 96 ? 1 : -1));
        return true;
    }
    if (number != 6 && number != 38) return false;
    for (const int value : channel.data.take(number == 6, cc.raw, cc.time)) emit(value);
    return true;
}

std::vector<Gesture> MidiDecoder::decode(const MidiEvent& event) {
    const int first = event.bytes[1] & 0x7f;
    const int second = event.bytes[2] & 0x7f;
    const int channelNumber = (event.bytes[0] & 0x0f) + 1;
    const auto narrow = [&](ControlKind kind, int value) {
        return Gesture{.source = {.kind = kind, .number = first, .channel = channelNumber},
                       .port = event.port,
                       .raw = value,
                       .position = value / 127.0,
                       .time = event.time};
    };
    switch (event.bytes[0] & 0xf0) {
        case 0x80: return {narrow(ControlKind::Note, 0)};
        case 0x90: return {narrow(ControlKind::Note, second)};
        case 0xc0: return {narrow(ControlKind::Program, 127)};
        case 0xe0: {
            // Faders with 7 bits of travel stop at 16256.
            const int value = second == 127 && first == 0 ? kTop14 : second * 128 + first;
            return {wide(ControlKind::PitchBend, 0, narrow(ControlKind::PitchBend, 0), value)};
        }
        case 0xb0: break;
        default: return {};
    }
    const Gesture cc = narrow(ControlKind::Cc, second);
    Channel& channel = channels_[{event.port, channelNumber}];
    std::vector<Gesture> gestures;
    if (decodeNrpn(channel, cc, gestures)) return gestures;
    gestures.push_back(cc);
    if (first >= 64) return gestures;
    for (const int value : channel.pairs[first % 32].take(first < 32, second, event.time)) {
        gestures.push_back(wide(ControlKind::Cc14, first % 32, cc, value));
    }
    return gestures;
}

std::vector<Gesture> MidiDecoder::expire(double time) {
    std::vector<Gesture> gestures;
    for (auto& [key, channel] : channels_) {
        const Gesture like{.source = {.channel = key.second}, .port = key.first, .time = time};
        for (auto& [number, pair] : channel.pairs) {
            if (const auto value = pair.expire(time)) gestures.push_back(wide(ControlKind::Cc14, number, like, *value));
        }
        const std::optional<int> value = channel.data.expire(time);
        if (value && !channel.isRpn) gestures.push_back(wide(ControlKind::Nrpn, channel.nrpn(), like, *value));
    }
    return gestures;
}

void MidiDecoder::forget(PortId port) {
    std::erase_if(channels_, [port](const auto& entry) { return entry.first.first == port; });
}

}  // namespace pvj
