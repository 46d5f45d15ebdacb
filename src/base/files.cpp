#include "base/files.hpp"

#include <fcntl.h>
#include <fmt/core.h>
#include <glib.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <fstream>
#include <memory>

#include "base/diagnostics.hpp"
#include "base/math.hpp"
#include "base/system/system.hpp"
#include "base/text.hpp"

namespace pvj {

namespace {

std::uintmax_t sizeOfOrdinaryFile(const Path& file) {
    std::error_code error;
    const auto status = std::filesystem::status(file, error);
    if (error) throw Failure(error.message());
    if (std::filesystem::is_directory(status)) throw Failure("it is a folder, not a file");
    if (!std::filesystem::is_regular_file(status)) throw Failure("it is not an ordinary file");
    return std::filesystem::file_size(file, error);
}

[[noreturn]] void throwSystemError() {
    throw Failure(std::generic_category().message(errno));
}

}  // namespace

std::string readFile(const Path& file, std::size_t maxBytes) {
    if (sizeOfOrdinaryFile(file) > maxBytes)
        throw Failure(fmt::format("it is larger than the limit of {} MiB", maxBytes >> 20U));
    return readFileStart(file, maxBytes);
}

std::string readFileStart(const Path& file, std::size_t maxBytes) {
    std::string bytes(std::min<std::uintmax_t>(sizeOfOrdinaryFile(file), maxBytes), 0);
    std::ifstream stream(file, std::ios::binary);
    if (!stream) throwSystemError();
    stream.read(bytes.data(), std::ssize(bytes));
    bytes.resize(static_cast<std::size_t>(stream.gcount()));
    return bytes;
}

// The standard library's copy also sets the permissions, which fails on a stick that has none.
void copyContent(const Path& from, const Path& to) {
    using Stream = std::unique_ptr<std::FILE, int (*)(std::FILE*)>;
    const Stream in(std::fopen(from.c_str(), "rb"), std::fclose);
    if (!in) throwSystemError();
    const Stream out(std::fopen(to.c_str(), "wb"), std::fclose);
    if (!out) throwSystemError();
    std::vector<char> bytes(std::size_t{1} << 20U);
    while (const std::size_t count = std::fread(bytes.data(), 1, bytes.size(), in.get())) {
        if (std::fwrite(bytes.data(), 1, count, out.get()) != count) throwSystemError();
    }
    if (std::ferror(in.get()) != 0 || std::fflush(out.get()) != 0 || fsync(fileno(out.get())) != 0) throwSystemError();
}

void writeFileWhole(const Path& file, std::string_view bytes) {
    GError* error = nullptr;
    const auto flags = static_cast<GFileSetContentsFlags>(G_FILE_SET_CONTENTS_CONSISTENT | G_FILE_SET_CONTENTS_DURABLE);
    std::error_code ignored;
    const Path real = std::filesystem::canonical(file, ignored);
    const std::filesystem::perms permissions = std::filesystem::status(real, ignored).permissions();
    const int mode = real.empty() ? 0666 : static_cast<int>(permissions);
    if (g_file_set_contents_full((real.empty() ? file : real).c_str(), bytes.data(), std::ssize(bytes), flags, mode,
                                 &error)) {
        // The new file's mode has been through the umask.
        if (!real.empty()) std::filesystem::permissions(real, permissions, ignored);
        return;
    }
    // GLib's words name its temporary file, which is another one each time. The cause comes last.
    const std::string words = error->message;
    const std::size_t colon = words.rfind(": ");
    const std::string cause = colon == std::string::npos ? words : words.substr(colon + 2);
    const std::string message = fmt::format("cannot write {}: {}", file.string(), cause);
    g_error_free(error);
    throw Failure(message);
}

// The file gets its permissions while it is empty, and keeps them.
void writePrivateFile(const Path& file, std::string_view bytes) {
    const int descriptor = open(file.c_str(), O_WRONLY | O_CREAT | O_CLOEXEC, S_IRUSR | S_IWUSR);
    if (descriptor < 0) throwSystemError();
    close(descriptor);
    writeFileWhole(file, bytes);
}

void saveInFolder(const Path& file, std::string_view bytes) {
    std::error_code reportedByTheWrite;
    std::filesystem::create_directories(file.parent_path(), reportedByTheWrite);
    writeFileWhole(file, bytes);
}

Path setAside(const Path& file, std::string_view ending) {
    Path free = file.string() + std::string(ending);
    for (int number = 2; isThere(free); ++number) free = fmt::format("{}{}-{}", file.string(), ending, number);
    std::error_code error;
    std::filesystem::rename(file, free, error);
    if (error) throw Failure(fmt::format("cannot set {} aside: {}", file.string(), error.message()));
    return free;
}

FolderLock::FolderLock(const Path& folder) {
    std::error_code ignored;
    std::filesystem::create_directories(folder, ignored);
    descriptor_ = open(folder.c_str(), O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    if (descriptor_ >= 0) flock(descriptor_, LOCK_EX);
}

FolderLock::~FolderLock() {
    if (descriptor_ >= 0) close(descriptor_);
}

bool isThere(const Path& path) {
    std::error_code ignored;
    return std::filesystem::exists(path, ignored);
}

bool isFolder(const Path& path) {
    std::error_code ignored;
    return std::filesystem::is_directory(path, ignored);
}

bool isSameFile(const Path& a, const Path& b) {
    std::error_code ignored;
    return std::filesystem::equivalent(a, b, ignored);
}

bool isReadOnly(const Path& file) {
    using std::filesystem::perms;
    std::error_code ignored;
    const perms writing = perms::owner_write | perms::group_write | perms::others_write;
    return isThere(file) && (std::filesystem::status(file, ignored).permissions() & writing) == perms::none;
}

FileStatus statusOf(const Path& path) {
    struct stat facts {};
    if (stat(path.c_str(), &facts) != 0) return {};
    // A copy that keeps the old time stamp still differs in size or in its node.
    Revision revision = randomAt(facts.st_ino, static_cast<std::uint64_t>(facts.st_size));
    revision = randomAt(revision, static_cast<std::uint64_t>(facts.st_mtim.tv_sec));
    revision = randomAt(revision, static_cast<std::uint64_t>(facts.st_mtim.tv_nsec));
    return {.revision = revision, .disk = facts.st_dev};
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
    // The folder is searched for only once, so the frame thread may call this.
    static const Path kFolder = [] {
        const Path programFolder = programFile().parent_path();
        const Path beside = programFolder / "share/portalvj";
        return std::filesystem::exists(beside) ? beside : programFolder.parent_path() / "share/portalvj";
    }();
    return kFolder;
}

Path configFolder() {
    return Path(g_get_user_config_dir()) / "portalvj";
}

Path userDataFolder() {
    return Path(g_get_user_data_dir()) / "portalvj";
}

Path stateFolder() {
    return Path(g_get_user_state_dir()) / "portalvj";
}

Path homeFolder() {
    return g_get_home_dir();
}

Path ownFolder() {
    return homeFolder() / "portalvj";
}

Path typedPath(std::string_view typed) {
    typed = trim(typed);
    if (typed == "~") return homeFolder();
    return typed.starts_with("~/") ? homeFolder() / Path(typed.substr(2)).relative_path() : Path(typed);
}

std::string fileNameFor(std::string_view typed) {
    std::string name = printable(trim(typed));
    std::ranges::replace(name, '/', '-');
    name.erase(0, name.find_first_not_of('.'));
    return name.empty() ? "unnamed" : name;
}

Path freePath(const Path& wanted) {
    Path path = wanted;
    for (int number = 2; isThere(path); ++number)
        path.replace_filename(wanted.stem().string() + " " + std::to_string(number) + wanted.extension().string());
    return path;
}

}  // namespace pvj
