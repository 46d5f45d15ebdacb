#include <atomic>

#include "support/pixels.hpp"

namespace pvj::test {
namespace {

using Need = PictureLoader::Need;
using State = PictureStatus::State;

/// Huge photos on a disk that the test can stall.
class SlowDisk : public PictureSource {
public:
    Picture decode(const std::string& /*path*/, std::size_t maxPixels) const override {
        while (stalled) sleepSeconds(0.001);
        if (halfCopied.exchange(false)) throw Failure("it is cut short");
        const int side = static_cast<int>(std::sqrt(static_cast<double>(maxPixels)));
        Image image{{side, side}, {}};
        image.pixels.assign(image.size.area() * 4, 255);
        Picture picture = preparePicture(image);
        picture.reduced = true;
        picture.aspect = static_cast<double>(saves);
        ++decodes;
        return picture;
    }
    double probe(const std::string& /*path*/) const override { return 1; }
    Revision revision(const std::string& /*path*/) const override { return saves; }

    std::atomic<Revision> saves = 1;  ///< Shows as the aspect. 0 stands for a file that has gone.
    mutable std::atomic<int> decodes = 0;
    std::atomic<bool> stalled = false;
    mutable std::atomic<bool> halfCopied = false;
};

struct CacheRig {
    /// Frames until all of `first` to `last` are ready, holding each to the upload budget.
    int load(int first, int last) {
        for (int frames = 0;; ++frames) {
            bool ready = true;
            for (int index = first; index <= last; ++index)
                ready = cache.request(std::to_string(index), Need::Now).state == State::Ready && ready;
            cache.update();
            REQUIRE(cache.uploadedLastFrame() <= budget.uploadBytesPerFrame);
            if (ready) return frames;
            REQUIRE(frames < 100'000);
            sleepSeconds(0.0005);
        }
    }

    HeadlessContext context;
    Log log{Log::Output::None};
    SlowDisk disk;
    PictureBudget budget{8U << 20U, 100'000, 250'000};
    PictureCache cache{disk, budget, log};
};

}  // namespace

TEST_CASE("frames go on while the disk stalls, and an upload is spread under its budget") {
    CacheRig rig;
    rig.load(0, 0);
    rig.disk.stalled = true;
    for (int frame = 0; frame < 500; ++frame) {
        CHECK(rig.cache.request("0", Need::Now).state == State::Ready);
        CHECK(rig.cache.request("1", Need::Now).state == State::Loading);
        rig.cache.update();
    }
    rig.disk.stalled = false;
    CHECK(rig.load(1, 1) >= 13);  // 1.33 MB at 0.1 MB a frame
}

TEST_CASE("a picture that was still being copied is tried again") {
    CacheRig rig;
    rig.disk.halfCopied = true;
    rig.load(0, 0);
    CHECK(rig.log.warnings() == std::vector<std::string>{"skipping 0: it is cut short"});
}

TEST_CASE("a picture saved again is decoded once more, and the old one holds meanwhile or if the file goes") {
    CacheRig rig;
    rig.load(0, 0);
    const auto frame = [&rig] {
        const PictureStatus status = rig.cache.request("0", Need::Now);
        REQUIRE(status.state == State::Ready);
        rig.cache.update();
        sleepSeconds(0.0005);
        return status.aspect;
    };
    rig.disk.halfCopied = true;
    rig.disk.saves = 2;
    for (int frames = 0; frame() != 2; ++frames) REQUIRE(frames < 100'000);
    rig.disk.saves = 0;
    for (int frames = 0; frames < 200; ++frames) REQUIRE(frame() == 2);
    CHECK(rig.disk.decodes == 2);
}

TEST_CASE("picture memory stays in its budget through a long playlist, and with many pictures at once") {
    CacheRig rig;
    for (int index = 0; index < 25; ++index) {
        rig.load(index, index);
        REQUIRE(rig.cache.residentBytes() <= rig.budget.memoryBytes);
    }
    rig.load(100, 163);
    CHECK(rig.cache.residentBytes() <= rig.budget.memoryBytes);
}

}  // namespace pvj::test
