#include "media/demuxer.hpp"

#include <fmt/core.h>

#include <span>

#include "base/diagnostics.hpp"
#include "base/text.hpp"
#include "base/time.hpp"
#include "media/container_crop.hpp"
#include "picture/media_names.hpp"

extern "C" {
#include <libavutil/avstring.h>
}

namespace pvj::av {
namespace {

/// None of these opens another file.
constexpr const char* kFormats =
    "mov,matroska,avi,gif,apng,mpeg,mpegts,mxf,asf,dv,ogg,flv,bmp_pipe,psd_pipe,wav,w64,aiff,flac,mp3,aac";
constexpr const char* kStillFormats = "bmp_pipe,psd_pipe,image2";
/// These have no index, and their stamps need not start at 0.
constexpr const char* kBroadcastFormats = "mpeg,mpegts";

using Options = std::initializer_list<std::pair<const char*, const char*>>;

bool isAmong(const AVInputFormat* format, const char* names) {
    return format != nullptr && av_match_list(format->name, names, ',') > 0;
}

/// From the content alone. Null unless FFmpeg is fairly sure.
const AVInputFormat* formatOf(std::string_view fileStart) {
    std::string padded(fileStart);
    padded.resize(fileStart.size() + AVPROBE_PADDING_SIZE);
    const AVProbeData data{.filename = "",
                           .buf = reinterpret_cast<unsigned char*>(padded.data()),
                           .buf_size = static_cast<int>(fileStart.size()),
                           .mime_type = nullptr};
    int scoreToBeat = AVPROBE_SCORE_RETRY;
    return av_probe_input_format2(&data, 1, &scoreToBeat);
}

/// Returns FFmpeg's result. On failure `opened` is null.
int openInput(AVFormatContext*& opened, const std::string& url, const AVInputFormat* format, Options options) {
    AVDictionary* dictionary = nullptr;
    for (const auto& [key, value] : options) av_dict_set(&dictionary, key, value, 0);
    const int result = avformat_open_input(&opened, url.c_str(), format, &dictionary);
    av_dict_free(&dictionary);
    return result;
}

AVFormatContext* openFile(const std::string& path) {
    constexpr std::size_t kProbedBytes = 16384;
    const std::string start = readFileStart(path, kProbedBytes);
    if (start.empty()) throw Failure("the file is empty");
    const bool isRecognised = isAmong(formatOf(start), kFormats);
    AVFormatContext* opened = nullptr;

    // A TGA starts with no mark of its own, so only its name can tell it.
    if (!isRecognised && sameName(Path(path).extension().string(), ".tga")) {
        check(openInput(opened, "file:" + path, av_find_input_format("image2"),
                        {{"protocol_whitelist", "file"}, {"pattern_type", "none"}}),
              "it is damaged");
        return opened;
    }
    const int result =
        openInput(opened, "file:" + path, nullptr, {{"protocol_whitelist", "file"}, {"format_whitelist", kFormats}});
    if (result < 0 && !isRecognised)
        throw Failure(fmt::format("it is in no format that plays (its content: {})", describeContent(start)));
    check(result, "it is damaged or cut short");
    return opened;
}

// Left to itself, FFmpeg takes raw frames, of which USB 2 carries only small ones or a few a second. So MJPEG is asked
// for first, and the driver gives the nearest size that it has.
AVFormatContext* openCamera(const std::string& path) {
    AVFormatContext* opened = nullptr;
    const auto open = [&](Options options) {
        opened = avformat_alloc_context();
        opened->flags |= AVFMT_FLAG_NONBLOCK;
        return openInput(opened, path, av_find_input_format("v4l2"), options);
    };
    if (open({{"input_format", "mjpeg"}, {"video_size", "1920x1080"}, {"framerate", "30"}}) < 0)
        check(open({}), "the camera cannot be opened");
    return opened;
}

/// Whether it is an MP4 or MOV with one stream of video, in H.264, whose frames are all listed in its header.
bool isListedH264(const AVFormatContext& container) {
    int videos = 0;
    bool isListed = false;
    for (const AVStream* stream : std::span(container.streams, container.nb_streams)) {
        if (stream->codecpar->codec_type != AVMEDIA_TYPE_VIDEO) continue;
        ++videos;
        isListed =
            stream->codecpar->codec_id == AV_CODEC_ID_H264 && stream->nb_frames > 0 && stream->avg_frame_rate.num > 0;
    }
    return videos == 1 && isListed && isAmong(container.iformat, "mov");
}

// FFmpeg decodes seven frames of H.264 to learn how they are reordered, which takes most of the time of a launch. An
// MP4's header has told it that, so there it is given only the first packet of video.
void findStreams(AVFormatContext& container, AVMediaType kind) {
    const std::span streams(container.streams, container.nb_streams);
    const bool needsOnePacket = kind == AVMEDIA_TYPE_VIDEO && isListedH264(container);
    std::vector<AVStream*> passedOver;
    if (needsOnePacket) {
        constexpr int kLeastProbeBytes = 32;
        container.probesize = kLeastProbeBytes;
        std::ranges::copy_if(streams, std::back_inserter(passedOver), [kind](const AVStream* stream) {
            return stream->codecpar->codec_type != kind && stream->discard == AVDISCARD_DEFAULT;
        });
    }
    for (AVStream* stream : passedOver) stream->discard = AVDISCARD_ALL;
    check(avformat_find_stream_info(&container, nullptr), "it is damaged");
    for (AVStream* stream : passedOver) stream->discard = AVDISCARD_DEFAULT;
}

}  // namespace

bool isAnimatedPng(std::string_view fileStart) {
    return isAmong(formatOf(fileStart), "apng");
}

Demuxer::Demuxer(const SourceSpec& source, AVMediaType kind) : path_(source.name), isCamera_(source.isCamera()) {
    start();
    const ContainerCrop containerCrop;
    container_.reset(isCamera_ ? openCamera(source.name) : openFile(source.name));
    // A camera's driver has told all that is needed. A still would be decoded twice.
    if (!isCamera_ && !isStill()) findStreams(*container_, kind);
    index_ = av_find_best_stream(container_.get(), kind, -1, -1, nullptr, 0);
    if (index_ < 0) throw Failure(std::string("it has no ") + av_get_media_type_string(kind));
    if (kind != AVMEDIA_TYPE_VIDEO) return;
    crop_ = containerCrop.find(path_, *container_, stream());
    croppedFrom_ = {stream().codecpar->width, stream().codecpar->height};
}

bool Demuxer::isStill() const {
    return isAmong(container_->iformat, kStillFormats);
}

bool Demuxer::listsEveryFrame() const {
    return isAmong(container_->iformat, "mov");
}

double Demuxer::frameSeconds() const {
    constexpr double kUsualSeconds = 0.04;
    // An AVI may count in steps that are shorter than its frames, and gives each empty step as a frame in its average.
    const AVRational average = stream().avg_frame_rate;
    const AVRational base = stream().r_frame_rate;
    const bool countsEmptySteps = isAmong(container_->iformat, "avi") && av_cmp_q(base, average) < 0;
    const auto isKnown = [](AVRational rate) { return rate.num > 0 && rate.den > 0; };
    if (isKnown(base) && (countsEmptySteps || !isKnown(average))) return 1 / av_q2d(base);
    return isKnown(average) ? 1 / av_q2d(average) : kUsualSeconds;
}

int Demuxer::read(AVPacket& packet) {
    constexpr double kStalledSeconds = 3;
    constexpr double kAskSeconds = 0.002;
    const double deadline = steadySeconds() + kStalledSeconds;
    for (;; sleepSeconds(kAskSeconds)) {
        const int result = av_read_frame(container_.get(), &packet);
        if (!isCamera_ || result != AVERROR(EAGAIN)) return result;
        if (steadySeconds() > deadline) throw Failure("the camera gives no pictures");
    }
}

/// A container gives a clip's palette once, with a packet that a seek may pass over.
void Demuxer::keepPalette(AVPacket& packet) {
    std::size_t size = 0;
    if (const std::uint8_t* given = av_packet_get_side_data(&packet, AV_PKT_DATA_PALETTE, &size)) {
        palette_.assign(given, given + size);
    } else if (!palette_.empty()) {
        std::uint8_t* copy = av_packet_new_side_data(&packet, AV_PKT_DATA_PALETTE, palette_.size());
        if (copy != nullptr) std::ranges::copy(palette_, copy);
    }
}

/// Where frames are reordered, a key frame is shown later than it is decoded. An MXF that says otherwise has only
/// numbered its packets.
void Demuxer::dropFalseShowTime(AVPacket& packet) {
    const bool isReorderedMxf = stream().codecpar->video_delay > 0 && isAmong(container_->iformat, "mxf");
    if (isReorderedMxf && (packet.flags & AV_PKT_FLAG_KEY) != 0) hasFalseShowTimes_ = packet.pts == packet.dts;
    if (hasFalseShowTimes_) packet.pts = AV_NOPTS_VALUE;
}

Packet Demuxer::next() {
    hasRead_ = true;
    for (Packet packet(av_packet_alloc());; av_packet_unref(packet.get())) {
        const int result = read(*packet);
        if (result == AVERROR_EOF) return nullptr;
        check(result, isCamera_ ? "the camera has gone" : "it cannot be read any more");
        if (packet->stream_index != index_ || packet->size == 0) continue;
        keepPalette(*packet);
        dropFalseShowTime(*packet);
        if ((packet->flags & AV_PKT_FLAG_KEY) != 0) keyWantedBy_.reset();
        if (!keyWantedBy_) return packet;
        if (packet->dts != AV_NOPTS_VALUE && packet->dts > *keyWantedBy_) return nullptr;
    }
}

void Demuxer::prepareSeek() {
    if (!hasRead_) next();  // For its palette.
    keyWantedBy_.reset();
}

void Demuxer::rewind() {
    prepareSeek();
    if (isAmong(container_->iformat, kBroadcastFormats)) {
        check(av_seek_frame(container_.get(), -1, 0, AVSEEK_FLAG_BYTE), "it cannot be rewound");
        return;
    }
    const std::int64_t first = stream().start_time != AV_NOPTS_VALUE ? stream().start_time : 0;
    if (av_seek_frame(container_.get(), index_, first, AVSEEK_FLAG_BACKWARD) < 0)
        check(av_seek_frame(container_.get(), index_, first, 0), "it cannot be rewound");
}

void Demuxer::seek(std::int64_t stamp) {
    prepareSeek();
    if (av_seek_frame(container_.get(), index_, stamp, AVSEEK_FLAG_BACKWARD) < 0) return rewind();
    keyWantedBy_ = stamp;
}

}  // namespace pvj::av
