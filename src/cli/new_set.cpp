#include <fmt/core.h>

#include "base/text.hpp"
#include "cli/commands.hpp"
#include "formats/set/media_files.hpp"
#include "formats/set/set_file.hpp"

namespace pvj {

int newSet(const Path& folder, Path out) {
    if (!std::filesystem::is_directory(folder)) throw Failure(folder.string() + " is not a folder");
    if (findMedia(folder).empty()) throw Failure("there are no pictures directly in " + folder.string());
    if (out.empty()) out = folder / "set.yaml";
    if (std::filesystem::exists(out)) throw Failure(out.string() + " is there already; name another file with --out");
    const Path schema = std::filesystem::weakly_canonical(dataFolder() / "sets/portalvj.schema.json");
    const Path pictures = std::filesystem::proximate(folder, std::filesystem::absolute(out).parent_path());
    writeFileWhole(out,
                   "# yaml-language-server: $schema=" + printable(schema.string()) + "\n" + starterSetText(pictures));
    fmt::print("wrote {}; give that file to `portalvj play`, and edit it while it plays\n", printable(out.string()));
    return 0;
}

}  // namespace pvj
