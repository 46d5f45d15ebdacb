#include <glib.h>
#include <malloc.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/utsname.h>
#include <unistd.h>

#include <csignal>
#include <fstream>

#include <mntent.h>
#include <sched.h>
#include "base/owned.hpp"
#include "base/system/system.hpp"

namespace pvj {

std::string systemDescription() {
    const std::unique_ptr<char, decltype(&g_free)> name(g_get_os_info(G_OS_INFO_KEY_PRETTY_NAME), g_free);
    utsname kernel{};
    uname(&kernel);
    return std::string(name ? name.get() : "an unknown system") + ", Linux " + kernel.release;
}

std::filesystem::path programFile() {
    // The kernel marks a program that has been rebuilt or upgraded since it started.
    constexpr std::string_view kReplaced = " (deleted)";
    const std::string file = std::filesystem::read_symlink("/proc/self/exe");
    return file.substr(0, file.size() - (file.ends_with(kReplaced) ? kReplaced.size() : 0));
}

std::vector<std::string> programArguments() {
    std::vector<std::string> words;
    std::ifstream commandLine("/proc/self/cmdline");
    for (std::string word; std::getline(commandLine, word, '\0');) words.push_back(word);
    return words;
}

void dieWithParent() {
    prctl(PR_SET_PDEATHSIG, SIGKILL);
}

std::string machineName() {
    const std::string name = g_get_host_name();
    return name.substr(0, name.find('.'));
}

std::size_t physicalMemoryBytes() {
    return static_cast<std::size_t>(sysconf(_SC_PHYS_PAGES)) * static_cast<std::size_t>(sysconf(_SC_PAGESIZE));
}

void lowerThreadPriority() {
    constexpr int kNiceness = 5;
    setpriority(PRIO_PROCESS, static_cast<id_t>(gettid()), kNiceness);
}

bool runsOnlyWhenIdle() {
    return sched_getscheduler(0) == SCHED_IDLE;
}

std::vector<std::filesystem::path> removableDrives() {
    std::vector<std::filesystem::path> drives;
    const Owned<FILE, endmntent> mounts(setmntent("/proc/self/mounts", "r"));
    mntent entry{};
    std::array<char, 4096> letters{};
    while (mounts && getmntent_r(mounts.get(), &entry, letters.data(), letters.size()) != nullptr) {
        const std::string_view folder = entry.mnt_dir;
        if (folder.starts_with("/media/") || folder.starts_with("/run/media/") || folder.starts_with("/mnt/"))
            drives.emplace_back(folder);
    }
    return drives;
}

ThreadName threadName() {
    ThreadName name{};
    prctl(PR_GET_NAME, name.data());
    return name;
}

void setThreadName(const char* name) {
    prctl(PR_SET_NAME, name);
}

void returnLargeBlocks() {
    constexpr int kLargeBytes = 4 << 20;
    mallopt(M_MMAP_THRESHOLD, kLargeBytes);
    // Mesa 22.3's software renderer lets one GL context read a list that another context is just freeing. That crashes
    // if the heap has given the memory back meanwhile, so the heap keeps more than one frame of the panel needs.
    constexpr int kKeptFreeBytes = 16 << 20;
    mallopt(M_TRIM_THRESHOLD, kKeptFreeBytes);
}

}  // namespace pvj
