#pragma once

#include <optional>
#include <string>
#include <vector>

#include "base/files.hpp"
#include "base/log.hpp"
#include "base/math.hpp"
#include "formats/set/media_files.hpp"
#include "live/play.hpp"
#include "media/inspection.hpp"

namespace pvj {

// Each command throws Failure or UsageError, or returns its exit status.

struct RenderOptions {
    std::string set;
    Path out;
    Size size{1920, 1080};
    double time = 0;
    std::optional<double> duration, audioStart;
    double fps = 60;
    Path audio, take, venue;
    std::string output;
    std::vector<std::string> overrides;
    bool reportsProgress = false;
    bool hearsAsLive = false;
};

struct ShaderOptions {
    std::string file;
    Path out;
    Size size{1920, 1080};
    double time = 0;
    std::vector<std::string> inputs;
};

struct DoctorOptions {
    Path venue;
    std::string monitor, version;
};

int doctor(const DoctorOptions& options, Log& log);
int render(const RenderOptions& options, Log& log);
/// For the panel. For each line of seconds on standard input it writes that frame of the take to standard output, as
/// rows of RGBA bytes from the top.
int scrub(const Path& take, Size size, Log& log);
int drawShader(const ShaderOptions& options, Log& log);
int check(const std::vector<std::string>& files, Thoroughness thoroughness, bool compiles);
int pack(const std::string& set, const Path& folder, Log& log);
int list(const std::string& what, const std::string& set, Log& log);
int exportTouchOsc(const std::string& set, const Path& out, bool isForPhone, Log& log);
int exportText(const std::string& what, const Path& out);
int newSet(const Path& folder, Path out, Subfolders subfolders);
int watch(const OscOptions& options, Log& log);

}  // namespace pvj
