#pragma once

#include "formats/state/take_reader.hpp"
#include "live/performance.hpp"
#include "live/state_keeper.hpp"
#include "support/rig.hpp"

namespace pvj::test {

/// Every frame of a take, with the pictures that were ready when it was recorded.
inline std::vector<FramePlan> plansOfTake(const Path& file, const std::set<std::string>& listening = {}) {
    TakeReader reader(file);
    Show show(SetWithValues{});
    FakeLoader everyPicture;
    everyPicture.listening = listening;
    std::vector<FramePlan> plans;
    while (const std::optional<FrameInput> input = reader.next(show)) {
        ReplayLoader loader(everyPicture, reader.missingPictures());
        plans.push_back(show.advance(*input, loader));
    }
    return plans;
}

/// A whole performance on a fake clock, with real files in a folder of its own. Work on files is done at once.
/// The folder starts with own.jpg, and with 1.jpg to 4.jpg in p/.
struct PerformanceRig {
    /// What lives and dies with one run of the program.
    struct Run {
        Run(const PlayOptions& options, const Start& start, Log& log)
            : disk(log, WorkerPool::Mode::Inline),
              performance(options, start, disk),
              keeper(start.crashState, nullptr, disk.saver) {}
        Disk disk;
        Performance performance;
        StateKeeper keeper;
    };

    explicit PerformanceRig(const std::string& setText) {
        for (const char* picture : {"own.jpg", "p/1.jpg", "p/2.jpg", "p/3.jpg", "p/4.jpg"}) folder.write(picture);
        options.set = writeSet(setText);
    }
    ~PerformanceRig() {
        std::error_code ignored;
        for (const Path& own : {configFolder(), stateFolder()}) std::filesystem::remove_all(own, ignored);
    }
    PerformanceRig(const PerformanceRig&) = delete;
    PerformanceRig& operator=(const PerformanceRig&) = delete;

    Path writeSet(const std::string& text) const { return folder.write("set.yaml", "version: 1\n" + text); }

    /// A run that is still going ends as in a crash.
    void start() {
        running.reset();
        running = std::make_unique<Run>(options, startByHand(options, log), log);
    }
    /// As the supervisor does it: from the texts that the show last sent, and no file.
    void restartAsSupervisor() {
        const Snapshot last = performance().snapshot();
        running.reset();
        const Start again = startAgain(options, readSetup(setupText(last.setup)),
                                       readState(stateText({.state = last.state})).state, log);
        running = std::make_unique<Run>(options, again, log);
    }
    void quit() {
        performance().finish();
        running->keeper.discard();
        running->disk.saver.finish(60);
        running.reset();
    }

    /// The engine's calls, in the engine's order.
    void step(const FrameInput& input) {
        now += input.seconds;
        running->disk.poll(now);
        performance().followFiles(loader, input.outputAspect);
        performance().finishInput(now);
        plan = performance().advance(input, loader);
        performance().takeOutput(now);
        running->keeper.keep(performance(), now);
    }
    /// A second is long enough for any file to be read or saved.
    void run(double seconds = 1) {
        constexpr double kStep = 0.125;
        for (long frame = 0; frame < std::lround(seconds / kStep); ++frame) step({.seconds = kStep});
    }

    Performance& performance() const { return running->performance; }
    const Show& show() const { return performance().show(); }
    void ask(const ShowRequest& request) const { performance().handle(request, {}, now); }
    /// Runs until the request has been answered.
    Reply replyTo(const ShowRequest& request, std::optional<Side> deck = std::nullopt) {
        constexpr std::uint64_t kNumber = 7;
        performance().handle(request, {.deck = deck, .request = kNumber}, now);
        for (int frame = 0; frame < 16; ++frame) {
            for (const Reply& reply : performance().replies().take()) {
                if (reply.asker.request == kNumber) return reply;
            }
            step({.seconds = 0.125});
        }
        FAIL("the request got no reply");
        return {};
    }
    void send(const std::string& address, const Value& value = 1.0) const {
        REQUIRE_MESSAGE(show().resolve(address), address);
        ask(request::SetValue{.address = address, .value = value});
    }
    void osc(const std::string& address, std::vector<OscArgument> arguments) const {
        performance().handle(InputEvent(OscEvent{{kLoopbackHost, 5555}, {{address, std::move(arguments)}}, now}), now);
    }
    double operator[](const std::string& address) const { return show().number(show().resolve(address).value()); }

    Folder folder;
    Log log{Log::Output::None};
    PlayOptions options;
    FakeLoader loader;
    double now = 100;
    FramePlan plan;
    std::unique_ptr<Run> running;
};

}  // namespace pvj::test
