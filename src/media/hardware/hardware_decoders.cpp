#include "media/hardware/hardware_decoders.hpp"

#include <cstring>

#include "base/diagnostics.hpp"
#include "media/hardware/hardware_device.hpp"
#include "picture/clip_span.hpp"

namespace pvj {
namespace {

bool haveSameRow(const ComponentSamples& one, const ComponentSamples& other, std::size_t row) {
    const auto width = static_cast<std::size_t>(one.size.width);
    if (one.step == 1 && other.step == 1)
        return std::memcmp(one.data + row * one.stride, other.data + row * other.stride, width) == 0;
    for (std::size_t column = 0; column < width; ++column) {
        if (one.at(column, row) != other.at(column, row)) return false;
    }
    return true;
}

/// Whether the luma is the same all along a diagonal. Such a frame, as at the start of a fade, proves little.
bool looksPlain(const VideoFrame& frame) {
    const ComponentSamples luma = frame.samplesOf(0);
    for (int row = 0; row < luma.size.height; ++row) {
        if (luma.at(row * luma.size.width / luma.size.height, row) != luma.at(0, 0)) return false;
    }
    return true;
}

/// Opens the machine's device once, however many threads ask.
class SharedDevice {
public:
    const av::HardwareDevice& get() {
        const std::scoped_lock lock(mutex_);
        try {
            if (!device_ && failure_.empty()) device_.emplace();
        } catch (const Failure& failure) {
            failure_ = failure.what();
        }
        if (!device_) throw Failure(failure_);
        return *device_;
    }

private:
    std::mutex mutex_;
    std::optional<av::HardwareDevice> device_;
    std::string failure_;
};

/// Whether two frames of Y, U and V show the same, however their planes are packed.
bool haveSameSamples(const VideoFrame& one, const VideoFrame& other) {
    if (one.layout != VideoFrame::Layout::Yuv || other.layout != VideoFrame::Layout::Yuv) return false;
    const auto codingOf = [](const VideoFrame& frame) {
        const ColorCoding& color = frame.color;
        return std::tuple(color.matrix, color.weights, color.bits, color.fullRange, color.transfer, color.primaries);
    };
    if (codingOf(one) != codingOf(other) || one.orientation != other.orientation) return false;
    for (std::size_t component = 0; component < 3; ++component) {
        const ComponentSamples ofOne = one.samplesOf(component);
        const ComponentSamples ofOther = other.samplesOf(component);
        if (ofOne.size != ofOther.size) return false;
        for (int row = 0; row < ofOne.size.height; ++row) {
            if (!haveSameRow(ofOne, ofOther, static_cast<std::size_t>(row))) return false;
        }
    }
    return true;
}

}  // namespace

HardwareDecoders::HardwareDecoders()
    : HardwareDecoders([device = std::make_shared<SharedDevice>()](
                           const SourceSpec& source) { return openClipOn(device->get(), source); },
                       [](const SourceSpec& source) { return openClip(source, 1); }) {}

bool HardwareDecoders::Record::isTrusted() const {
    // So many frames hold every kind: a key frame, and those that lean on earlier and on later ones.
    constexpr int kTellingFrames = 6;
    return !hasDiffered && tellingMatches >= kTellingFrames;
}

bool HardwareDecoders::compare(const std::string& format, const VideoFrame& onCard, const VideoFrame& inSoftware) {
    const bool isSame =
        std::abs(onCard.time - inSoftware.time) <= ClipSpan::kStampSlack && haveSameSamples(onCard, inSoftware);
    const std::scoped_lock lock(mutex_);
    Record& record = records_[format];
    if (!isSame) record.hasDiffered = true;
    if (isSame && !record.isTrusted() && !looksPlain(inSoftware)) ++record.tellingMatches;
    return record.isTrusted();
}

// If the clip starts with a long black, the format stays open, and the comparison goes on while the clip plays.
void HardwareDecoders::compareFirstFrames(Clip& onCard, const SourceSpec& source, const std::string& format) {
    constexpr int kMostFrames = 30;
    const std::unique_ptr<Clip> inSoftware = inSoftware_(source);
    for (int count = 0; count < kMostFrames && !recordOf(format).hasDiffered; ++count) {
        const std::shared_ptr<VideoFrame> right = inSoftware->next();
        if (!right) return;
        const std::shared_ptr<VideoFrame> tried = onCard.next();
        if (!tried) throw Failure("its decoder loses frames of this clip");
        if (compare(format, *tried, *right)) return;
    }
}

std::unique_ptr<Clip> HardwareDecoders::open(const SourceSpec& source, const std::string& format) {
    if (recordOf(format).hasDiffered) throw Failure(refusalOf(format));
    std::unique_ptr<Clip> clip = onCard_(source);
    const std::scoped_lock trial(trialMutex_);
    if (!recordOf(format).isTrusted()) compareFirstFrames(*clip, source, format);
    if (recordOf(format).hasDiffered) throw Failure(refusalOf(format));
    return clip;
}

HardwareDecoders::Record HardwareDecoders::recordOf(const std::string& format) const {
    const std::scoped_lock lock(mutex_);
    const auto found = records_.find(format);
    return found != records_.end() ? found->second : Record{};
}

std::string HardwareDecoders::refusalOf(const std::string& format) const {
    return recordOf(format).hasDiffered ? "its frames of " + format + " differ from the processor's" : "";
}

}  // namespace pvj
