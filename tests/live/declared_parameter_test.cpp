#include "support/performance_rig.hpp"

namespace pvj::test {

// Its name is that of a built-in action, which must make no difference.
TEST_CASE("a parameter declared at run time survives OSC, a binding, a modulator, a scene, a save and a take") {
    const std::string address = "/layer/a/input/store";
    PerformanceRig rig(R"(
layers: [{name: a, image: own.jpg, inputs: {store: 3}}]
bindings: [{osc: /knob, to: /layer/a/input/store, takeover: jump}]
)");
    rig.options.setOptions.inputsOf = [](const SourceSpec&) {
        return std::vector<ParamSpec>{{.name = "store", .defaultValue = 1.0, .knob = {0, 10}, .limits = {0, 20}}};
    };
    rig.options.record = rig.folder.path / "a.take";
    const auto drawnAfter = [&rig](double seconds) {
        rig.run(seconds);
        return std::get<double>(rig.plan.portals.at(0).inputs.at(0));
    };
    rig.start();
    CHECK(drawnAfter(1) == 3);

    rig.osc(address, {99.0});
    CHECK(drawnAfter(1) == 20);
    rig.osc("/knob", {0.5});
    CHECK(drawnAfter(1) == 5);

    rig.send("/scene/store");
    rig.send(address, 7.0);
    rig.send("/scene/recall");
    CHECK(drawnAfter(0.5) == Approx(6));
    CHECK(drawnAfter(1) == 5);

    rig.ask(request::Edit{AddModulator{.target = address, .shape = ModulatorShape::Square, .depth = 2}});
    CHECK(std::abs(drawnAfter(0.25) - 5) == 2);

    rig.ask(request::SaveAs{.file = rig.folder.path / "copy.yaml"});
    rig.run();
    rig.quit();
    CHECK(plansOfTake(rig.options.record).back() == rig.plan);

    rig.options.set = rig.folder.path / "copy.yaml";
    rig.start();
    CHECK(std::abs(drawnAfter(0.25) - 5) == 2);
    rig.send(address, 9.0);
    rig.run();
    rig.start();
    CHECK(rig[address] == 9);
    rig.send("/scene/recall");
    rig.run(2);
    CHECK(rig[address] == 5);
    CHECK(rig.log.warnings().empty());
}

}  // namespace pvj::test
