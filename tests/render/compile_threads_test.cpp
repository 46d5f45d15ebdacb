#include "render/compile_threads.hpp"

#include <latch>

#include "support/rig.hpp"

namespace pvj::test {

TEST_CASE("a compile that hangs does not hold back a later one") {
    Log log(Log::Output::None);
    std::latch released(1);
    CompileThreads<std::string> threads(log, {});
    threads.start([&released] {
        released.wait();
        return "slow";
    });
    threads.start([] { return "quick"; });

    std::vector<std::string> results;
    const auto hasResults = [&] { return !(results = threads.takeFinished()).empty(); };
    repeatUntil(hasResults);
    CHECK(results == std::vector<std::string>{"quick"});
    released.count_down();
    repeatUntil(hasResults);
    CHECK(results == std::vector<std::string>{"slow"});
}

}  // namespace pvj::test
