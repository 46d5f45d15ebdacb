#include "render/textures/clip_budget.hpp"

#include <set>
#include <thread>

#include "base/system/system.hpp"

namespace pvj {
namespace {

using GrantKind = ClipGrant::Kind;

/// One thread decodes about four times this, which leaves room for a higher `clip_rate`. 1080p30 is within it.
constexpr double kOneThreadPixelRate = 70e6;
/// While the budget allows, clips are slowed no further than to the first pace. They never go below the second.
constexpr double kFairPace = 0.25;
constexpr double kSlowestPace = 0.1;

bool needsChunks(const ClipDemand& demand) {
    return demand.goesBackwards && !demand.load.isIntraOnly;
}

/// Going backwards, frames are decoded more than once.
double decodingWorkOf(const ClipDemand& demand) {
    if (!demand.goesBackwards) return demand.load.pixelRate;
    return demand.load.pixelRate * (demand.load.isIntraOnly ? 1.25 : 2);
}

/// The processor's part of that. For a clip on the card, it only copies the frames.
double workOf(const ClipDemand& demand) {
    constexpr double kShareLeftByHardware = 0.2;
    return decodingWorkOf(demand) * (demand.isOnHardware ? kShareLeftByHardware : 1);
}

/// The chunks of clips that need them have a budget of their own.
std::size_t playerBytes(const ClipDemand& demand, StreamAllowance allowance) {
    if (needsChunks(demand)) allowance.backwardBytes = 0;
    const std::size_t pictureWithMipmaps = demand.load.pixels * 16 / 3;
    const std::size_t planesAndTheirBuffer = 2 * demand.load.frameBytes;
    return streamBytes(demand, allowance) + pictureWithMipmaps + planesAndTheirBuffer;
}

/// For each demand, whether a more important one is of the same file.
std::vector<bool> repeatsAmong(std::span<const ClipDemand> demands) {
    std::set<std::size_t> files;
    std::vector<bool> repeats;
    for (const ClipDemand& demand : demands) repeats.push_back(!files.insert(demand.file).second);
    return repeats;
}

// Every file gets a lean decoder before any gets a second one. What memory is left then makes the first ones roomy.
void shareMemory(const ClipBudget& budget, std::span<const ClipDemand> demands, const std::vector<bool>& repeats,
                 std::vector<ClipGrant>& grants) {
    std::size_t bytes = 0;
    std::size_t decoders = 0;
    for (const bool isRepeat : {false, true}) {
        for (std::size_t index = 0; index < demands.size(); ++index) {
            if (repeats[index] != isRepeat) continue;
            const ClipDemand& demand = demands[index];
            ClipGrant& grant = grants[index];
            grant.allowance = leanAllowance(demand);
            const std::size_t needed = playerBytes(demand, grant.allowance);
            const bool fits = decoders == 0 || (decoders < budget.decoders && bytes + needed <= budget.memoryBytes);
            if (!fits) {
                grant.kind = isRepeat ? GrantKind::Borrows : GrantKind::TakesTurns;
                continue;
            }
            bytes += needed;
            ++decoders;
        }
    }
    for (std::size_t index = 0; index < std::min(demands.size(), budget.roomyDecoders); ++index) {
        ClipGrant& grant = grants[index];
        const StreamAllowance roomy{.backwardBytes = grant.allowance.backwardBytes};
        const std::size_t more = playerBytes(demands[index], roomy) - playerBytes(demands[index], grant.allowance);
        if (grant.kind != GrantKind::OwnDecoder || bytes + more > budget.memoryBytes) continue;
        bytes += more;
        grant.allowance = roomy;
    }
}

// Clips play at their own speed, the most important first, for as long as that leaves a fair pace for all the files
// after them. Half the budget goes to such clips in any case. Of the rest, repeats borrow, and the others share what
// is left by playing slowly, all at one pace.
void shareDecoding(const ClipBudget& budget, std::span<const ClipDemand> demands, const std::vector<bool>& repeats,
                   std::vector<ClipGrant>& grants) {
    double workOfLaterFiles = 0;
    for (std::size_t index = 0; index < demands.size(); ++index) {
        if (grants[index].kind == GrantKind::OwnDecoder && !repeats[index]) workOfLaterFiles += workOf(demands[index]);
    }
    double fullWork = 0;
    double slowedWork = 0;
    std::vector<ClipGrant*> slowed;
    for (std::size_t index = 0; index < demands.size(); ++index) {
        if (grants[index].kind != GrantKind::OwnDecoder) continue;
        const double work = workOf(demands[index]);
        if (!repeats[index]) workOfLaterFiles -= work;
        const double reserved = std::min(kFairPace * (slowedWork + workOfLaterFiles), budget.pixelRate / 2);
        if (fullWork == 0 || work == 0 || fullWork + work + reserved <= budget.pixelRate) {
            fullWork += work;
        } else if (repeats[index]) {
            grants[index].kind = GrantKind::Borrows;
        } else {
            slowedWork += work;
            slowed.push_back(&grants[index]);
        }
    }
    for (ClipGrant* grant : slowed)
        grant->pace = std::clamp((budget.pixelRate - fullWork) / slowedWork, kSlowestPace, 1.0);
}

// Clips that are on the card stay there, since each move costs a second decoder for a while. The most important of
// the others get what room is left.
void shareHardware(const ClipBudget& budget, std::span<const ClipDemand> demands, std::vector<ClipGrant>& grants) {
    std::size_t decoders = 0;
    double work = 0;
    for (const bool isThere : {true, false}) {
        for (std::size_t index = 0; index < demands.size(); ++index) {
            const ClipDemand& demand = demands[index];
            if (demand.isOnHardware != isThere || !demand.load.suitsHardware || demand.isRefusedByHardware) continue;
            if (grants[index].kind != GrantKind::OwnDecoder || decoders == budget.hardwareDecoders) continue;
            if (work + decodingWorkOf(demand) > budget.hardwarePixelRate) continue;
            grants[index].allowance.mayUseHardware = true;
            work += decodingWorkOf(demand);
            ++decoders;
        }
    }
}

void shareChunks(const ClipBudget& budget, std::span<const ClipDemand> demands, std::vector<ClipGrant>& grants) {
    std::vector<ClipGrant*> sharers;
    for (std::size_t index = 0; index < demands.size(); ++index) {
        if (grants[index].kind == GrantKind::OwnDecoder && needsChunks(demands[index]))
            sharers.push_back(&grants[index]);
    }
    for (ClipGrant* grant : sharers)
        grant->allowance.backwardBytes =
            std::min(budget.backwardBytes / sharers.size(), StreamAllowance::kMostBackwardBytes);
}

}  // namespace

ClipBudget ClipBudget::ofThisMachine() {
    // A core decodes 250 to 330 million pixels a second, and has other work too.
    constexpr double kPixelRateOfCore = 150e6;
    const std::size_t memory = physicalMemoryBytes();
    return {.pixelRate = kPixelRateOfCore * std::max(std::thread::hardware_concurrency(), 1U),
            .memoryBytes = memory / 4,
            .backwardBytes = memory / 8,
            .atHandBytes = memory / 16};
}

std::size_t leanChunkFrames(const ClipLoad& load) {
    const std::size_t mostThatFit = StreamAllowance::kMostBackwardBytes / 2 / std::max<std::size_t>(load.frameBytes, 1);
    return std::clamp<std::size_t>(mostThatFit, 2, load.isIntraOnly ? 8 : 30);
}

StreamAllowance leanAllowance(const ClipDemand& demand) {
    return {.hasOneThread = decodingWorkOf(demand) <= kOneThreadPixelRate,
            .framesAhead = 3,
            .backwardBytes = 2 * leanChunkFrames(demand.load) * demand.load.frameBytes};
}

std::size_t streamBytes(const ClipDemand& demand, const StreamAllowance& allowance) {
    const std::size_t framesReferredTo = demand.load.isIntraOnly ? 2 : 7;
    const std::size_t framesInThreads = allowance.hasOneThread ? 0 : 4;
    const std::size_t frames = allowance.framesAhead + framesReferredTo + framesInThreads;
    return frames * demand.load.frameBytes + (demand.goesBackwards ? allowance.backwardBytes : 0);
}

std::vector<ClipGrant> shareOut(const ClipBudget& budget, std::span<const ClipDemand> demands) {
    const std::vector<bool> repeats = repeatsAmong(demands);
    std::vector<ClipGrant> grants(demands.size());
    shareMemory(budget, demands, repeats, grants);
    shareDecoding(budget, demands, repeats, grants);
    shareHardware(budget, demands, grants);
    shareChunks(budget, demands, grants);
    return grants;
}

}  // namespace pvj
