// PORTALVJ_FUZZ_TARGET names one of the targets; scripts/fuzz runs them.
#include "fuzz/targets.hpp"

// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer's name
extern "C" int LLVMFuzzerTestOneInput(const char* data, std::size_t size) {
    static const std::string target = std::getenv("PORTALVJ_FUZZ_TARGET");
    pvj::fuzz::run(target, {data, size});
    return 0;
}
