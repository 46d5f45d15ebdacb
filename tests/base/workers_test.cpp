#include <atomic>
#include <latch>
#include <thread>

#include "base/fault_guard.hpp"
#include "base/threads/file_watcher.hpp"
#include "base/threads/parallel_copier.hpp"
#include "base/threads/pipeline_stage.hpp"
#include "support/rig.hpp"

namespace pvj::test {

TEST_CASE("a stuck job holds only its own queue, where the latest job takes the place of those that wait") {
    Log log(Log::Output::None);
    std::latch started(1), unstuck(1);
    std::atomic<bool> otherQueueRan = false;
    std::vector<int> ran;
    {
        WorkerPool pool(log);
        pool.post("stick", [&] {
            started.count_down();
            unstuck.wait();
        });
        started.wait();
        for (int job = 1; job <= 3; ++job) pool.postLatest("stick", [&ran, job] { ran.push_back(job); });
        pool.post("disk", [] { throw Failure("it is full"); });
        pool.post("disk", [&] { otherQueueRan = true; });
        repeatUntil([&] { return otherQueueRan.load(); });
        CHECK(pool.isBusy("stick"));
        unstuck.count_down();
    }
    CHECK(ran == std::vector{3});
    CHECK(wasWarned(log, "it is full"));
}

TEST_CASE("jobs that several threads post to new queues all run before the pool has ended") {
    Log log(Log::Output::None);
    std::atomic<int> ran = 0;
    {
        WorkerPool pool(log);
        std::array<std::jthread, 4> posters;
        for (std::jthread& poster : posters) {
            poster = std::jthread([&] {
                for (int job = 0; job < 200; ++job) pool.post(std::to_string(job), [&ran] { ++ran; });
            });
        }
    }
    CHECK(ran == 800);
}

TEST_CASE("a stage of a pipeline runs every job in order, and none after one has failed") {
    std::vector<int> done;
    PipelineStage stage(2);
    for (int job = 0; job < 500; ++job) stage.post([&done, job] { done.push_back(job); });
    stage.wait();
    CHECK(done.size() == 500);
    CHECK(std::ranges::is_sorted(done));

    const auto postMore = [&] {
        stage.post([] { throw Failure("the disk is full"); });
        for (int job = 0; job < 10; ++job) stage.post([&done] { done.clear(); });
    };
    CHECK_THROWS_WITH(postMore(), "the disk is full");
    CHECK_THROWS_WITH(stage.wait(), "the disk is full");
    CHECK(done.size() == 500);
}

TEST_CASE("the watcher reports a save in place, a save by rename and a deletion, each once") {
    const Folder folder;
    Log log(Log::Output::None);
    FileWatcher watcher(log, WorkerPool::Mode::Inline);
    FileWatcher::Watch watch(watcher), other(watcher);
    const Path file = folder.write("set.yaml", "one");
    watch.setPaths({file});
    other.setPaths({folder.write("venue.yaml")});
    double now = 0;
    using Changes = std::vector<FileWatcher::Change>;
    const auto changesInASecond = [&] {
        Changes changes;
        for (int frame = 0; frame < 60; ++frame) {
            watcher.poll(now += kFrame);
            const FileWatcher::Change change = watch.takeChange();
            if (change != FileWatcher::Change::None) changes.push_back(change);
        }
        return changes;
    };
    CHECK(changesInASecond() == Changes{FileWatcher::Change::FirstCheck});
    CHECK(changesInASecond().empty());
    folder.write("set.yaml", "longer");
    CHECK(changesInASecond() == Changes{FileWatcher::Change::Changed});
    writeFileWhole(file, "LONGER");
    CHECK(changesInASecond() == Changes{FileWatcher::Change::Changed});
    std::filesystem::remove(file);
    CHECK(changesInASecond() == Changes{FileWatcher::Change::Changed});
    CHECK(other.takeChange() == FileWatcher::Change::FirstCheck);
}

TEST_CASE("a part that fails is switched off, and says so once") {
    Log log(Log::Output::None);
    FaultGuard guard("the trails", log);
    int runs = 0;
    const auto fail = [&runs] {
        ++runs;
        throw std::out_of_range("no texture");
    };
    for (int frame = 0; frame < 3; ++frame) CHECK_FALSE(guard.run(fail));
    CHECK(runs == 1);
    CHECK(log.warnings() == std::vector<std::string>{"switched off the trails: no texture"});
}

TEST_CASE("a new warning is given after any number of others") {
    Log log(Log::Output::None);
    for (int file = 0; file < 5000; ++file) log.warnOnce("skipping " + std::to_string(file));
    log.warnOnce("cannot write");
    log.warnOnce("skipping 4999");
    CHECK(log.lastLine().text == "cannot write");
}

TEST_CASE("a parallel copy is whole when it returns, and touches nothing beside its blocks") {
    constexpr std::size_t kMostBytes = 3'000'001;
    std::vector<std::uint8_t> source(kMostBytes + 20);
    for (std::size_t at = 0; at < source.size(); ++at) source[at] = static_cast<std::uint8_t>(1 + at % 251);
    for (const std::size_t helpers : {0, 3}) {
        ParallelCopier copier(helpers);
        for (std::size_t round = 0; round < 20; ++round) {
            const auto first = std::span(source).subspan(round, round % 4 == 0 ? round : kMostBytes - round);
            const auto second = std::span(source).first(round * 1000);
            std::vector<std::uint8_t> expected(first.size() + second.size() + 3);
            std::vector<std::uint8_t> copied = expected;
            const std::size_t secondStart = first.size() + 2;
            std::ranges::copy(first, &expected[1]);
            std::ranges::copy(second, &expected[secondStart]);
            copier.copy(std::array{ParallelCopier::Block{.from = first, .to = &copied[1]},
                                   ParallelCopier::Block{.from = second, .to = &copied[secondStart]}});
            const bool isSame = copied == expected;
            REQUIRE(isSame);
        }
    }
}

}  // namespace pvj::test
