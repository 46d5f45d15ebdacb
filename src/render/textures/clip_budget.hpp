#pragma once

#include <span>
#include <vector>

#include "picture/clip_load.hpp"
#include "picture/video_stream.hpp"

namespace pvj {

/// What all the clips of a show may use together.
struct ClipBudget {
    double pixelRate = 0;              ///< Of decoding, counted as in `ClipLoad`.
    std::size_t memoryBytes = 0;       ///< For decoders, their frames and their textures.
    std::size_t backwardBytes = 0;     ///< On top of that, for the chunks of clips that go backwards.
    std::size_t atHandBytes = 0;       ///< On top of that, for the clips that are kept at hand.
    std::size_t decoders = 128;        ///< Each has a thread and an open file.
    std::size_t roomyDecoders = 16;    ///< So many of them may have more threads, and decode further ahead.
    std::size_t hardwareDecoders = 0;  ///< So many may be on the graphics card.
    /// What those may decode together, as `pixelRate` is counted. It is four clips of 2160p60, which a laptop's card of
    /// today is made for.
    double hardwarePixelRate = 2.1e9;

    static constexpr std::size_t kUsualHardwareDecoders = 12;

    static ClipBudget ofThisMachine();
};

/// One clip at one moment, however many portals show it.
struct ClipDemand {
    std::size_t file = 0;  ///< The same number for all the moments of one file.
    ClipLoad load{};
    bool goesBackwards = false;  ///< In some of its laps.
    bool isOnHardware = false;   ///< The graphics card decodes it now.
    bool isRefusedByHardware = false;
};

/// What a demand gets.
struct ClipGrant {
    enum class Kind {
        OwnDecoder,
        Borrows,     ///< It shows what a more important player of the same file shows.
        TakesTurns,  ///< It has a decoder only now and then, for one frame.
    };
    Kind kind = Kind::OwnDecoder;
    double pace = 1;  ///< Below 1 it plays in slow motion, and so decodes fewer frames a second.
    StreamAllowance allowance{};

    bool isInFull() const { return kind == Kind::OwnDecoder && pace >= 1; }
};

/// How many frames a chunk has under a lean allowance, for a clip that goes backwards.
std::size_t leanChunkFrames(const ClipLoad& load);
/// The least with which a clip plays smoothly.
StreamAllowance leanAllowance(const ClipDemand& demand);
/// Roughly the memory of a decoder and of the frames that it has ready.
std::size_t streamBytes(const ClipDemand& demand, const StreamAllowance& allowance);

/// One grant for each demand. The demands come most important first.
std::vector<ClipGrant> shareOut(const ClipBudget& budget, std::span<const ClipDemand> demands);

}  // namespace pvj
