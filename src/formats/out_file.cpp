#include "formats/out_file.hpp"

#include <fmt/core.h>

#include "base/text.hpp"
#include "formats/state/take_reader.hpp"
#include "isf/shader_file.hpp"

namespace pvj {
namespace {

/// A set with a typo in it is known by its ending, and one with another ending by its content.
bool isSetOrItsLike(const Path& file) {
    std::error_code error;
    const Path real = std::filesystem::canonical(file, error);
    if (!std::filesystem::is_regular_file(real, error)) return false;
    const std::string ending = foldCase(real.extension().string());
    if (ending == ".yaml" || ending == ".yml") return true;
    Diagnostics ignored;
    const std::optional<yaml::Node> root = Reader(real, ignored).load();
    const auto isInFile = [&root](const std::string& key) { return root && root->find(key) != nullptr; };
    // The JSON schema has a `title` too.
    return !isInFile("$schema") && std::ranges::any_of(setKeys(), isInFile);
}

}  // namespace

OutFile::OutFile(Path file) : file_(std::move(file)), isThere_(isThere(file_)) {
    if (isSetOrItsLike(file_))
        throw Failure(file_.string() +
                      " is a set or another YAML file, and --out never replaces one; name another file");
}

void OutFile::spare(const Path& input) const {
    if (!isThere_ || !isSameFile(input, file_)) return;
    throw Failure(fmt::format("--out would replace {}, which is one of this command's inputs; name another file",
                              input.string()));
}

void OutFile::spareShader(const Path& shader) const {
    if (!isThere_) return;
    spare(shader);
    Diagnostics ignored;
    const std::optional<ShaderFile> read = loadShader(shader, ignored);
    if (!read) return;
    if (read->vertex) spare(read->vertex->file);
    for (const ShaderImport& import : read->imports) spare(import.file);
}

void OutFile::spareSource(const SourceSpec& source) const {
    if (source.isShader()) return spareShader(source.name);
    if (source.isFile()) spare(source.name);
}

void OutFile::spareFilesOf(const Set& set) const {
    if (!isThere_) return;
    for (const PlaylistDescription& playlist : set.playlists) {
        for (const SourceSpec& source : *playlist.sources) spareSource(source);
    }
    for (const TitleDescription& title : set.titles) {
        if (!title.image.empty()) spareSource(SourceSpec::fromPath(title.image));
    }
    for (const LayerDescription& layer : allParts(set).layers) {
        if (layer.image) spareSource(*layer.image);
        if (layer.mask) spareSource(*layer.mask);
    }
    forEachShader(set, [this](const ShaderUse& use, const ShaderPlace&) {
        spareShader(use.file);
        for (const auto& [input, image] : use.images) spare(image);
    });
    for (const SceneDescription& scene : set.scenes) {
        if (scene.transition) spareShader(*scene.transition);
    }
    spareShader(set.mixTransition);
}

void OutFile::spareTake(const Path& take) const {
    if (!isThere_) return;
    spare(take);
    // The reader would take a refusal for damage of the take, so the sets are looked at after the reading.
    std::vector<Shared<Set>> sets;
    const auto note = [&sets](const Show& show, Side side) {
        const Shared<Set>& set = show.set(side);
        if (std::ranges::find(sets, set) == sets.end()) sets.push_back(set);
    };
    TakeReader reader(take, {.onNewShow = [&note](const Show&, Show& next) {
                          note(next, Side::Live);
                          if (next.hasCue()) note(next, Side::Cue);
                      }});
    Show show(SetWithValues{});
    while (reader.next(show)) {
    }
    for (const Shared<Set>& set : sets) spareFilesOf(*set);
}

}  // namespace pvj
