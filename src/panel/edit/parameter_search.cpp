#include "panel/edit/parameter_search.hpp"

#include "panel/edit/parameter_rows.hpp"
#include "show/set/words.hpp"

namespace pvj {
namespace {

/// The names are as files spell them, and the help is British.
std::vector<std::string> wordsOfSearch(const std::string& search) {
    std::string text = search;
    std::ranges::replace(text, '_', ' ');
    std::vector<std::string> words = split(text, ' ');
    std::erase(words, "");
    std::ranges::replace_if(
        words, [](const std::string& word) { return sameName(word, "colour") || sameName(word, "color"); }, "colo");
    return words;
}

bool hasAllWords(const std::string& text, const std::vector<std::string>& words) {
    return std::ranges::all_of(words, [&text](const std::string& word) { return containsName(text, word); });
}

bool isSearched(const PanelFrame& frame, ParamId id) {
    const ParamSpec& spec = frame.show.schema().spec(id);
    const auto [section, owner] = frame.show.schema().ownerOf(id);
    if (!hasRow(spec)) return false;
    if (section != Section::Layer) return section == Section::Global || section == Section::Modulator;
    const bool isOutOfReach =
        frame.show.side == Side::Cue && frame.show.overlays.contains(frame.show.look->parts.layers[owner].name);
    return frame.selected() == owner && !isOutOfReach;
}

std::string headingOf(const PanelFrame& frame, ParamId id) {
    const ParamSpec& spec = frame.show.schema().spec(id);
    const auto [section, owner] = frame.show.schema().ownerOf(id);
    if (section == Section::Layer) return shownName(frame.show.look->parts.layers[owner]) + ": " + spec.group;
    if (section == Section::Modulator) return "Motion: " + frame.show.look->parts.modulators[owner].name;
    return isRackAddress(frame.show.store.address({id})) ? "Rack: " + spec.group : spec.group;
}

}  // namespace

// What has the words in its name comes before what only has them in its help, and the layer before the rest.
void drawSearchResults(const PanelFrame& frame, const std::string& search) {
    const std::vector<std::string> words = wordsOfSearch(search);
    const Schema& schema = frame.show.schema();
    std::multimap<int, ParamId> byRank;
    for (ParamId id = 0; id < schema.size(); ++id) {
        if (!isSearched(frame, id)) continue;
        const std::string name = captionOf(schema.spec(id)) + " " + schema.spec(id).group;
        const int ofLayer = schema.ownerOf(id).section == Section::Layer ? 0 : 1;
        if (hasAllWords(name + " " + schema.spec(id).help, words))
            byRank.emplace((hasAllWords(name, words) ? 0 : 2) + ofLayer, id);
    }
    if (byRank.empty())
        return ui::wrapped("No control has those words. A layer's controls are found once it is selected.");

    std::string heading;
    for (const auto& [rank, id] : byRank) {
        if (std::exchange(heading, headingOf(frame, id)) != headingOf(frame, id)) ui::heading(heading);
        drawParameterRow(frame, id);
        ParameterWidgets::caption("");
        ui::wrapped(schema.spec(id).help + (isIdle(frame, id) ? ". It does nothing in this picture as it is." : ""));
    }
}

}  // namespace pvj
