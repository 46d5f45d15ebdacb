#include "night/night.hpp"
#include "base/text.hpp"

namespace pvj::test {
namespace {

std::uint64_t numberFromEnvironment(const char* name, std::uint64_t otherwise) {
    const char* text = std::getenv(name);
    return text != nullptr ? std::stoull(text) : otherwise;
}

}  // namespace

// docs/architecture.md says how to run a long one.
TEST_CASE("a random night throws nothing, restores to the same plans, and replays from its takes") {
    const std::uint64_t firstSeed = numberFromEnvironment("PORTALVJ_NIGHT_SEED", 1);
    const std::uint64_t nights = numberFromEnvironment("PORTALVJ_NIGHTS", 4);
    const std::uint64_t steps = numberFromEnvironment("PORTALVJ_NIGHT_STEPS", 500);
    for (std::uint64_t seed = firstSeed; seed < firstSeed + nights; ++seed) {
        Night night(seed);
        INFO(night.story());
        try {
            for (std::uint64_t step = 0; step < steps; ++step) night.step();
            night.finish();
        } catch (const std::exception& error) {
            FAIL("it threw: ", std::string(error.what()));
        }
        CHECK(join(night.unsentParameters(), ", ") == "");
    }
}

}  // namespace pvj::test
