#include "formats/mapping/bindings.hpp"

#include <fmt/core.h>

#include "base/text.hpp"
#include "formats/legacy/choice_ranges.hpp"
#include "input/keys.hpp"

namespace pvj {
namespace {

using Node = yaml::Node;
constexpr Range kMidiByte{0, 127};
constexpr Range kChannels{1, 16};

Range numbersOf(ControlKind kind) {
    switch (kind) {
        case ControlKind::Nrpn: return {0, 16382};
        case ControlKind::Cc14: return {0, 31};
        case ControlKind::Dmx: return {1, 512};
        case ControlKind::Dmx16: return {1, 511};
        default: return kMidiByte;
    }
}

/// One control of a row, in one bank.
struct Place {
    std::size_t index = 0;
    std::size_t count = 1;
    std::size_t bank = 0;

    std::string fill(std::string text) const {
        const std::size_t mark = text.find('#');
        return mark == std::string::npos ? text : text.replace(mark, 1, std::to_string(bank * count + index + 1));
    }
};

/// Reads one entry of the list for one place.
class BindingReader {
public:
    BindingReader(Reader& reader, const Node& entry, const Schema* schema, int channel, Place place)
        : reader_(reader), entry_(entry), schema_(schema), channel_(channel), place_(place) {}

    void read(ControlKind kind, const Node& sourceNode, std::vector<Binding>& bindings) {
        Binding binding;
        readSource(kind, sourceNode, binding);
        readConditions(binding);
        readBehaviour(binding);
        readLight(binding);
        const std::span<const Node> targets = Reader::items(entry_.find("to"));
        if (targets.empty()) reader_.error(entry_, "a binding needs `to`, the address that it moves");
        for (std::size_t index = 0; index < targets.size(); ++index) {
            Binding one = binding;
            if (targets.size() > 1 && kind == ControlKind::Osc)
                one.argument = binding.argument.value_or(binding.source.match.size()) + index;
            if (index > 0) one.light.reset();
            if (readTarget(targets[index], one)) bindings.push_back(std::move(one));
        }
    }

private:
    /// The key's value, after checking that it suits the source.
    const Node* only(bool suits, std::string_view key, std::string_view needs) {
        const Node* node = entry_.find(key);
        if (node != nullptr && !suits) reader_.error(*node, fmt::format("`{}` goes only with {}", key, needs));
        return suits ? node : nullptr;
    }

    void readSource(ControlKind kind, const Node& node, Binding& binding) {
        ControlSource& source = binding.source;
        source.kind = kind;
        if (kind == ControlKind::Osc) {
            source.name = reader_.text(&node).value_or("/");
            if (!source.name.starts_with('/'))
                reader_.error(node, fmt::format("an OSC address starts with a slash: /{}", source.name));
        } else if (kind == ControlKind::Key) {
            source.name = foldCase(reader_.text(&node).value_or("a"));
            const std::vector<std::string> names = keyNames();
            if (std::ranges::find(names, source.name) == names.end()) {
                reader_.error(node, fmt::format("there is no key '{}'{}", source.name, suggestion(source.name, names)));
            }
        } else if (kind == ControlKind::PitchBend) {
            if (reader_.flag(&node) == false) reader_.error(node, "write `pitch_bend: true`, or remove the binding");
        } else {
            source.number = reader_.integer(&node, numbersOf(kind)).value_or(0);
        }
        source.channel = reader_.integer(only(source.isMidi(), "channel", "a MIDI source"), kChannels)
                             .value_or(source.isMidi() ? channel_ : 0);
        source.device.part = reader_.text(only(source.isMidi(), "device", "a MIDI source")).value_or("");

        const bool isOsc = kind == ControlKind::Osc;
        for (const Node& item : Reader::items(only(isOsc, "match", "`osc`"))) {
            const std::string text = reader_.text(&item).value_or("");
            std::optional<double> number = parseNumber(text);
            if (text == "true" || text == "false") number = text == "true" ? 1 : 0;
            source.match.push_back(number && !item.quoted ? OscArgument(*number) : OscArgument(text));
        }
        if (const auto argument = reader_.integer(only(isOsc, "arg", "`osc`"), {1, 64}))
            binding.argument = *argument - 1;
        binding.from = reader_.range(only(isOsc, "from", "`osc`"), {-1e9, 1e9}).value_or(Range{});
        if (binding.from.low == binding.from.high) reader_.error(*entry_.find("from"), "the two ends must differ");
    }

    void readConditions(Binding& binding) {
        if (const Node* when = entry_.find("when"); reader_.expectMap(when, "`when`", {"shift", "bank"})) {
            binding.whenShift = reader_.flag(when->find("shift"));
            binding.whenBank = reader_.integer(when->find("bank"), {1, 64});
        }
        if (only(!binding.whenBank, "banks", "a binding that has no `when: {bank: N}`") != nullptr)
            binding.whenBank = static_cast<int>(place_.bank) + 1;
    }

    void readBehaviour(Binding& binding) {
        binding.mode = static_cast<Mode>(reader_.choice(entry_.find("mode"), kModeNames).value_or(0));
        binding.takeover = static_cast<Takeover>(reader_.choice(entry_.find("takeover"), kTakeoverNames).value_or(0));
        binding.encoder = static_cast<Encoder>(
            reader_.choice(only(binding.source.kind == ControlKind::Cc, "encoder", "`cc`"), kEncoderNames).value_or(0));
        binding.step = reader_.number(entry_.find("step"));
        binding.accelerate = reader_.flag(only(binding.encoder != Encoder::None, "accelerate", "`encoder`"));
        if (const Node* curve = entry_.find("curve"); curve != nullptr && parseNumber(curve->text)) {
            binding.curve = reader_.number(curve, {0.1, 10});
        } else if (const std::optional<int> named = reader_.choice(curve, "linear exp exponential log logarithmic")) {
            constexpr std::array kPowers{1.0, 2.0, 2.0, 0.5, 0.5};
            binding.curve = kPowers.at(static_cast<std::size_t>(*named));
        }
        binding.smooth = reader_.duration(entry_.find("smooth"));
    }

    void readLight(Binding& binding) {
        const ControlSource& source = binding.source;
        const Node* node = only(source.isMidi(), "feedback", "a MIDI source; OSC controls always get it");
        if (node == nullptr || (node->type != Node::Type::Map && reader_.flag(node) != true)) return;
        Light light;
        light.isNote = source.kind == ControlKind::Note;
        light.number = source.number;
        light.channel = std::max(source.channel, 1);
        if (node->type == Node::Type::Map)
            reader_.expectMap(node, "`feedback`", {"note", "cc", "channel", "on", "off", "empty", "range", "from"});

        const Node* lamp = node->find("note") != nullptr ? node->find("note") : node->find("cc");
        if (lamp != nullptr) {
            light.isNote = node->find("note") != nullptr;
            const std::span<const Node> numbers = Reader::items(lamp);
            if (numbers.size() != place_.count)
                reader_.error(*lamp, fmt::format("this needs {} numbers, one for each control", place_.count));
            if (place_.index < numbers.size())
                light.number = reader_.integer(&numbers[place_.index], kMidiByte).value_or(0);
        } else if (source.kind != ControlKind::Cc && source.kind != ControlKind::Note) {
            reader_.error(*node, "for this source, `feedback` must name the `note` or `cc` that lights it");
        }
        light.channel = reader_.integer(node->find("channel"), kChannels).value_or(light.channel);
        light.on = reader_.integer(node->find("on"), kMidiByte).value_or(127);
        light.off = reader_.integer(node->find("off"), kMidiByte).value_or(0);
        light.range = reader_.range(node->find("range"), kMidiByte);
        light.empty = reader_.integer(node->find("empty"), kMidiByte).value_or(0);
        if (const Node* from = node->find("from")) {
            light.from = place_.fill(reader_.text(from).value_or("/shift"));
            readAddress(reader_, *from, light.from, schema_);
        }
        binding.light = light;
    }

    bool readTarget(const Node& node, Binding& binding) {
        const std::optional<std::string> written = reader_.text(&node);
        if (!written) return false;
        binding.to = place_.fill(*written);
        const ParamSpec* spec = readAddress(reader_, node, binding.to, schema_).spec;
        if (spec == nullptr) return false;
        if (spec->readOnly()) reader_.error(node, fmt::format("{} can only be read", binding.to));

        const bool bringsItsValue = binding.source.kind == ControlKind::Osc && binding.mode == Mode::Follow;
        if (const Node* value = entry_.find("value")) {
            Node filled = *value;
            if (filled.text == "#") {
                // The sign needs its quotes, but it stands for a number.
                filled.text = place_.fill("#");
                filled.quoted = false;
            }
            binding.value = readValueFor(reader_, &filled, *spec, schema_);
        } else if (spec->kind == Kind::Text && !bringsItsValue) {
            reader_.error(node, fmt::format("{} takes a text, so this binding needs a `value`", binding.to));
        } else if (spec->kind == Kind::Color && !bringsItsValue) {
            reader_.error(node, fmt::format("one control cannot set a whole colour; bind {}/hue (or /saturation, "
                                            "/value, /r, /g, /b), or give a `value`",
                                            binding.to));
        }
        binding.range =
            reader_.range(entry_.find("range"), spec->has(Trait::NamesPlaylist) ? Range{0, 1e6} : spec->limits);
        if (!binding.range) binding.range = legacy::rangeOfOlderChoices(binding.to);

        const bool showsPosition = spec->kind == Kind::Number && binding.mode == Mode::Follow && !binding.value;
        if (binding.light && entry_.find("feedback")->type != Node::Type::Map && showsPosition &&
            !binding.light->isNote)
            binding.light->range = kMidiByte;
        return true;
    }

    Reader& reader_;
    const Node& entry_;
    const Schema* schema_;
    int channel_;
    Place place_;
};

/// An entry stands for one binding for each control of its row, in each bank, to each target.
void readEntry(Reader& reader, const Node& entry, const Schema* schema, int channel, std::vector<Binding>& bindings) {
    std::vector<ControlKind> kinds;
    for (std::size_t kind = 0; kind < kControlKeys.size(); ++kind) {
        if (entry.find(kControlKeys[kind]) != nullptr) kinds.push_back(static_cast<ControlKind>(kind));
    }
    if (kinds.size() != 1) {
        reader.error(
            entry,
            "a binding needs exactly one source: cc, note, cc14, nrpn, program, pitch_bend, osc, key, dmx or dmx16");
        return;
    }
    const Node* source = entry.find(kControlKeys[static_cast<std::size_t>(kinds[0])]);
    const std::span<const Node> row = Reader::items(source);
    if (row.empty()) reader.error(*source, "the value is missing");
    const auto banks = static_cast<std::size_t>(reader.integer(entry.find("banks"), {1, 64}).value_or(1));
    if (bindings.size() + banks * row.size() * std::max<std::size_t>(Reader::items(entry.find("to")).size(), 1) >
        kMaxBindings) {
        reader.error(entry, fmt::format("the file has more than the limit of {} bindings", kMaxBindings));
        return;
    }
    const std::size_t errorsBefore = reader.diagnostics().errorCount();
    for (std::size_t at = 0; at < banks * row.size() && reader.diagnostics().errorCount() == errorsBefore; ++at) {
        BindingReader(reader, entry, schema, channel,
                      {.index = at % row.size(), .count = row.size(), .bank = at / row.size()})
            .read(kinds[0], row[at % row.size()], bindings);
    }
}

}  // namespace

std::vector<std::string> bindingKeys() {
    std::vector<std::string> keys = split(
        "channel device match arg from when banks value feedback to range curve smooth mode takeover encoder step "
        "accelerate",
        ' ');
    keys.insert(keys.begin(), kControlKeys.begin(), kControlKeys.end());
    return keys;
}

std::vector<Binding> readBindings(Reader& reader, const Node* list, const Schema* schema, int channel) {
    const std::vector<std::string> keys = bindingKeys();
    std::vector<Binding> bindings;
    for (const Node& entry : Reader::items(list)) {
        if (reader.diagnostics().full() && reader.diagnostics().hasErrors()) break;
        if (reader.expectMap(&entry, "a binding", keys)) readEntry(reader, entry, schema, channel, bindings);
    }
    return bindings;
}

}  // namespace pvj
