#pragma once

#include <spa/param/video/raw.h>
#include <spa/pod/builder.h>

#include <array>
#include <functional>

#include "base/math.hpp"
#include "media/pipewire/connection.hpp"

namespace pvj::pipewire {

/// Room for the descriptions that a stream is given.
class Descriptions {
public:
    Descriptions() { spa_pod_builder_init(&builder_, bytes_.data(), static_cast<std::uint32_t>(bytes_.size())); }
    Descriptions(const Descriptions&) = delete;
    Descriptions& operator=(const Descriptions&) = delete;

    /// Raw video of that size and rate, or with an empty size, of any.
    void addFormat(spa_video_format pixels, Size size = {}, int framesASecond = 0);
    /// Any size up to 8K at any rate. OBS leaves this out of its lists, as it does with every choice of pixels.
    void addAnySizeAndRate(std::initializer_list<spa_video_format> pixels, Size usualSize, int usualRate);
    /// Asks for a header with each buffer, which holds its time stamp.
    void addHeader();
    /// Buffers in ordinary memory, for frames of that size at four bytes a pixel.
    void addBuffersToFill(Size size);
    /// Buffers in ordinary memory of at least that many bytes.
    void addBuffersToRead(int leastBytes, int usualBytes);

    const spa_pod** data() { return all_.data(); }
    std::uint32_t count() const { return static_cast<std::uint32_t>(all_.size()); }

private:
    void addName(std::uint32_t key, std::uint32_t name);
    void addNumber(std::uint32_t key, int number);
    void addChoice(std::uint32_t key, spa_choice_type kind, std::initializer_list<int> numbers);
    void startChoice(spa_pod_frame& choice, std::uint32_t key, spa_choice_type kind);
    void startFormat(spa_pod_frame& object);
    void startBuffers(spa_pod_frame& object);
    void finish(spa_pod_frame& object);

    alignas(8) std::array<std::uint8_t, 16384> bytes_{};
    spa_pod_builder builder_{};
    std::vector<const spa_pod*> all_;
};

/// A video stream in either direction.
class Stream {
public:
    struct Handlers {
        std::function<void(const spa_video_info_raw&)> onFormat;
        std::function<void(spa_buffer&)> onBuffer;  ///< To be filled or read. Its first plane is mapped.
    };

    /// Throws Failure.
    Stream(Connection& connection, const std::map<std::string, std::string>& properties, pw_direction direction,
           Descriptions& formats, Handlers handlers);
    Stream(const Stream&) = delete;
    Stream& operator=(const Stream&) = delete;

    void describe(Descriptions& descriptions);
    /// For a source: has `onBuffer` called, and sends that buffer.
    void sendFrame() { pw_stream_trigger_process(stream_.get()); }
    bool isFlowing() const { return state() == PW_STREAM_STATE_STREAMING; }
    bool hasEnded() const { return state() == PW_STREAM_STATE_ERROR || state() == PW_STREAM_STATE_UNCONNECTED; }

private:
    pw_stream_state state() const { return pw_stream_get_state(stream_.get(), nullptr); }
    void takeParameter(std::uint32_t id, const spa_pod* parameter) const;
    void process();

    Handlers handlers_;
    pw_direction direction_;
    pw_stream_events events_{};
    spa_hook hook_{};
    Owned<pw_stream, pw_stream_destroy> stream_;
};

}  // namespace pvj::pipewire
