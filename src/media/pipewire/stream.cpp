#include "media/pipewire/stream.hpp"

#include <spa/param/video/format-utils.h>

#include <utility>

#include "base/diagnostics.hpp"

namespace pvj::pipewire {

void Descriptions::addNumber(std::uint32_t key, int number) {
    spa_pod_builder_prop(&builder_, key, 0);
    spa_pod_builder_int(&builder_, number);
}

void Descriptions::addName(std::uint32_t key, std::uint32_t name) {
    spa_pod_builder_prop(&builder_, key, 0);
    spa_pod_builder_id(&builder_, name);
}

void Descriptions::startChoice(spa_pod_frame& choice, std::uint32_t key, spa_choice_type kind) {
    spa_pod_builder_prop(&builder_, key, 0);
    spa_pod_builder_push_choice(&builder_, &choice, kind, 0);
}

void Descriptions::startFormat(spa_pod_frame& object) {
    spa_pod_builder_push_object(&builder_, &object, SPA_TYPE_OBJECT_Format, SPA_PARAM_EnumFormat);
    addName(SPA_FORMAT_mediaType, SPA_MEDIA_TYPE_video);
    addName(SPA_FORMAT_mediaSubtype, SPA_MEDIA_SUBTYPE_raw);
}

void Descriptions::finish(spa_pod_frame& object) {
    all_.push_back(static_cast<const spa_pod*>(spa_pod_builder_pop(&builder_, &object)));
}

void Descriptions::addFormat(spa_video_format pixels, Size size, int framesASecond) {
    spa_pod_frame object{};
    startFormat(object);
    addName(SPA_FORMAT_VIDEO_format, pixels);
    if (size.area() > 0) {
        spa_pod_builder_prop(&builder_, SPA_FORMAT_VIDEO_size, 0);
        spa_pod_builder_rectangle(&builder_, size.width, size.height);
        spa_pod_builder_prop(&builder_, SPA_FORMAT_VIDEO_framerate, 0);
        spa_pod_builder_fraction(&builder_, framesASecond, 1);
    }
    finish(object);
}

// Each choice starts with its usual value. In a range, the least and the greatest follow.
void Descriptions::addAnySizeAndRate(std::initializer_list<spa_video_format> pixels, Size usualSize, int usualRate) {
    constexpr int kShortestSide = 16, kLongestSide = 8192, kHighestRate = 1000;
    spa_pod_frame object{};
    spa_pod_frame choice{};
    startFormat(object);

    startChoice(choice, SPA_FORMAT_VIDEO_format, SPA_CHOICE_Enum);
    spa_pod_builder_id(&builder_, *pixels.begin());
    for (const spa_video_format one : pixels) spa_pod_builder_id(&builder_, one);
    spa_pod_builder_pop(&builder_, &choice);

    startChoice(choice, SPA_FORMAT_VIDEO_size, SPA_CHOICE_Range);
    for (const Size size :
         {shrunkTo(usualSize, kLongestSide), {kShortestSide, kShortestSide}, {kLongestSide, kLongestSide}})
        spa_pod_builder_rectangle(&builder_, size.width, size.height);
    spa_pod_builder_pop(&builder_, &choice);

    startChoice(choice, SPA_FORMAT_VIDEO_framerate, SPA_CHOICE_Range);
    for (const int rate : {usualRate, 0, kHighestRate}) spa_pod_builder_fraction(&builder_, rate, 1);
    spa_pod_builder_pop(&builder_, &choice);
    finish(object);
}

void Descriptions::addHeader() {
    spa_pod_frame object{};
    spa_pod_builder_push_object(&builder_, &object, SPA_TYPE_OBJECT_ParamMeta, SPA_PARAM_Meta);
    addName(SPA_PARAM_META_type, SPA_META_Header);
    addNumber(SPA_PARAM_META_size, sizeof(spa_meta_header));
    finish(object);
}

/// A range is its usual, its least and its greatest number.
void Descriptions::addChoice(std::uint32_t key, spa_choice_type kind, std::initializer_list<int> numbers) {
    spa_pod_frame choice{};
    startChoice(choice, key, kind);
    for (const int number : numbers) spa_pod_builder_int(&builder_, number);
    spa_pod_builder_pop(&builder_, &choice);
}

void Descriptions::startBuffers(spa_pod_frame& object) {
    constexpr int kUsual = 8, kFewest = 1, kMost = 64;
    spa_pod_builder_push_object(&builder_, &object, SPA_TYPE_OBJECT_ParamBuffers, SPA_PARAM_Buffers);
    addChoice(SPA_PARAM_BUFFERS_buffers, SPA_CHOICE_Range, {kUsual, kFewest, kMost});
    addChoice(SPA_PARAM_BUFFERS_dataType, SPA_CHOICE_Flags, {1 << SPA_DATA_MemPtr | 1 << SPA_DATA_MemFd});
}

void Descriptions::addBuffersToFill(Size size) {
    spa_pod_frame object{};
    startBuffers(object);
    addNumber(SPA_PARAM_BUFFERS_blocks, 1);
    addNumber(SPA_PARAM_BUFFERS_size, size.width * size.height * 4);
    addNumber(SPA_PARAM_BUFFERS_stride, size.width * 4);
    finish(object);
}

void Descriptions::addBuffersToRead(int leastBytes, int usualBytes) {
    spa_pod_frame object{};
    startBuffers(object);
    addChoice(SPA_PARAM_BUFFERS_size, SPA_CHOICE_Range, {usualBytes, leastBytes, INT32_MAX});
    finish(object);
}

Stream::Stream(Connection& connection, const std::map<std::string, std::string>& properties, pw_direction direction,
               Descriptions& formats, Handlers handlers)
    : handlers_(std::move(handlers)), direction_(direction) {
    pw_properties* given = pw_properties_new(PW_KEY_MEDIA_TYPE, "Video", nullptr);
    for (const auto& [key, value] : properties) pw_properties_set(given, key.c_str(), value.c_str());
    stream_.reset(pw_stream_new(connection.core(), "portalvj", given));
    if (!stream_) throw Failure("PipeWire refuses a stream");
    events_.param_changed = [](void* self, std::uint32_t id, const spa_pod* parameter) {
        static_cast<Stream*>(self)->takeParameter(id, parameter);
    };
    events_.process = [](void* self) { static_cast<Stream*>(self)->process(); };
    pw_stream_add_listener(stream_.get(), &hook_, &events_, this);

    // A source sets the pace. A reader whose source has gone must not be linked to another, which could be a webcam.
    const int ofReader = PW_STREAM_FLAG_AUTOCONNECT | PW_STREAM_FLAG_DONT_RECONNECT;
    const int flags =
        PW_STREAM_FLAG_MAP_BUFFERS | (direction == PW_DIRECTION_OUTPUT ? PW_STREAM_FLAG_DRIVER : ofReader);
    if (pw_stream_connect(stream_.get(), direction, PW_ID_ANY, static_cast<pw_stream_flags>(flags), formats.data(),
                          formats.count()) < 0)
        throw Failure("PipeWire refuses a stream");
}

void Stream::describe(Descriptions& descriptions) {
    pw_stream_update_params(stream_.get(), descriptions.data(), descriptions.count());
}

void Stream::takeParameter(std::uint32_t id, const spa_pod* parameter) const {
    spa_video_info_raw format{};
    if (id == SPA_PARAM_Format && parameter != nullptr && spa_format_video_raw_parse(parameter, &format) >= 0)
        handlers_.onFormat(format);
}

void Stream::process() {
    pw_buffer* buffer = pw_stream_dequeue_buffer(stream_.get());
    if (buffer == nullptr) return;
    // A reader that has fallen behind wants only the newest.
    while (pw_buffer* newer = direction_ == PW_DIRECTION_INPUT ? pw_stream_dequeue_buffer(stream_.get()) : nullptr)
        pw_stream_queue_buffer(stream_.get(), std::exchange(buffer, newer));
    spa_buffer& planes = *buffer->buffer;
    if (planes.n_datas > 0 && planes.datas[0].data != nullptr) handlers_.onBuffer(planes);
    pw_stream_queue_buffer(stream_.get(), buffer);
}

}  // namespace pvj::pipewire
