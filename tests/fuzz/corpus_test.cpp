#include "fuzz/targets.hpp"
#include "support/rig.hpp"

namespace pvj::test {

TEST_CASE("the fuzzer's seeds are played, its findings are refused or played, and nothing else escapes") {
    int replayed = 0;
    for (const auto& entry : std::filesystem::recursive_directory_iterator(Path(PORTALVJ_FIXTURES) / "fuzz")) {
        if (entry.is_directory()) continue;
        INFO(entry.path().string());
        const bool isAccepted = fuzz::run(entry.path().parent_path().filename(), readFile(entry.path(), 1 << 20));
        if (entry.path().filename().string().starts_with("seed")) CHECK(isAccepted);
        ++replayed;
    }
    CHECK(replayed >= 5);
}

}  // namespace pvj::test
