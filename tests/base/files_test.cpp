#include <sys/wait.h>
#include <unistd.h>

#include <csignal>

#include "support/rig.hpp"

namespace pvj::test {

TEST_CASE("killed at any moment of a save, the file is the old one or the new one") {
    const Folder folder;
    const std::array<std::string, 2> versions{std::string(300'000, 'a'), std::string(200'000, 'b')};
    const Path file = folder.write("state.yaml", versions[0]);
    for (std::uint64_t trial = 0; trial < 60; ++trial) {
        const pid_t saver = fork();
        REQUIRE(saver >= 0);
        if (saver == 0) {
            for (std::size_t turn = 1;; ++turn) writeFileWhole(file, versions[turn % 2]);
        }
        sleepSeconds(static_cast<double>(randomAt(8, trial) % 100) * 1e-4);
        kill(saver, SIGKILL);
        waitpid(saver, nullptr, 0);
        REQUIRE(std::ranges::count(versions, readFile(file, 1U << 20U)) == 1);
    }
}

}  // namespace pvj::test
