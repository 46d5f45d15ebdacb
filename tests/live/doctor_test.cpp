#include "cli/doctor/findings.hpp"
#include "support/rig.hpp"

namespace pvj::test {

TEST_CASE("the doctor tells good pacing from missing vsync and from late frames") {
    std::vector<double> intervals(120, 1 / 59.94);
    CHECK(judgePacing(intervals, 60).cure == "");
    CHECK(contains(judgePacing(intervals, 50).cure, "do not wait"));
    std::fill_n(intervals.begin(), 3, 2 / 59.94);
    CHECK(contains(judgePacing(intervals, 60).fact, "at worst 33.4 ms; 3 late"));
    CHECK(contains(judgePacing(intervals, 60).cure, "come late"));
}

}  // namespace pvj::test
