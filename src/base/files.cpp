#include "base/files.hpp"

#include <fmt/core.h>
#include <glib.h>

#include <algorithm>
#include <cerrno>
#include <fstream>

#include "base/diagnostics.hpp"
#include "base/math.hpp"
#include "base/system.hpp"

namespace pvj {

std::string readFile(const Path& file, std::size_t maxBytes) {
    std::error_code error;
    const auto status = std::filesystem::status(file, error);
    if (error) throw Failure(error.message());
    if (std::filesystem::is_directory(status)) throw Failure("it is a folder, not a file");
    if (!std::filesystem::is_regular_file(status)) throw Failure("it is not an ordinary file");
    const std::uintmax_t size = std::filesystem::file_size(file, error);
    if (size > maxBytes) throw Failure(fmt::format("it is larger than the limit of {} MiB", maxBytes >> 20U));
    std::ifstream stream(file, std::ios::binary);
    if (!stream) throw Failure(std::generic_category().message(errno));
    std::string bytes(size, 0);
    stream.read(bytes.data(), static_cast<std::streamsize>(size));
    bytes.resize(static_cast<std::size_t>(stream.gcount()));
    return bytes;
}

void writeFileWhole(const Path& file, std::string_view bytes) {
    GError* error = nullptr;
    const auto flags = static_cast<GFileSetContentsFlags>(G_FILE_SET_CONTENTS_CONSISTENT | G_FILE_SET_CONTENTS_DURABLE);
    if (g_file_set_contents_full(file.c_str(), bytes.data(), static_cast<gssize>(bytes.size()), flags, 0666, &error))
        return;
    const std::string message = fmt::format("cannot write {}: {}", file.string(), error->message);
    g_error_free(error);
    throw Failure(message);
}

void saveInFolder(const Path& file, std::string_view bytes) {
    std::error_code reportedByTheWrite;
    std::filesystem::create_directories(file.parent_path(), reportedByTheWrite);
    writeFileWhole(file, bytes);
}

Revision revisionOf(const Path& path) {
    std::error_code error;
    const auto written = std::filesystem::last_write_time(path, error).time_since_epoch().count();
    return error ? 0 : randomAt(static_cast<std::uint64_t>(written), std::filesystem::file_size(path, error));
}

std::string fileKey(const Path& path) {
    return fmt::format("{}-{:08x}", path.stem().string().substr(0, 100), g_str_hash(path.c_str()));
}

std::vector<std::string> yamlNamesIn(const Path& folder) {
    std::vector<std::string> names;
    for (const auto& entry : std::filesystem::directory_iterator(folder)) {
        if (entry.path().extension() == ".yaml" && !entry.path().stem().string().starts_with('.'))
            names.push_back(entry.path().stem());
    }
    std::ranges::sort(names);
    return names;
}

Path dataFolder() {
    // The build tree and an installation both keep the data in share/portalvj, beside or above the program.
    const Path programFolder = programFile().parent_path();
    const Path beside = programFolder / "share/portalvj";
    return std::filesystem::exists(beside) ? beside : programFolder.parent_path() / "share/portalvj";
}

Path configFolder() {
    return Path(g_get_user_config_dir()) / "portalvj";
}

Path stateFolder() {
    return Path(g_get_user_state_dir()) / "portalvj";
}

Path homeFolder() {
    return g_get_home_dir();
}

}  // namespace pvj
