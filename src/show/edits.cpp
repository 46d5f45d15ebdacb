#include "show/edits.hpp"

#include "base/files.hpp"
#include "base/text.hpp"
#include "params/address.hpp"
#include "params/layer_table.hpp"

namespace pvj {
namespace {

template <typename Named>
std::string freshName(const std::vector<Named>& taken, std::string wish) {
    std::ranges::replace_if(
        wish, [](char letter) { return std::string_view(" #*,/?[]{}").find(letter) != std::string_view::npos; }, '_');
    if (!nameProblem(wish + "0000").empty() || wish.empty()) wish = "picture";
    const std::string stem = wish.substr(0, wish.find_last_not_of("0123456789") + 1);
    std::string name = wish;
    for (int number = 2; std::ranges::any_of(taken, [&name](const Named& other) { return sameName(other.name, name); });
         ++number) {
        name = (stem.empty() ? wish + "_" : stem) + std::to_string(number);
    }
    return name;
}

bool isUnder(const std::string& address, const std::string& prefix) {
    return foldCase(address).starts_with(foldCase(prefix));
}

void forgetUnder(ShowDescription& show, const std::string& prefix) {
    const auto belongs = [&prefix](const Setting& setting) { return isUnder(setting.address, prefix); };
    std::erase_if(show.settings, belongs);
    for (SceneDescription& scene : show.scenes) std::erase_if(scene.values, belongs);
    for (ModulatorDescription& modulator : show.modulators)
        std::erase_if(modulator.targets, [&prefix](const std::string& target) { return isUnder(target, prefix); });
    const auto idle = std::ranges::find_if(
        show.modulators, [](const ModulatorDescription& modulator) { return modulator.targets.empty(); });
    if (idle != show.modulators.end()) removeModulator(show, static_cast<std::size_t>(idle - show.modulators.begin()));
}

}  // namespace

void addLayer(ShowDescription& show, const std::string& source, const std::vector<std::string>& files) {
    if (show.layers.size() == kMaxLayers || files.empty()) return;
    const std::string wish = Path(source).stem();
    const bool isOneFile = files.size() == 1 && files[0] == source;
    show.layers.push_back({freshName(show.layers, wish), isOneFile ? source : ""});
    const std::string prefix = "/layer/" + show.layers.back().name + "/";
    // Small enough to show its fog, and the layers behind it.
    show.settings.push_back({prefix + "scale", show.layers.size() == 1 ? 0.75 : 0.5});
    if (isOneFile) return;
    auto playlist = std::ranges::find(show.playlists, std::vector{source}, &PlaylistDescription::sources);
    if (playlist == show.playlists.end()) {
        playlist = show.playlists.insert(playlist, {freshName(show.playlists, wish),
                                                    {source},
                                                    files,
                                                    PlayOrder::Listed,
                                                    Duration{8, TimeUnit::Bars},
                                                    Duration{1, TimeUnit::Bars}});
    }
    show.settings.push_back({prefix + "playlist", playlist->name});
}

void duplicateLayer(ShowDescription& show, std::size_t index) {
    if (show.layers.size() == kMaxLayers) return;
    const LayerDescription original = show.layers[index];
    show.layers.push_back({freshName(show.layers, original.name), original.image});
    const std::string from = "/layer/" + original.name + "/";
    for (const Setting& setting : std::vector(show.settings)) {
        if (!setting.address.starts_with(from)) continue;
        const std::string key = setting.address.substr(from.size());
        // A little to the side, or nothing would seem to have happened.
        show.settings.push_back(
            {"/layer/" + show.layers.back().name + "/" + key,
             key == "x" ? Value(std::min(std::get<double>(setting.value) + 0.3, 1000.0)) : setting.value});
    }
}

void removeLayer(ShowDescription& show, std::size_t index) {
    forgetUnder(show, "/layer/" + show.layers[index].name + "/");
    show.layers.erase(show.layers.begin() + static_cast<std::ptrdiff_t>(index));
}

void addModulator(ShowDescription& show, const std::string& target, const std::string& shape, double depth) {
    if (show.modulators.size() == kMaxModulators) return;
    show.modulators.push_back(
        {freshName(show.modulators, target.substr(target.rfind('/') + 1) + "_" + shape), {target}});
    const std::string prefix = "/mod/" + show.modulators.back().name + "/";
    show.settings.insert(show.settings.end(), {{prefix + "shape", shape},
                                               {prefix + "depth", depth},
                                               {prefix + "unit", shape == "envelope" ? "beats" : "bars"}});
}

void removeModulator(ShowDescription& show, std::size_t index) {
    const std::string prefix = "/mod/" + show.modulators[index].name + "/";
    show.modulators.erase(show.modulators.begin() + static_cast<std::ptrdiff_t>(index));
    forgetUnder(show, prefix);
}

}  // namespace pvj
