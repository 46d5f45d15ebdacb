#include "remote/phones/phone_controls.hpp"

namespace pvj {
namespace {

constexpr auto kPhoneKeys =
    std::to_array<GlobalKey>({"/master/blackout", "/master/level",     "/master/freeze",    "/master/vary",
                              "/camera/x",        "/camera/y",         "/tempo/tap",        "/tempo/downbeat",
                              "/tempo/half",      "/tempo/double",     "/tempo/nudge_back", "/tempo/nudge_forward",
                              "/macro/1",         "/macro/2",          "/macro/3",          "/macro/4",
                              "/macro/5",         "/macro/6",          "/macro/7",          "/macro/8",
                              "/autopilot/on",    "/autopilot/listen", "/cue/on",           "/mix/fader",
                              "/mix/go",          "/mix/transition",   "/palette/current",  "/clip/stop",
                              "/title/text",      "/title/hide",       "/title/style",      "/logo/on"});

constexpr auto kPhoneGlobals = [] {
    std::array<ParamId, kPhoneKeys.size()> ids{};
    std::ranges::transform(kPhoneKeys, ids.begin(), &GlobalKey::index);
    return ids;
}();

bool isRackControl(const std::string& address, RackKey key) {
    if (!address.starts_with(kRackPrefix)) return false;
    const std::size_t slash = address.find('/', kRackPrefix.size());
    return slash != std::string::npos && std::string_view(address).substr(slash + 1) == key.name();
}

}  // namespace

std::span<const ParamId> phoneGlobals() {
    return kPhoneGlobals;
}

std::optional<PhoneControl> phoneControl(const std::string& address, Value value, Side deck) {
    // Wi-Fi delivers a finger's moves in bunches, and this evens them out.
    constexpr double kGlideSeconds = 0.06;
    PhoneControl control{.request = {.address = address, .value = std::move(value)}};
    const auto* const key = std::ranges::find(kPhoneKeys, address, &GlobalKey::name);
    if (key != kPhoneKeys.end()) {
        // Closing the cue may write a draft, so that has a request of its own.
        if (key->index == GlobalKey("/cue/on").index && control.request.value != Value(1.0)) return std::nullopt;
        const ParamSpec& spec = Schema::withoutSet().spec(key->index);
        if (!spec.has(Trait::OfShow)) control.request.address = addressOn(deck, address);
        control.isMove = spec.kind == Kind::Number;
        if (control.isMove) control.request.glide = kGlideSeconds;
        return control;
    }
    const Address parsed = Address::parse(address);
    const bool isOfDeck = (parsed.section == Section::Scene && parsed.leaf == SceneKey("recall").name()) ||
                          (parsed.section == Section::Act && parsed.leaf == ActKey("start").name());
    const bool isOfShow =
        (parsed.section == Section::Title && parsed.leaf == TitleKey("show").name()) || isRackControl(address, "latch");
    if (isOfDeck) control.request.address = addressOn(deck, address);
    return isOfDeck || isOfShow ? std::optional(control) : std::nullopt;
}

bool isPhoneHold(const std::string& address) {
    return isRackControl(address, "hold");
}

}  // namespace pvj
