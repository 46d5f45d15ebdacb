#include <fmt/core.h>

#include "base/text.hpp"
#include "cli/commands.hpp"
#include "formats/set/folder_show.hpp"
#include "formats/set/media_files.hpp"
#include "formats/set/set_file.hpp"

namespace pvj {

int newSet(const Path& folder, Path out, Subfolders subfolders) {
    if (!std::filesystem::is_directory(folder)) throw Failure(folder.string() + " is not a folder");
    if (out.empty()) out = folder / "set.yaml";
    if (std::filesystem::exists(out)) throw Failure(out.string() + " is there already; name another file with --out");
    const Path schema = std::filesystem::weakly_canonical(dataFolder() / "sets/portalvj.schema.json");
    const Path pictures = std::filesystem::proximate(folder, std::filesystem::absolute(out).parent_path());
    Diagnostics diagnostics;
    const std::optional<std::string> text = folderSetText(folder, pictures, subfolders, diagnostics);
    for (const Diagnostic& diagnostic : diagnostics.sorted()) fmt::print(stderr, "{}\n", printable(diagnostic.text()));
    if (!text) throw Failure("there are no pictures in " + folder.string());
    writeFileWhole(out, "# yaml-language-server: $schema=" + printable(schema.string()) + "\n" + *text);
    fmt::print("wrote {}; give that file to `portalvj play`, and edit it while it plays\n", printable(out.string()));
    return 0;
}

}  // namespace pvj
