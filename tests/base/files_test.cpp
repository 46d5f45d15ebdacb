#include <sys/wait.h>
#include <unistd.h>

#include <csignal>

#include "support/rig.hpp"

namespace pvj::test {

TEST_CASE("killed at any moment of a save, the file is the old one or the new one") {
    const Folder folder;
    const std::array<std::string, 2> versions{std::string(300'000, 'a'), std::string(200'000, 'b')};
    const Path file = folder.write("state.yaml", versions[0]);
    std::set<std::string> found;
    // It goes on until kills have left both versions, which shows that the child does write.
    for (std::uint64_t trial = 0; trial < 60 || found.size() < 2; ++trial) {
        REQUIRE(trial < 5000);
        const pid_t saver = fork();
        REQUIRE(saver >= 0);
        if (saver == 0) {
            for (std::size_t turn = 1;; ++turn) writeFileWhole(file, versions[turn % 2]);
        }
        sleepSeconds(static_cast<double>(randomAt(8, trial) % 100) * 1e-4);
        kill(saver, SIGKILL);
        waitpid(saver, nullptr, 0);
        const std::string left = readFile(file, 1U << 20U);
        REQUIRE(std::ranges::count(versions, left) == 1);
        found.insert(left);
    }
}

TEST_CASE("a file that is set aside never takes the place of an earlier one") {
    const Folder folder;
    const Path first = setAside(folder.write("learned.yaml", "one"));
    const Path second = setAside(folder.write("learned.yaml", "two"));
    CHECK_FALSE(isThere(folder.path / "learned.yaml"));
    CHECK(readFile(first, 9) == "one");
    CHECK(readFile(second, 9) == "two");
}

}  // namespace pvj::test
