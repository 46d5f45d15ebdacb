#include <atomic>

#include "support/pixels.hpp"

namespace pvj::test {
namespace {

using Need = PictureLoader::Need;
using State = PictureStatus::State;

/// Huge photos on a disk that the test can stall.
class SlowDisk : public SourceProvider {
public:
    Picture decode(const SourceSpec& /*source*/, std::size_t maxPixels) const override {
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

    std::atomic<int> saves = 1;  ///< Shows as the aspect.
    mutable std::atomic<int> decodes = 0;
    std::atomic<bool> stalled = false;
    mutable std::atomic<bool> halfCopied = false;
};

struct CacheRig {
    SourceSpec source(int number) const { return SourceSpec::fromPath(folder.path / std::to_string(number)); }
    void update() {
        watcher.poll(now += kFrame);
        cache.update();
    }

    /// Frames until all of `first` to `last` are ready, holding each to the upload budget.
    int load(int first, int last) {
        for (int frames = 0;; ++frames) {
            bool ready = true;
            for (int index = first; index <= last; ++index)
                ready = cache.request(source(index), Need::Now).state == State::Ready && ready;
            update();
            REQUIRE(cache.uploadedLastFrame() <= budget.uploadBytesPerFrame);
            if (ready) return frames;
            REQUIRE(frames < 100'000);
            sleepSeconds(0.0005);
        }
    }

    Folder folder;
    double now = 0;
    HeadlessContext context;
    Log log{Log::Output::None};
    SlowDisk disk;
    PictureBudget budget{8U << 20U, 100'000, 250'000};
    FileWatcher watcher{log, WorkerPool::Mode::Inline};
    PictureCache cache{disk, budget, log, &watcher};
};

}  // namespace

TEST_CASE("frames go on while the disk stalls, and an upload is spread under its budget") {
    CacheRig rig;
    rig.load(0, 0);
    rig.disk.stalled = true;
    for (int frame = 0; frame < 500; ++frame) {
        CHECK(rig.cache.request(rig.source(0), Need::Now).state == State::Ready);
        CHECK(rig.cache.request(rig.source(1), Need::Now).state == State::Loading);
        rig.cache.update();
    }
    rig.disk.stalled = false;
    CHECK(rig.load(1, 1) >= 13);  // 1.33 MB at 0.1 MB a frame
}

TEST_CASE("a picture that was still being copied is tried again") {
    CacheRig rig;
    rig.disk.halfCopied = true;
    rig.load(0, 0);
    CHECK(rig.log.warnings() == std::vector<std::string>{"skipping " + rig.source(0).name + ": it is cut short"});
}

TEST_CASE("a picture saved again is decoded once more, and the old one holds meanwhile or if the file goes") {
    CacheRig rig;
    rig.folder.write("0", "first");
    rig.load(0, 0);
    const auto frame = [&rig] {
        const PictureStatus status = rig.cache.request(rig.source(0), Need::Now);
        REQUIRE(status.state == State::Ready);
        rig.update();
        sleepSeconds(0.0005);
        return status.aspect;
    };
    rig.disk.halfCopied = true;
    rig.disk.saves = 2;
    rig.folder.write("0", "the second");
    for (int frames = 0; frame() != 2; ++frames) REQUIRE(frames < 100'000);
    std::filesystem::remove(rig.source(0).name);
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

TEST_CASE("a title that keeps changing leaves only its last texts in memory, and pushes no photo out") {
    CacheRig rig;
    rig.load(0, 0);
    const std::size_t onePicture = rig.cache.residentBytes();
    for (int second = 0; second < 12; ++second) {
        repeatUntil([&] {
            const bool isReady = rig.cache.request(SourceSpec::ofText(std::to_string(second)), Need::Now).isReady();
            rig.update();
            return isReady;
        });
    }
    CHECK(rig.cache.residentBytes() == 4 * onePicture);
    CHECK(rig.cache.find(rig.source(0)) != nullptr);
    CHECK(rig.cache.find(SourceSpec::ofText("10")) != nullptr);
}

}  // namespace pvj::test
