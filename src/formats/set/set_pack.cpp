#include "formats/set/set_pack.hpp"

#include <fmt/core.h>

#include <set>

#include "base/text.hpp"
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

Path normalPath(std::string path) {
    const Path normal = Path(std::move(path)).lexically_normal();
    return normal.has_filename() ? normal : normal.parent_path();
}

bool liesIn(const Path& path, const Path& folder) {
    return std::mismatch(folder.begin(), folder.end(), path.begin(), path.end()).first == folder.end();
}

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

/// Adds the vertex shaders and imported pictures of the shaders among the files.
void addCompanions(std::vector<std::string>& files) {
    for (const std::string& file : std::vector(files)) {
        Diagnostics ignored;
        const auto shader = SourceSpec::fromPath(file).isShader() ? loadShader(file, ignored) : std::nullopt;
        if (!shader) continue;
        if (shader->vertex) files.push_back(shader->vertex->file);
        for (const ShaderImport& import : shader->imports) {
            if (isThere(import.file)) files.push_back(import.file);
        }
    }
}

/// Names that differ in more than letter case, which a stick does not tell apart: "clips", then "clips-2".
class FreeNames {
public:
    Path take(const std::string& stem, const std::string& ending = "") {
        std::string name = stem + ending;
        for (int number = 2; !taken_.insert(foldCase(name)).second; ++number)
            name = fmt::format("{}-{}{}", stem, number, ending);
        return name;
    }

private:
    std::set<std::string> taken_;
};

class PackPlanner {
public:
    PackPlanner(SetPack& pack, Path folder) : pack_(pack), folder_(std::move(folder)) {}

    void addItem(std::string& written, Subfolders subfolders) {
        if (SourceSpec::fromPath(written).isText() || isShippedShader(written)) return;
        if (const SourceSpec source = SourceSpec::fromPath(written); source.isLive()) {
            const char* kind = source.isNode() ? "a PipeWire source" : "a camera";
            pack_.lacking.push_back(fmt::format("{} is {}, which the other machine has to have too", written, kind));
            return;
        }
        std::vector<std::string> files = findMedia(written, subfolders).files;
        addCompanions(files);
        if (!files.empty()) return items_.push_back(splitItem(written, std::move(files)));
        pack_.lacking.push_back(fmt::format("nothing was found at {}, so the pack lacks it too", written));
        written = folder_ / "missing" / normalPath(written).filename();
    }

    /// Outer folders go first, so that one inside another stays there and no file is copied twice.
    void placeItems() {
        std::ranges::stable_sort(items_, {}, &PackedItem::base);
        FreeNames names;
        Path root;
        Path copyOfRoot;
        for (const PackedItem& item : items_) {
            if (root.empty() || !liesIn(item.base, root)) {
                root = item.base;
                copyOfRoot = folder_ / "media" / names.take(root.has_filename() ? root.filename().string() : "root");
            }
            const auto copyOf = [&](const Path& path) {
                return normalPath(copyOfRoot / path.lexically_relative(root));
            };
            for (const std::string& file : item.files) pack_.originals[copyOf(normalPath(file))] = file;
            *item.written = copyOf(item.base / item.rest);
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
    SetPack& pack_;
    Path folder_;
    std::vector<PackedItem> items_;
};

}  // namespace

SetPack planPack(SetFile set, const Path& folder) {
    SetPack pack{.set = std::move(set), .originals = {}, .lacking = {}};
    PackPlanner planner(pack, folder);
    for (PlaylistDescription& playlist : pack.set.show.playlists) {
        for (std::string& item : playlist.items)
            planner.addItem(item, playlist.subfolders ? Subfolders::Yes : Subfolders::No);
    }
    for (LayerDescription& layer : pack.set.show.layers) {
        if (layer.image && !layer.image->isText()) planner.addItem(layer.image->name, Subfolders::No);
        if (layer.mask) planner.addItem(layer.mask->name, Subfolders::No);
    }
    forEachShader(pack.set.show, [&planner](ShaderUse& use, const ShaderPlace& place) {
        // A generator's file is its layer's image.
        if (place.role != ShaderKind::Generator) planner.addItem(use.file, Subfolders::No);
        for (auto& image : use.images) planner.addItem(image.second, Subfolders::No);
    });
    for (SceneDescription& scene : pack.set.show.scenes) {
        if (scene.transition && !scene.transition->empty()) planner.addItem(*scene.transition, Subfolders::No);
    }
    if (!pack.set.show.mixTransition.empty()) planner.addItem(pack.set.show.mixTransition, Subfolders::No);
    planner.placeItems();
    planner.placeMappings();
    return pack;
}

}  // namespace pvj
