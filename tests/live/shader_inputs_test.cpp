#include "support/performance_rig.hpp"
#include "support/shaders.hpp"

namespace pvj::test {
namespace {

constexpr const char* kEveryKind = R"(
    {"NAME": "amount", "TYPE": "float", "MIN": 0, "MAX": 10, "DEFAULT": 1}, {"NAME": "Amount", "TYPE": "float"},
    {"NAME": "mix", "TYPE": "float"}, {"NAME": "isOn", "TYPE": "bool"}, {"NAME": "tint", "TYPE": "color"},
    {"NAME": "mode", "TYPE": "long", "VALUES": [10, 20, 30], "LABELS": ["a", "two words", "c"], "DEFAULT": 10},
    {"NAME": "centre", "TYPE": "point2D"}, {"NAME": "map", "TYPE": "image"})";

std::string oneFloat(const std::string& name, const std::string& start) {
    return R"({"NAME": ")" + name + R"(", "TYPE": "float", "DEFAULT": )" + start + "}";
}

/// A show whose master has the effect in fx.fs.
struct EffectRig : PerformanceRig {
    EffectRig(const std::string& inputs, const std::string& shaderInputs, const std::string& more = "")
        : PerformanceRig("layers: [{name: a, image: own.jpg}]\nmaster: {effects: [{name: e, shader: fx.fs, inputs: " +
                         inputs + "}]}\n" + more) {
        folder.write("fx.fs", effectText(shaderInputs, ""));
    }
    void saveShader(const std::string& inputs) {
        folder.write("fx.fs", effectText(inputs, ""));
        run();
    }
    const ShaderValues& values() {
        run(0.125);
        return plan.effects.at(0).values;
    }
    double value(const std::string& name) { return std::get<double>(values().at(name)); }
    void saveAndOpen() {
        ask(request::SaveAs{.file = folder.path / "copy.yaml"});
        run();
        quit();
        options.set = folder.path / "copy.yaml";
        start();
    }
    std::string problems() const {
        Diagnostics diagnostics;
        loadSet(options.set, diagnostics);
        return allProblems(diagnostics);
    }
};

}  // namespace

TEST_CASE("every kind of input is set from a file and over OSC, and comes back from a saved set") {
    EffectRig rig(
        "{amount: 3, Amount: 0.25, MIX: 0.75, ison: no, tint: [1, 0, 1], mode: 20, centre: [4, 5], map: own.jpg}",
        kEveryKind);
    rig.start();
    ShaderValues expected{{"amount", 3.0}, {"Amount", 0.25},  {"mix", 0.75},     {"isOn", 0.0},
                          {"mode", 20.0},  {"centre/x", 4.0}, {"centre/y", 5.0}, {"tint", Color{1, 0, 1, 1}}};
    CHECK(rig.values() == expected);
    CHECK(rig.plan.effects[0].mix == 1);
    CHECK(rig.plan.effects[0].images.at("map").ends_with("own.jpg"));

    rig.osc("/master/fx/e/Amount", {1.0});
    rig.osc("/master/fx/E/ISON", {1.0});
    rig.osc("/master/fx/e/input/mix", {0.125});
    rig.osc("/master/fx/e/mix", {0.5});
    rig.osc("/master/fx/e/mode", {std::string("c")});
    rig.osc("/master/fx/e/centre", {7.0, 8.0});
    rig.osc("/master/fx/*/centre/y", {9.0});
    rig.osc("/master/fx/e/tint/g", {1.0});
    expected = {{"amount", 3.0}, {"Amount", 1.0},   {"mix", 0.125},    {"isOn", 1.0},
                {"mode", 30.0},  {"centre/x", 7.0}, {"centre/y", 9.0}, {"tint", Color{1, 1, 1, 1}}};
    CHECK(rig.values() == expected);
    rig.send("/scene/store");
    CHECK(join(rig.log.warnings(), "\n") == "");

    rig.saveAndOpen();
    CHECK(rig.values() == expected);
    CHECK(rig.plan.effects[0].mix == 0.5);
    CHECK(rig.plan.effects[0].images.size() == 1);
    CHECK(rig.log.warnings().empty());
}

TEST_CASE("no OSC message names a file") {
    EffectRig rig("{map: own.jpg}", kEveryKind);
    rig.start();
    for (const char* address : {"/master/fx/e/map", "/master/fx/e/shader", "/master/fx/e/*", "/playlist/p/transition"})
        rig.osc(address, {(rig.folder.path / "p/1.jpg").string()});
    rig.run();
    CHECK(rig.plan.effects.at(0).images.at("map").ends_with("own.jpg"));
    CHECK_FALSE(rig.loader.requested.contains(rig.folder.path / "p/1.jpg"));
}

// Its name is that of a built-in action, which must make no difference.
TEST_CASE("a generator's input is bound, morphed, modulated, undone, recovered and replayed") {
    const std::string address = "/layer/a/input/store";
    PerformanceRig rig(R"(
layers: [{name: a, image: gen.fs, inputs: {store: 3}}]
bindings: [{osc: /knob, to: /selected/input/store, takeover: jump}]
)");
    rig.folder.write("gen.fs", isfText(R"({"NAME": "store", "TYPE": "float", "MIN": 0, "MAX": 10})", ""));
    rig.options.record = rig.folder.path / "a.take";
    const auto drawnAfter = [&rig](double seconds) {
        rig.run(seconds);
        return std::get<double>(rig.plan.layerShaders.at("a").generator.value().values.at("store"));
    };
    rig.start();
    CHECK(drawnAfter(1) == 3);
    rig.osc(address, {99.0});
    CHECK(drawnAfter(1) == 10);
    rig.osc("/knob", {0.5});
    CHECK(drawnAfter(1) == 5);

    rig.send("/scene/store");
    rig.send(address, 7.0);
    rig.send("/scene/recall");
    CHECK(drawnAfter(0.5) == Approx(6));
    CHECK(drawnAfter(1) == 5);

    rig.ask(request::Edit{AddModulator{.target = address, .shape = ModulatorShape::Square, .depth = 2}});
    CHECK(std::abs(drawnAfter(0.25) - 5) == 2);
    rig.ask(request::Undo{});
    CHECK(drawnAfter(0.25) == 5);
    rig.quit();
    CHECK(plansOfTake(rig.options.record).back() == rig.plan);

    rig.start();
    rig.send(address, 9.0);
    rig.run();
    rig.start();
    CHECK(drawnAfter(0.25) == 9);
    CHECK(rig.log.warnings().empty());
}

TEST_CASE("values survive an edit of the shader, and what nobody has set follows its default") {
    const auto inputs = [](const std::string& start) {
        return oneFloat("played", start) + "," + oneFloat("written", start) + "," + oneFloat("left", start);
    };
    EffectRig rig("{written: 0.5}", inputs("0.5"));
    rig.start();
    rig.send("/master/fx/e/played", 0.75);
    rig.ask(request::Edit{AddTextLayer{"built in the panel"}});
    rig.saveShader(oneFloat("added", "1") + "," + inputs("0.25"));
    CHECK(rig.values() == ShaderValues{{"added", 1.0}, {"played", 0.75}, {"written", 0.5}, {"left", 0.25}});
    CHECK(rig.show().deck().look().whole().parts.layers.size() == 2);

    rig.saveShader("not JSON }");
    CHECK(rig.value("played") == 0.75);
    rig.saveShader(oneFloat("played", "0"));
    CHECK(rig.values() == ShaderValues{{"played", 0.75}});
    rig.saveShader(inputs("0"));
    CHECK(rig.value("written") == 0.5);

    // An edit of a shader is no step for undo.
    rig.ask(request::Undo{});
    CHECK(rig.show().deck().look().whole().parts.layers.size() == 1);
    CHECK(rig.performance().view().undoName.empty());
}

TEST_CASE("a set that names an input too early takes over once the shader has it") {
    EffectRig rig("{}", "");
    rig.start();
    rig.run();
    rig.writeSet("layers: []\nmaster: {effects: [{name: e, shader: fx.fs, inputs: {soon: 0.25}}]}");
    rig.run();
    CHECK(wasWarned(rig.log, "has no input 'soon'"));
    rig.saveShader(oneFloat("soon", "1"));
    CHECK(rig.value("soon") == 0.25);
}

TEST_CASE("a set opens with a broken shader, and loses none of that shader's inputs") {
    EffectRig rig("{AMOUNT: 3, mode: 20, centre: [4, 5], tint: [0, 1, 0], map: own.jpg}", "not JSON }",
                  "modulators: {m: {to: /master/fx/e/Amount, depth: 0}}");
    CHECK(contains(rig.problems(), "fx.fs:1:"));
    rig.start();
    rig.saveAndOpen();
    rig.saveShader(kEveryKind);
    CHECK(rig.value("amount") == 3);
    CHECK(rig.value("mode") == 20);
    CHECK(rig.value("centre/y") == 5);
    CHECK(rig.values().at("tint") == Value(Color{0, 1, 0, 1}));
    CHECK(rig.plan.effects[0].images.size() == 1);
}

TEST_CASE("effects are added, moved and removed, and undo brings one back with its values") {
    PerformanceRig rig("layers: [{name: a, image: own.jpg}]");
    rig.start();
    const auto chain = [&rig] {
        rig.run(0.25);
        std::string places;
        for (const ShaderRun* run : rig.plan.shaderRuns()) places += run->place + " ";
        return places;
    };
    const std::string file = rig.folder.write("my fx.fs", effectText(oneFloat("amount", "0"), ""));
    for (int count = 0; count < 2; ++count) rig.ask(request::Edit{AddEffect{.layer = "a", .file = file}});
    CHECK(chain() == "/layer/a/fx/my_fx/ /layer/a/fx/my_fx2/ ");
    rig.send("/slot/1/fx/my_fx2/amount", 0.5);
    rig.ask(request::Edit{MoveEffect{.layer = "a", .name = "my_fx2", .places = -1}});
    CHECK(chain() == "/layer/a/fx/my_fx2/ /layer/a/fx/my_fx/ ");
    rig.ask(request::Edit{RemoveEffect{.layer = "a", .name = "my_fx2"}});
    CHECK(chain() == "/layer/a/fx/my_fx/ ");
    rig.ask(request::Undo{});
    CHECK(rig["/layer/a/fx/my_fx2/amount"] == 0.5);
}

TEST_CASE("a set's mistakes about shaders are named") {
    const auto problemsWith = [](const std::string& inputs, const std::string& more = "") {
        return EffectRig(inputs, kEveryKind, more).problems();
    };
    CHECK(contains(problemsWith("{amont: 1}"), "set.yaml:3:54: fx.fs has no input 'amont'; did you mean 'amount'?"));
    CHECK(contains(problemsWith("{amount: 11}"), "outside 0 to 10"));
    CHECK(contains(problemsWith("{mode: 11}"), "is not one of a, two words, c"));
    CHECK(contains(problemsWith("{centre: 1}"), "write a point as [x, y]"));
    CHECK(contains(problemsWith("{inputImage: own.jpg}"), "filled in by the show"));
    CHECK(contains(problemsWith("{}", "playlists: {p: {items: p, transition: portl}}"), "did you mean 'portal'?"));
    CHECK(contains(problemsWith("{}", "playlists: {p: {items: p, transition: fx.fs}}"), "is no transition"));
    CHECK(contains(problemsWith("{}", "playlists: {p: {items: p, transition: gone.fs}}"), "warning: no shader found"));
    CHECK(contains(problemsWith("{}", "scenes: {s: {values: {/master/fx/e/mode: gone}}}"), "warning: mode: 'gone'"));
    CHECK(contains(problemsWith("{}", "playlists: {p: .}"), "fx.fs is left out: it is an effect"));
    CHECK(contains(problemsWith("{}", "bindings: [{cc: 1, to: /master/fx/e/amont}]"),
                   "warning: the set has no input 'amont' at /master/fx/e/, so this does nothing; did you mean"));
    CHECK(
        contains(problemsWith("{}", "bindings: [{cc: 1, to: /layer/a/fx/e/mix}]"), "has no shader at /layer/a/fx/e/"));
}

}  // namespace pvj::test
