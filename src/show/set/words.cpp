#include "show/set/words.hpp"

#include <fmt/format.h>

#include <cctype>

#include "show/set/acts.hpp"

namespace pvj {
namespace {

/// "fx/echo/mix" becomes "echo mix", and "glow_width" becomes "glow width".
std::string wordsOfParts(const std::string& parts) {
    std::vector<std::string> words = split(parts, '/');
    std::erase_if(words, [](const std::string& word) { return word.empty() || word == "fx" || word == "input"; });
    std::string text = join(words, " ");
    std::ranges::replace(text, '_', ' ');
    return text;
}

template <typename Named>
std::string typedNameAmong(const std::vector<Named>& things, const std::string& name) {
    const std::optional<std::size_t> index = indexAddressedAs(things, name);
    return index ? things[*index].name : name;
}

/// The thing alone stands for its usual action.
std::string wordsOfPad(const std::string& thing, const std::string& leaf, std::string_view usualLeaf) {
    return leaf == usualLeaf ? thing : thing + ": " + wordsOfParts(leaf);
}

std::string wordsOfGlobal(const std::string& address) {
    const std::size_t secondSlash = address.find('/', 1);
    std::string group = wordsOfParts(address.substr(0, secondSlash));
    if (!group.empty()) group.front() = static_cast<char>(std::toupper(static_cast<unsigned char>(group.front())));
    if (secondSlash == std::string::npos) return group;
    return group + (group == "Macro" ? " " : ": ") + wordsOfParts(address.substr(secondSlash));
}

}  // namespace

std::string wordsFor(const std::string& address, const Set& set) {
    if (std::string_view inCue = address; takeCuePrefix(inCue))
        return wordsFor(std::string(inCue), set) + ", in the cue";
    const auto [section, owner, leaf] = Address::parse(address);
    switch (section) {
        case Section::Layer: return shownNameAmong(allParts(set).layers, owner) + ": " + wordsOfParts(leaf);
        case Section::Slot: return fmt::format("Layer {}: {}", owner, wordsOfParts(leaf));
        case Section::Selected: return "Selected layer: " + wordsOfParts(leaf);
        case Section::Modulator: return wordsOfParts(owner) + ": " + wordsOfParts(leaf);
        case Section::Scene: return wordsOfPad("Scene " + shownNameAmong(set.scenes, owner), leaf, "recall");
        case Section::Act: return wordsOfPad("Act " + typedNameAmong(actsOf(set), owner), leaf, "start");
        case Section::Title: return wordsOfPad("Title " + typedNameAmong(set.titles, owner), leaf, "show");
        default: return wordsOfGlobal(address);
    }
}

std::string wordsFor(const std::string& address, const std::optional<Value>& value, const Set& set) {
    if (!value) return wordsFor(address, set);
    const std::string chosen = toText({}, *value);
    if (sameName(address, GlobalKey("/clip/launch").name())) return "Clip " + chosen;
    if (sameName(address, GlobalKey("/clip/full").name())) return "Clip " + chosen + ", full screen";
    return wordsFor(address, set) + " " + chosen;
}

}  // namespace pvj
