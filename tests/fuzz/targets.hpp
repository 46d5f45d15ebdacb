#pragma once

#include <unistd.h>

#include <map>

#include "control/controller.hpp"
#include "devices/dmx/art_net.hpp"
#include "devices/dmx/desk_merger.hpp"
#include "devices/dmx/sacn.hpp"
#include "devices/osc/osc_codec.hpp"
#include "formats/legacy/version_1.hpp"
#include "formats/mapping/mapping_file.hpp"
#include "formats/set/set_writer.hpp"
#include "formats/state/take_reader.hpp"
#include "formats/state/take_writer.hpp"
#include "formats/venue/venue_file.hpp"
#include "fuzz/remote_targets.hpp"
#include "isf/buffer_sizes.hpp"
#include "isf/glsl_rewrite.hpp"
#include "isf/shader_parameters.hpp"
#include "media/clips/clip.hpp"
#include "media/clips/dxv_frame.hpp"
#include "media/clips/hap_frame.hpp"
#include "media/soundtrack.hpp"
#include "media/source_registry.hpp"
#include "params/pattern.hpp"
#include "tempo/ableton_follower.hpp"
#include "tempo/midi_clock.hpp"

/// Each target takes bytes as far into the program as they get. The fuzzer feeds them, and a test replays its findings.
namespace pvj::fuzz {

inline void playOn(Show& show) {
    AlwaysReadyLoader loader;
    show.apply({{GlobalKey("/scene/next").index}});
    for (const double seconds : {0.0, 0.016, 3.0}) show.advance({seconds}, loader);
}

inline void playEvents(const std::vector<InputEvent>& events) {
    static Log log(Log::Output::None);
    static const SetFile set = [] {
        Diagnostics diagnostics;
        SetFile loaded = loadSet(dataFolder() / "sets/demo.yaml", diagnostics);
        for (const char* name : {"touchosc-mk1", "ableton", "x-touch-mini"})
            loaded.mappings.push_back(loadMapping(*shippedMapping(name), nullptr, diagnostics));
        return loaded;
    }();
    static const Show fresh(set.show);
    Show show = fresh;
    Controller controller(log, 9000);
    controller.setMappings(set.mappings);
    const ControlContext context{show, show, 1};
    controller.handle(MidiPortEvent{1, true, "X-TOUCH MINI"}, context);
    if (events.size() % 5 == 4) controller.learn("/selected/x", show);
    for (const InputEvent& event : events) controller.handle(event, context);
    controller.finishInput({show, show, 100});
    playOn(show);
    for (const OscOutput& output : controller.takeOutput(show, 100).osc) encodeOsc(output.message);
}

inline void osc(const std::string& bytes) {
    const std::vector<OscMessage> messages = decodeOsc(bytes);
    if (messages.empty()) throw Failure("it holds no message");
    AbletonFollower live;
    std::vector<InputEvent> events;
    for (const OscMessage& message : messages) {
        live.take(message, 1);
        events.emplace_back(OscEvent{{kLoopbackHost, 1}, {message}, 1});
    }
    live.read(1.5);
    playEvents(events);
}

inline void pattern(const std::string& bytes) {
    static const Schema schema({.layers = {{"gate"}, {"moon"}}});
    matchesPattern(bytes.substr(0, bytes.size() / 2), bytes.substr(bytes.size() / 2));
    schema.match(bytes);
    schema.resolve(bytes);
    schema.explain(bytes);
}

inline void midi(const std::string& bytes) {
    std::vector<InputEvent> events;
    MidiClock clock;
    double time = 0;
    for (std::size_t at = 0; at + 4 <= bytes.size(); at += 4) {
        const auto byte = [&](std::size_t offset) { return static_cast<std::uint8_t>(bytes[at + offset]); };
        const MidiEvent event{1, {byte(0), byte(1), byte(2)}, time += byte(3) / 2000.0};
        clock.take(event);
        clock.read(time, 0);
        events.emplace_back(event);
    }
    playEvents(events);
}

/// Sets, mappings, venues and saved state share the YAML reader, so each input is read as all four.
inline void files(const std::string& bytes) {
    Diagnostics diagnostics;
    Reader reader("/nowhere/set.yaml", diagnostics);
    // Without this, a glob from the root would walk the whole disk.
    if (bytes.find_first_of("*?") != std::string::npos && bytes.find("items") != std::string::npos) return;
    const std::optional<yaml::Node> root = reader.parse(bytes);
    if (!root) throw Failure("it is not YAML");
    const SetFile set = readSet(reader, *root);
    if (!diagnostics.hasErrors()) {
        Show show(set.show);
        playOn(show);
        SetFile played = set;
        played.show = show.describe();
        setText(played, "/nowhere");
    }
    readMapping(reader, *root, nullptr);
    Venue venue;
    readVenue(reader, *root, venue);
    Diagnostics own;
    if (const std::optional<legacy::Version1State> saved =
            root->find("set") != nullptr ? legacy::readVersion1State(bytes, "/nowhere/state.yaml", own)
                                         : std::nullopt) {
        Show show(saved->state);
        playOn(show);
    }
}

struct ScratchFile {
    explicit ScratchFile(const std::string& bytes) { std::ofstream(path, std::ios::binary) << bytes; }
    ~ScratchFile() { unlink(path.c_str()); }
    ScratchFile(const ScratchFile&) = delete;
    ScratchFile& operator=(const ScratchFile&) = delete;

    Path path = std::filesystem::temp_directory_path() / ("portalvj-fuzz-" + std::to_string(getpid()));
};

/// A Failure is the right answer to bad input. Anything else that escapes is a finding.
inline bool isAccepted(const std::function<void()>& read) {
    try {
        read();
        return true;
    } catch (const Failure&) {
        return false;
    }
}

inline void playTake(const std::string& text) {
    const ScratchFile file(text);
    TakeReader reader(file.path);
    if (reader.length() <= 0) throw Failure("it has no frames");
    Show show(SetWithValues{});
    AlwaysReadyLoader loader;
    while (const std::optional<FrameInput> input = reader.next(show)) show.advance(*input, loader);
}

/// Each input is read as a take of every version.
inline void take(const std::string& bytes) {
    bool isTake = false;
    for (int version = 1; version <= kStateVersion; ++version)
        isTake |= isAccepted([&] { playTake("portalvj take " + std::to_string(version) + "\n" + bytes); });
    if (!isTake) throw Failure("it is no take");
}

inline void requireUsable(const Picture& picture) {
    if (!std::isnormal(picture.aspect) || picture.aspect < 0 || !std::isfinite(picture.duration))
        throw std::logic_error("a picture without a shape or a length");
}

/// Each input is read as a picture, a clip and a soundtrack. It is refused only if it is none of them.
inline void media(const std::string& bytes) {
    constexpr std::size_t kPixels = 4096;
    const ScratchFile file(bytes);
    const bool isPicture = isAccepted([&] { requireUsable(SourceRegistry().decode({.name = file.path}, kPixels)); });
    const bool isSound = isAccepted([&] { Soundtrack(file.path).read(kSoundtrackRate / 10); });
    const bool isClip = isAccepted([&] {
        const std::unique_ptr<Clip> clip = openClip({.name = file.path}, 1);
        for (int frame = 0; frame < 4; ++frame) clip->next();
        clip->seek(0.7 * clip->facts().duration);
        clip->next();
    });
    if (!isPicture && !isSound && !isClip) throw Failure("it is no picture, clip or sound");
}

/// One frame of Hap or DXV, after two bytes that give its width and height. An even width is DXV's.
inline void blocks(const std::string& bytes) {
    const std::vector<std::uint8_t> data(bytes.begin(), bytes.end());
    if (data.size() < 2) throw Failure("it has no size");
    const Size size{data[0] + 1, data[1] + 1};
    const std::span packet = std::span(data).subspan(2);
    const bool isDxv = size.width % 2 == 0;
    std::vector<std::uint8_t> room(isDxv ? dxvRoom(size) : hapRoom(size));
    const VideoFrame frame = isDxv ? unpackDxv(packet, size, room) : unpackHap(packet, size, room);
    for (const VideoPlane& plane : frame.planes) {
        const bool liesInRoom =
            plane.data >= room.data() && plane.data + plane.byteCount() <= room.data() + room.size();
        if (!liesInRoom || plane.size.width < size.width || plane.size.height < size.height)
            throw std::logic_error("a plane that the GPU would read past");
    }
}

/// A shader in any dialect, as far as it gets without a driver: its header, its code, and its inputs in a show.
inline void shader(const std::string& bytes) {
    Diagnostics diagnostics;
    const std::optional<ShaderFile> file = parseShader("/nowhere/a.fs", bytes, diagnostics);
    if (file.has_value() == diagnostics.hasErrors()) throw std::logic_error("a shader is refused if it has errors");
    if (!file) throw Failure("it is no shader");
    rewrittenCode(*file, GlslStage::Fragment, diagnostics);
    SetWithValues description;
    description.own.effects = {
        {.name = "e", .file = "/nowhere/a.fs", .inputs = parametersOf(*file, ShaderKind::Effect)}};
    if (!isAccepted([&] { readSetLine(setLineText(description)); })) throw std::logic_error("it cannot be recovered");
    Show show(description);
    const ParameterStore& store = show.deck().store();
    for (ParamId id = kGlobalTable.size(); id < store.size(); ++id) {
        if (store.schema().findExact(store.address({id})) != id)
            throw std::logic_error("an input that its address does not reach");
        show.apply({.target = {id}, .value = store.knob({id}).high});
    }
    AlwaysReadyLoader loader;
    for (const ShaderRun& run : show.advance({}, loader).effects) bufferSizes(*file, {1920, 1080}, run.values);
}

/// Each input is read as a packet of both protocols, and its levels go the whole way to gestures.
inline void dmx(const std::string& bytes) {
    const auto play = [](const DmxFrame& frame) {
        DeskMerger merger({.universe = frame.universe, .address = 3});
        const std::optional<DmxEvent> event = merger.take(frame, kLoopbackHost, 0);
        for (const Gesture& gesture : DmxDecoder().decode(event.value_or(DmxEvent{}))) {
            if (gesture.source.number > kDmxChannels || gesture.position > 1)
                throw std::logic_error("a channel that DMX does not have");
        }
    };
    const bool isArtNet = isAccepted([&] {
        const artnet::Message message = artnet::decode(bytes);
        if (const auto* frame = std::get_if<DmxFrame>(&message)) play(*frame);
    });
    const bool isSacn = isAccepted([&] {
        const std::optional<DmxFrame> frame = sacn::decode(bytes);
        if (frame && sacn::decode(sacn::encodeDmx(*frame)) != frame)
            throw std::logic_error("it is not written as it was read");
        if (frame) play(*frame);
    });
    if (!isArtNet && !isSacn) throw Failure("it is neither Art-Net nor sACN");
}

/// Returns false if the bytes were refused.
inline bool run(const std::string& target, const std::string& bytes) {
    const std::map<std::string, void (*)(const std::string&)> targets{
        {"osc", osc},          {"pattern", pattern},  {"midi", midi},     {"files", files},
        {"take", take},        {"media", media},      {"blocks", blocks}, {"shader", shader},
        {"phone", phoneLines}, {"query", queryLines}, {"dmx", dmx}};
    return isAccepted([&] { targets.at(target)(bytes); });
}

}  // namespace pvj::fuzz
