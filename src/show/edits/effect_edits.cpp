#include "base/files.hpp"
#include "show/edits/each_edit.hpp"

namespace pvj::edits {

void apply(SetWithValues& set, const AddEffect& addition) {
    const std::string name = Path(addition.file).stem();
    if (!addition.layer.empty()) {
        std::vector<ShaderUse>& chain = layerNamed(set, addition.layer).effects;
        requireRoom(chain.size() + 1, kMaxEffects, "effects on a layer");
        return chain.push_back({.name = freshName(chain, name), .file = addition.file});
    }
    const std::vector<ShaderUse> all = allParts(set).effects;
    set.own.effects.push_back({.name = freshName(all, name), .file = addition.file, .place = nextPlace(all)});
    requireRoom(mostMasterEffects(set), kMaxEffects, "effects on the whole picture, with those of a look");
}

void apply(SetWithValues& set, const RemoveEffect& removal) {
    const std::string prefix = ShaderPlace::ofEffect(removal.layer, removal.name).prefix;
    const std::optional<std::size_t> playing = indexNamed(set.looks, set.playingLook());
    const bool isOfLook = removal.layer.empty() && playing && indexNamed(set.looks[*playing].effects, removal.name);
    Look& look = isOfLook ? set.looks[*playing] : set.own;
    std::vector<ShaderUse>& chain = removal.layer.empty() ? look.effects : layerNamed(set, removal.layer).effects;
    chain.erase(chain.begin() + static_cast<std::ptrdiff_t>(requireNamed(chain, "effect", removal.name)));
    if (!isOfLook || !indexNamed(allParts(set).effects, removal.name)) return forgetAddresses(set, prefix);

    // Other looks have an effect of that name, so only this look forgets it.
    SetWithValues alone{{.looks = {look}}, set.settings};
    forgetAddresses(alone, prefix);
    look = alone.looks.front();
    set.settings = alone.settings;
}

void apply(SetWithValues& set, const MoveEffect& move) {
    if (move.layer.empty()) return movePart(set, &Look::effects, "effect", move.name, move.places);
    std::vector<ShaderUse>& chain = layerNamed(set, move.layer).effects;
    moveWithin(chain, requireNamed(chain, "effect", move.name), move.places);
}

void apply(SetWithValues& set, const AddRackEffect& addition) {
    requireRoom(set.rack.size() + 1, kMaxEffects, "effects in the rack");
    set.rack.push_back({.name = freshName(set.rack, Path(addition.file).stem()), .file = addition.file});
}

void apply(SetWithValues& set, const MoveRackEffect& move) {
    moveWithin(set.rack, requireNamed(set.rack, "effect", move.name), move.places);
}

void apply(SetWithValues& set, const RemoveRackEffect& removal) {
    set.rack.erase(set.rack.begin() + static_cast<std::ptrdiff_t>(requireNamed(set.rack, "effect", removal.name)));
    forgetAddresses(set, ShaderPlace::ofRack(removal.name).prefix);
}

}  // namespace pvj::edits
