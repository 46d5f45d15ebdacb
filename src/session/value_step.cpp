#include "session/value_step.hpp"

#include "base/text.hpp"

namespace pvj {

ValueStep::ValueStep(const Show& show, Target target, const std::vector<std::string>& otherAddresses) {
    const ParamSpec& spec = show.storeOf(target).schema().spec(target.id);
    const Address address = Address::parse(show.storeOf(target).address(target.with(target.id)));
    const bool recalls = address.section == Section::Scene && address.leaf == "recall";
    const bool varies = address.section == Section::Global &&
                        (spec.name == GlobalKey("/master/vary").name() || spec.has(Trait::OutlastsLook));
    // A palette is chosen as a title is shown, and the next press takes that back.
    if ((!recalls && !varies && !isWritable(spec)) || spec.name == kGlobalTable[kCurrentPalette].name) return;
    const Set& set = *show.set(target.side);
    const std::string ofOwner =
        address.owner.empty() ? "" : " of " + shownNameAmong(allParts(set).layers, address.owner);
    std::string caption = address.section == Section::Global ? address.leaf.substr(1) : address.leaf;
    std::ranges::replace(caption, '/', ' ');
    name_ = recalls ? "recall the scene " + shownNameAmong(set.scenes, address.owner)
                    : "set " + (otherAddresses.empty() ? caption : "the place") + ofOwner;
    const bool isGlobalOfDeck = address.section == Section::Global && !show.isOfShow(target);
    if (varies) name_ = "vary the look";
    const bool isWhole = recalls || varies || (isGlobalOfDeck && target.id == kLookName);
    if (isWhole) scene_ = show.deck(target.side).scenes().state().active;
    if (!isWhole) addresses_.insert(address.text());
    if (!isWhole) addresses_.insert(otherAddresses.begin(), otherAddresses.end());
    if (!isWhole && isGlobalOfDeck) {
        const PlayingLook& look = show.deck(target.side).look();
        look_ = look.name();
        if (isMacro(target.id)) {
            for (const MacroTarget& moved : look.whole().parts.macros[target.id - kFirstMacro].targets)
                addresses_.insert(moved.address);
        }
    }
    if (spec.has(Trait::StartsPoint)) addresses_.insert(show.storeOf(target).address({target.id + 1}));
    exchange(show, target.side);
}

bool ValueStep::covers(const Setting& setting, const Show& show) const {
    if (!addresses_.empty()) return addresses_.contains(setting.address);
    // Undo neither lifts a blackout, nor takes a title away, nor turns a running playlist back.
    const Address address = Address::parse(setting.address);
    const ParamSpec* spec = Schema::withoutSet().explain(setting.address).spec;
    return spec != nullptr && isPartOfLook(*spec) && !spec->has(Trait::OfShow) && !spec->has(Trait::MovesByItself) &&
           !show.own().composition().parts.owns(address);
}

SetWithValues ValueStep::exchange(const Show& show, Side side) {
    SetWithValues set = show.describe(side);
    const auto isCovered = [&](const Setting& setting) { return covers(setting, show); };
    std::vector<Setting> now;
    std::ranges::copy_if(set.settings, std::back_inserter(now), isCovered);
    std::erase_if(set.settings, isCovered);
    std::ranges::move(std::exchange(kept_, std::move(now)), std::back_inserter(set.settings));
    return set;
}

std::optional<std::string> ValueStep::exchangeScene(const Deck& deck) {
    if (!scene_) return std::nullopt;
    return std::exchange(*scene_, deck.scenes().state().active);
}

}  // namespace pvj
