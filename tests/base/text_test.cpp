#include "base/text.hpp"

#include "base/threads/mailbox.hpp"
#include "support/rig.hpp"

namespace pvj::test {

TEST_CASE("names compare without regard to case or how an accent is spelt") {
    CHECK(sameName("FOR\u00caT", "fore\u0302t"));
    CHECK_FALSE(sameName("foret", "for\u00eat"));
}

TEST_CASE("natural order counts numbers") {
    CHECK(naturalLess("img2", "img10"));
    CHECK(naturalLess("img002", "img10"));
    CHECK_FALSE(naturalLess("img10", "img9"));
}

TEST_CASE("a user's text cannot steer the terminal") {
    CHECK(printable("a\x1b[2J\n\u00e9") == "a\\x1b[2J\\x0a\u00e9");
}

TEST_CASE("durations need a unit and read back as written") {
    CHECK(parseDuration("500ms") == Duration{0.5});
    CHECK(parseDuration("2MIN") == Duration{120});
    CHECK(parseDuration("1/2 beat") == Duration{0.5, TimeUnit::Beats});
    for (const char* text : {"8s", "0.25s", "1 beat", "8 bars", "100s"}) CHECK(toText(*parseDuration(text)) == text);
    for (const char* text : {"8", "-1s", "1,5s", "s", "1/0 beats", "8 parsecs", ""}) CHECK_FALSE(parseDuration(text));
}

TEST_CASE("colours survive hex and HSV") {
    for (const char* hex : {"#ff5a1a", "#0a0a1a80", "#000000", "#20e0ff"}) {
        const Color color = *parseColor(hex);
        CHECK(toHex(toColor(toHsv(color, {}), color.a)) == hex);
    }
    for (const char* text : {"ff0000", "#ff00", "#gg0000", "#-10000"}) CHECK_FALSE(parseColor(text));
}

TEST_CASE("a full mailbox counts what it drops, and still takes what must not be lost") {
    Mailbox<int> mailbox(2);
    for (int item = 0; item < 5; ++item) mailbox.post(item);
    mailbox.post(9, 0);
    const auto delivery = mailbox.collect();
    CHECK(delivery.items == std::vector{0, 1, 9});
    CHECK(delivery.dropped == 3);
}

}  // namespace pvj::test
