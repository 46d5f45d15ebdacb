#include "media/source_registry.hpp"

#include "support/rig.hpp"

namespace pvj::test {
namespace {

/// Takes the files with one ending. Its pictures tell it apart by their aspect.
struct ProviderOfEnding : SourceProvider {
    ProviderOfEnding(std::string endingIn, double aspectIn) : ending(std::move(endingIn)), aspect(aspectIn) {}

    bool takes(const SourceSpec& source) const override { return source.name.ends_with(ending); }
    bool knowsContent(const SourceSpec& source) const override {
        ++filesRead;
        return source.name != unknownFile;
    }
    Picture decode(const SourceSpec& /*source*/, std::size_t /*maxPixels*/) const override {
        Picture picture;
        picture.aspect = aspect;
        return picture;
    }
    std::vector<LiveSource> liveSources() const override { return {{.item = ending, .description = ""}}; }

    std::string ending, unknownFile;
    double aspect;
    mutable int filesRead = 0;
};

}  // namespace

TEST_CASE("a source goes to the first provider that takes it and knows its content") {
    const auto first = std::make_shared<ProviderOfEnding>(".a", 1);
    first->unknownFile = "/odd.a";
    const SourceRegistry registry(
        {first, std::make_shared<ProviderOfEnding>(".b", 2), std::make_shared<ProviderOfEnding>("a", 3)});
    CHECK(registry.probe({.name = "/x.a"}).aspect == 1);
    CHECK(registry.probe({.name = "/x.b"}).aspect == 2);
    CHECK(registry.decode({.name = "/odd.a"}, 1).aspect == 3);
    CHECK_THROWS_AS(registry.probe({.name = "/x.c"}), Failure);
    CHECK(registry.liveSources().size() == 3);

    first->filesRead = 0;
    CHECK(registry.play({.name = "/x.a"}) == nullptr);
    CHECK(first->filesRead == 0);
}

}  // namespace pvj::test
