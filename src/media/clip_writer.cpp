#include "media/clip_writer.hpp"

#include <fcntl.h>
#include <unistd.h>

#include <array>
#include <utility>

#include "base/diagnostics.hpp"
#include "base/text.hpp"
#include "base/threads/pipeline_stage.hpp"
#include "media/muxer.hpp"

namespace pvj {
namespace {

struct ClipKind {
    std::string_view ending;
    const char *container, *video, *options, *audio;
    AVPixelFormat opaque, transparent;
    AVSampleFormat samples;
};

constexpr std::array kClipKinds{ClipKind{".mp4", "mp4", "libx264", "crf=16:preset=medium", "aac", AV_PIX_FMT_YUV420P,
                                         AV_PIX_FMT_YUV420P, AV_SAMPLE_FMT_FLTP},
                                ClipKind{".mov", "mov", "prores_ks", "profile=4444", "pcm_s16le", AV_PIX_FMT_YUV444P10,
                                         AV_PIX_FMT_YUVA444P10, AV_SAMPLE_FMT_S16},
                                ClipKind{".webm", "webm", "libvpx-vp9", "crf=20:b=0:cpu-used=3:row-mt=1", "libopus",
                                         AV_PIX_FMT_YUV420P, AV_PIX_FMT_YUVA420P, AV_SAMPLE_FMT_FLT}};

const ClipKind* clipKindOf(const Path& file) {
    const auto* found = std::ranges::find(kClipKinds, foldCase(file.extension().string()), &ClipKind::ending);
    return found == kClipKinds.end() ? nullptr : found;
}

av::Recipe recipeFor(const ClipKind& kind, ClipFormat format) {
    av::Recipe recipe{.video = kind.video,
                      .videoOptions = kind.options,
                      .pixels = format.transparent ? kind.transparent : kind.opaque,
                      .sound = kind.audio,
                      .samples = kind.samples};
    // H.264 halves the colour only at even sizes.
    if (kind.ending == ".mp4" && (format.size.width % 2 != 0 || format.size.height % 2 != 0))
        recipe.pixels = AV_PIX_FMT_YUV444P;
    return recipe;
}

/// The encoder has these to go on with while the renderer waits for a picture to be decoded.
std::size_t framesAheadOfEncoder(Size size) {
    constexpr std::size_t kPixels = std::size_t{48} * 1920 * 1080;
    return std::clamp<std::size_t>(kPixels / size.area(), 2, 48);
}

/// Removed unless it has been renamed.
struct PartFile {
    explicit PartFile(const Path& whole)
        : path(whole.parent_path() / ("." + whole.filename().string() + "." + std::to_string(getpid()) + ".part")) {}
    ~PartFile() {
        std::error_code ignored;
        std::filesystem::remove(path, ignored);
    }
    PartFile(const PartFile&) = delete;
    PartFile& operator=(const PartFile&) = delete;
    Path path;
};

av::Container openFile(const Path& file, const ClipKind& kind, const std::string& problem) {
    av::Container container = av::makeContainer(kind.container);
    container->flags |= AVFMT_FLAG_BITEXACT;
    av::check(avio_open(&container->pb, ("file:" + file.string()).c_str(), AVIO_FLAG_WRITE), problem);
    return container;
}

}  // namespace

struct ClipWriter::Parts {
    Parts(const Path& whole, ClipFormat format)
        : file(whole),
          part(whole),
          problem("cannot write " + whole.string()),
          container(openFile(part.path, *clipKindOf(whole), problem)),
          muxer(*container, recipeFor(*clipKindOf(whole), format), format, problem),
          encoder((format.withSound ? 2 : 1) * framesAheadOfEncoder(format.size)) {}

    Path file;
    PartFile part;
    std::string problem;
    av::Container container;
    av::Muxer muxer;
    std::int64_t frames = 0;
    // These come last, since their jobs use the rest. The converter's jobs post to the encoder.
    PipelineStage encoder;
    PipelineStage converter{4};
};

bool isClipName(const Path& file) {
    return clipKindOf(file) != nullptr;
}

ClipWriter::ClipWriter(const Path& file, ClipFormat format) : parts_(std::make_unique<Parts>(file, format)) {}

ClipWriter::~ClipWriter() = default;

void ClipWriter::addFrame(Image image) {
    parts_->converter.post([&parts = *parts_, pixels = std::move(image.pixels), number = parts_->frames++] {
        const std::shared_ptr<AVFrame> converted = parts.muxer.convert(pixels.data());
        parts.encoder.post([&parts, converted, number] { parts.muxer.addFrame(*converted, number); });
    });
}

// The sound takes the frames' way, so that the file has both in the same order however the threads run.
void ClipWriter::addSound(std::span<const float> samples) {
    parts_->converter.post([&parts = *parts_, copy = std::vector(samples.begin(), samples.end())] {
        parts.encoder.post([&parts, copy] { parts.muxer.addSound(copy); });
    });
}

void ClipWriter::finish() {
    parts_->converter.wait();
    parts_->encoder.wait();
    parts_->muxer.finish();
    av::check(avio_closep(&parts_->container->pb), parts_->problem);
    // A full disk may show only now, and the old file must not go before the new one is safe.
    const int descriptor = ::open(parts_->part.path.c_str(), O_RDONLY | O_CLOEXEC);
    const int synced = fsync(descriptor) == 0 ? 0 : AVERROR(errno);
    close(descriptor);
    av::check(synced, parts_->problem);
    std::filesystem::rename(parts_->part.path, parts_->file);
}

}  // namespace pvj
