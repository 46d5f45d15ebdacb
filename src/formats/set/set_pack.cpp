#include "formats/set/set_pack.hpp"

#include <fmt/core.h>

#include <set>

#include "base/text.hpp"
#include "formats/set/pack_layout.hpp"
#include "isf/glsl_text.hpp"
#include "isf/import_paths.hpp"
#include "isf/shader_catalog.hpp"

namespace pvj {
namespace {

/// One playlist item or image, split into a folder that is really there and the rest as it was written.
struct PackedItem {
    std::string* written = nullptr;  ///< In the set that is being packed.
    Path base;
    Path rest;
    std::vector<std::string> files;
};

/// The base is as much of the item as names the folders of its files, in whatever letter case.
PackedItem splitItem(std::string& written, std::vector<std::string> files) {
    std::string slashed = written;
    if (!isThere(written)) std::ranges::replace(slashed, '\\', '/');
    const Path real = normalPath(files.front());
    PackedItem item{.written = &written, .base = {}, .rest = {}, .files = std::move(files)};
    auto realPart = real.begin();
    for (const Path& part : normalPath(slashed)) {
        const bool isFolderOfFile = realPart != real.end() && std::next(realPart) != real.end();
        const auto holdsFile = [&](const std::string& file) { return liesIn(normalPath(file), item.base / *realPart); };
        if (item.rest.empty() && isFolderOfFile && sameName(part.string(), realPart->string()) &&
            std::ranges::all_of(item.files, holdsFile)) {
            item.base /= *realPart++;
        } else {
            item.rest /= part;
        }
    }
    return item;
}

bool definesMain(const std::string& code) {
    const std::vector<glsl::Token> tokens = glsl::tokensOf(code);
    constexpr std::array<std::string_view, 3> kStart{"void", "main", "("};
    const auto isSame = [](const glsl::Token& token, std::string_view word) { return token.text == word; };
    return std::search(tokens.begin(), tokens.end(), kStart.begin(), kStart.end(), isSame) != tokens.end();
}

/// Names that differ in more than letter case, which a stick does not tell apart: "pads", then "pads-2".
class FreeNames {
public:
    Path take(const std::string& stem, const std::string& ending) {
        std::string name = stem + ending;
        for (int number = 2; !taken_.insert(foldCase(name)).second; ++number)
            name = fmt::format("{}-{}{}", stem, number, ending);
        return name;
    }

private:
    std::set<std::string> taken_;
};

/// A clip's settings go by its path, so they follow its item into the pack.
void moveClipSettings(const PlaylistDescription& before, PlaylistDescription& packed) {
    std::map<std::string, ClipSettings> clips;
    for (std::size_t item = 0; item < before.items.size(); ++item) {
        if (const auto found = before.clips->find(before.items[item]); found != before.clips->end())
            clips[packed.items[item]] = found->second;
    }
    packed.clips = std::move(clips);
}

class PackPlanner {
public:
    PackPlanner(SetPack& pack, Path folder, const MediaCheck& checkMedia)
        : pack_(pack), folder_(std::move(folder)), checkMedia_(checkMedia) {}

    /// A playlist's item, or a picture of a layer or of a shader's input.
    void addItem(std::string& written, Subfolders subfolders = Subfolders::No, const std::set<Path>& without = {}) {
        if (SourceSpec::fromPath(written).isText() || isShippedShader(written)) return;
        if (const SourceSpec source = SourceSpec::fromPath(written); source.isLive()) {
            const char* kind = source.isNode() ? "a PipeWire source" : "a camera";
            pack_.lacking.push_back(fmt::format("{} is {}, which the other machine has to have too", written, kind));
            return;
        }
        addFiles(written, subfolders, [&](const std::string& file) {
            if (without.contains(normalPath(file))) return false;
            return SourceSpec::fromPath(file).isShader() ? admitShader(file) : admitMedia(file);
        });
    }

    /// An effect or a transition, which is a shader whatever its ending.
    void addShader(std::string& written) {
        if (written.empty() || isShippedShader(written)) return;
        addFiles(written, Subfolders::No, [this](const std::string& file) { return admitShader(file); });
    }

    void placeItems() {
        std::set<Path> folders;
        for (const PackedItem& item : items_) folders.insert(item.base);
        for (const Path& file : files_) folders.insert(file.parent_path());
        const PackLayout layout(folders, folder_ / "media", pack_.set.show.playlists);

        for (const Path& file : files_) pack_.originals[layout.copyOf(file)] = file;
        for (const PackedItem& item : items_) *item.written = layout.copyOf(item.base / item.rest);
        for (PlaylistDescription& playlist : pack_.set.show.playlists) {
            playlist.without = copiesOf(*playlist.without, layout);
            playlist.first = copiesOf(*playlist.first, layout);
        }
        for (const auto& [file, shader] : shaders_) {
            const Path copy = layout.copyOf(file);
            const auto pathInCopy = [&](const ShaderImport& import) {
                const bool isPacked = files_.contains(import.file);
                return isPacked ? layout.copyOf(import.file).lexically_relative(copy.parent_path()) : Path();
            };
            if (std::optional<std::string> text = withImportPaths(shader, pathInCopy))
                pack_.rewritten[copy] = std::move(*text);
        }
    }

    /// Shipped mappings are on the other machine already.
    void placeMappings() {
        FreeNames names;
        for (Path& file : pack_.set.mappingFiles) {
            if (file.parent_path() == dataFolder() / "mappings") continue;
            const Path copy = folder_ / "mappings" / names.take(file.stem(), file.extension());
            pack_.originals[copy] = std::exchange(file, copy);
        }
    }

private:
    /// Files that are not in the pack are left out.
    std::vector<std::string> copiesOf(const std::vector<std::string>& files, const PackLayout& layout) const {
        std::vector<std::string> copies;
        for (const std::string& file : files) {
            if (files_.contains(normalPath(file))) copies.push_back(layout.copyOf(normalPath(file)));
            if (!SourceSpec::fromPath(file).isFile() || isShippedShader(file)) copies.push_back(file);
        }
        return copies;
    }

    void addFiles(std::string& written, Subfolders subfolders, const std::function<bool(const std::string&)>& admit) {
        std::vector<std::string> files = findMedia(written, subfolders).files;
        if (files.empty())
            pack_.lacking.push_back(fmt::format("nothing was found at {}, so the pack lacks it too", written));
        std::erase_if(files, std::not_fn(admit));
        if (!files.empty()) return items_.push_back(splitItem(written, std::move(files)));
        written = folder_ / "missing" / normalPath(written).filename();
    }

    /// Always false.
    bool leaveOut(const Path& file, const std::string& cause) {
        const std::string message = fmt::format("{} is left out of the pack: {}", file.string(), cause);
        if (std::ranges::count(pack_.lacking, message) == 0) pack_.lacking.push_back(message);
        return false;
    }

    bool admitMedia(const Path& file) {
        try {
            if (!files_.contains(normalPath(file))) checkMedia_(file);
        } catch (const Failure& failure) {
            return leaveOut(file, failure.what());
        }
        files_.insert(normalPath(file));
        return true;
    }

    /// Its vertex shader and its imported pictures come with it.
    bool admitShader(const Path& file) {
        if (shaders_.contains(normalPath(file))) return true;
        Diagnostics problems;
        const std::optional<ShaderFile> shader = loadShader(file, problems);
        if (!shader) return leaveOut(file, problems.sorted().front().message);
        files_.insert(normalPath(file));
        shaders_.emplace(normalPath(file), *shader);
        if (shader->vertex && definesMain(shader->vertex->code)) {
            files_.insert(normalPath(shader->vertex->file));
        } else if (shader->vertex) {
            leaveOut(shader->vertex->file, "it is no vertex shader");
        }
        for (const ShaderImport& import : shader->imports) admitMedia(import.file);
        return true;
    }

    SetPack& pack_;
    Path folder_;
    const MediaCheck& checkMedia_;
    std::vector<PackedItem> items_;
    std::set<Path> files_;                ///< All that are to be copied.
    std::map<Path, ShaderFile> shaders_;  ///< Those of them that are shaders.
};

}  // namespace

SetPack planPack(SetFile set, const Path& folder, const MediaCheck& checkMedia) {
    SetPack pack{.set = std::move(set), .originals = {}, .rewritten = {}, .lacking = {}};
    const std::vector<PlaylistDescription> before = pack.set.show.playlists;
    PackPlanner planner(pack, folder, checkMedia);
    for (PlaylistDescription& playlist : pack.set.show.playlists) {
        std::set<Path> without;
        for (const std::string& file : *playlist.without) without.insert(normalPath(file));
        for (std::string& item : playlist.items)
            planner.addItem(item, playlist.subfolders ? Subfolders::Yes : Subfolders::No, without);
    }
    forEachLook(pack.set.show, [&planner](Look& look) {
        for (LayerDescription& layer : look.layers) {
            if (layer.image && !layer.image->isText()) planner.addItem(layer.image->name);
            if (layer.mask) planner.addItem(layer.mask->name);
        }
    });
    forEachShader(pack.set.show, [&planner](ShaderUse& use, const ShaderPlace& place) {
        // A generator's file is its layer's image.
        if (place.role != ShaderKind::Generator) planner.addShader(use.file);
        for (auto& image : use.images) planner.addItem(image.second);
    });
    for (SceneDescription& scene : pack.set.show.scenes) {
        if (scene.transition) planner.addShader(*scene.transition);
    }
    for (TitleDescription& title : pack.set.show.titles) {
        if (!title.image.empty()) planner.addItem(title.image);
    }
    planner.addShader(pack.set.show.mixTransition);
    planner.placeItems();
    for (std::size_t index = 0; index < before.size(); ++index)
        moveClipSettings(before[index], pack.set.show.playlists[index]);
    planner.placeMappings();
    return pack;
}

}  // namespace pvj
