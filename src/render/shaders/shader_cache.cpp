#include "render/shaders/shader_cache.hpp"

#include <fmt/core.h>

#include "base/time.hpp"
#include "isf/shader_catalog.hpp"
#include "render/shaders/shader_trial.hpp"

namespace pvj {
namespace {

using Need = PictureLoader::Need;

/// A program that nothing has asked for in so many frames is let go.
constexpr std::int64_t kIdleShaderFrames = 3600;
constexpr std::int64_t kFramesBetweenWatchUpdates = 4;
/// Shaders compile one at a time, so that the frame keeps a core. After this long, the next compile starts anyway.
constexpr double kLongCompileSeconds = 2;
/// The performer is told of a compile that takes longer than this.
constexpr double kSlowCompileSeconds = 5;
/// The most compiles of one file that run at once. Each keeps a core busy until it ends.
constexpr int kMostCompiles = 4;
/// The GPU runs behind the engine, so a shader still counts as drawn with for so many frames.
constexpr std::int64_t kFramesOnTheGpu = 4;

}  // namespace

ShaderCache::ShaderCache(const SourceProvider& provider, PictureLoader& pictures, Log& log, std::optional<Live> live)
    : provider_(provider),
      pictures_(pictures),
      log_(log),
      live_(std::move(live)),
      compilers_(log, live_ ? live_->makeContext : nullptr) {
    if (live_) watch_.emplace(live_->watcher);
}

/// The revisions are taken before the files are read, so that a save during the compiling counts as a change.
ShaderCache::Reading ShaderCache::readingOf(const std::string& file, int number) {
    Reading reading{.file = file, .number = number, .revisions = {{file, statusOf(file).revision}}};
    for (const Path& vertex : vertexShaderFiles(file)) reading.revisions[vertex] = statusOf(vertex).revision;
    return reading;
}

/// In a live show this runs on a compile thread, and otherwise on the cache's own.
ShaderCache::Compiled ShaderCache::compile(const Reading& reading, Size output, double mostSeconds) const {
    const std::string& file = reading.file;
    Compiled compiled{.file = file, .number = reading.number};
    std::uint64_t version = 0;
    for (const auto& read : reading.revisions) version += read.second;
    const auto work = [&] {
        const auto given = givenVersions_.find(file);
        std::optional<ShaderFile> shader = given != givenVersions_.end()
                                               ? loadShader(given->second, compiled.diagnostics)
                                               : loadShader(file, compiled.diagnostics);
        if (!shader) return;
        const bool isShipped = isShippedShader(file);
        std::shared_ptr<void> report;  // Outside `withContext`, so that it lasts until the GPU has finished.
        compilers_.withContext([&] {
            const auto program = compileShader(std::move(*shader), compiled.diagnostics);
            if (program && !isShipped) report = provider_.beginDrawingWith(SourceSpec::ofShader(file), version);
            const double seconds = program && live_ ? tryShader(program, output) : 0;
            // On a busy machine a trial can be far out. Shipped shaders are known to be quick, so only the
            // SlowShaderWatch stops those.
            if (seconds > mostSeconds && !isShipped) {
                throw Failure(
                    fmt::format("it is too slow for this machine: one frame would take about {:.1f} s", seconds));
            }
            if (program && live_ && live_->hasMaster) rehearseOnMaster(program);
            compiled.runnable = {.program = program, .version = isShipped ? std::nullopt : std::optional(version)};
        });
    };
    try {
        provider_.workOn(SourceSpec::ofShader(file), work);
    } catch (const std::exception& error) {
        compiled.diagnostics.add({.file = file, .position = {}, .message = error.what()});
    }
    return compiled;
}

void ShaderCache::accept(Compiled compiled) {
    Entry& entry = entries_[compiled.file];
    if (live_) --entry.compilesUnderWay;
    if (compiled.number != entry.newestCompile) return;
    const bool wasReadBefore = std::exchange(entry.hasBeenCompiled, true);
    entry.compilingSince.reset();
    entry.problem = compiled.diagnostics.firstError();
    if (compiled.runnable.program) {
        entry.next = std::move(compiled.runnable);
        if (wasReadBefore) log_.info("reloaded " + compiled.file);
        return;
    }
    for (const Diagnostic& diagnostic : compiled.diagnostics.sorted()) {
        if (diagnostic.isError) log_.warn(diagnostic.text());
    }
    log_.printOnly(compiled.file + (entry.running.program ? ": its last good version plays on" : " is bypassed"));
}

/// A broken picture counts as loaded, since the shader gets a plain picture in its place.
bool ShaderCache::hasItsPictures(const ShaderProgram& shader, Need need) {
    bool hasAll = true;
    for (const ShaderImport& import : shader.file.imports) {
        const PictureStatus status = pictures_.request(SourceSpec::forShader(import.file), need);
        hasAll = hasAll && status.state != PictureStatus::State::Loading;
    }
    return hasAll;
}

PictureStatus ShaderCache::request(const std::string& file, Need need) {
    Entry& entry = entries_[file];
    entry.wantedAt = frame_;
    if (need == Need::Now) entry.neededAt = frame_;
    if (!live_ && need == Need::Now && !entry.hasBeenCompiled) accept(compile(readingOf(file, 0), {}, 0));
    if (entry.next.program && hasItsPictures(*entry.next.program, need)) {
        entry.running = std::exchange(entry.next, {});
        entry.drawingReport.reset();
    }
    const ShaderProgram* running = entry.running.program.get();
    if (running != nullptr && hasItsPictures(*running, need))
        return {
            .state = PictureStatus::State::Ready, .listens = running->file.listens(), .shader = running->file.source};
    const bool isBroken = running == nullptr && !entry.next.program && !entry.problem.empty();
    return {.state = isBroken ? PictureStatus::State::Broken : PictureStatus::State::Loading};
}

/// A shader whose file has gone plays on.
bool ShaderCache::isOutOfDate(const Entry& entry) const {
    return entry.newestCompile == 0 || std::ranges::any_of(entry.revisions, [this](const auto& read) {
               const Revision onDisk = watch_ ? watch_->revision(read.first) : 0;
               return onDisk != 0 && onDisk != read.second;
           });
}

void ShaderCache::startCompiling(Size output, double mostSeconds) {
    const double now = steadySeconds();
    std::pair<const std::string, Entry>* chosen = nullptr;
    for (auto& candidate : entries_) {
        const Entry& entry = candidate.second;
        if (entry.compilingSince && now - *entry.compilingSince < kLongCompileSeconds) return;
        if (entry.compilesUnderWay == kMostCompiles || entry.wantedAt != frame_ || !isOutOfDate(entry)) continue;
        if (chosen == nullptr || entry.neededAt > chosen->second.neededAt) chosen = &candidate;
    }
    if (chosen == nullptr) return;
    Entry& entry = chosen->second;
    entry.compilingSince = now;
    entry.isSaidToBeSlow = false;
    entry.revisions.clear();
    ++entry.compilesUnderWay;
    const int number = ++entry.newestCompile;
    compilers_.start([this, file = chosen->first, number, output, mostSeconds] {
        const Reading reading = readingOf(file, number);
        readings_.post(reading, 0);
        return compile(reading, output, mostSeconds);
    });
}

void ShaderCache::reportSlowCompiles() {
    const double now = steadySeconds();
    for (auto& [file, entry] : entries_) {
        const bool isSlow = now - entry.compilingSince.value_or(now) > kSlowCompileSeconds;
        if (!isSlow || std::exchange(entry.isSaidToBeSlow, true)) continue;
        const bool isFull = entry.compilesUnderWay == kMostCompiles;
        log_.warn(fmt::format(
            "{} is slow to compile; {}", file,
            isFull ? "a further save has to wait for one of the earlier ones" : "a further save does not wait for it"));
    }
}

void ShaderCache::reportDrawing() {
    for (auto& [file, entry] : entries_) {
        const std::optional<std::uint64_t> version = entry.running.version;
        if (!version || entry.neededAt < 0 || frame_ - entry.neededAt > kFramesOnTheGpu) {
            entry.drawingReport.reset();
        } else if (!entry.drawingReport) {
            entry.drawingReport = provider_.beginDrawingWith(SourceSpec::ofShader(file), *version);
        }
    }
}

void ShaderCache::update(Size output, double mostSeconds) {
    // The results are collected first, so that none comes without its reading.
    std::vector<Compiled> results = compilers_.takeFinished();
    for (Reading& reading : readings_.collect().items) {
        Entry& entry = entries_[reading.file];
        if (reading.number == entry.newestCompile) entry.revisions = std::move(reading.revisions);
    }
    for (Compiled& compiled : results) accept(std::move(compiled));
    reportSlowCompiles();
    reportDrawing();
    if (watch_ && frame_ % kFramesBetweenWatchUpdates == 0) {
        std::set<std::string> files;
        for (const auto& [file, entry] : entries_) {
            for (const auto& read : entry.wantedAt == frame_ ? entry.revisions : Revisions{}) files.insert(read.first);
        }
        watch_->setPaths(std::move(files));
    }
    if (live_) startCompiling(output, mostSeconds);
    // A bypassed shader is remembered, or a playlist would try that shader again in each round.
    std::erase_if(entries_, [this](const auto& item) {
        const Entry& entry = item.second;
        return frame_ - entry.wantedAt > kIdleShaderFrames && entry.compilesUnderWay == 0 && entry.problem.empty();
    });
    ++frame_;
}

std::shared_ptr<const ShaderProgram> ShaderCache::find(const std::string& file) const {
    const auto found = entries_.find(file);
    return found == entries_.end() ? nullptr : found->second.running.program;
}

void ShaderCache::bypass(const std::string& file, const std::string& reason) {
    Entry& entry = entries_[file];
    entry.running = {};
    entry.problem = fmt::format("{} is bypassed until it is saved again: {}", file, reason);
    log_.warn(entry.problem);
}

void ShaderCache::useVersion(const ShaderVersion& version) {
    givenVersions_[version->file] = version;
    entries_[version->file].hasBeenCompiled = false;
}

bool ShaderCache::needsEarlierFrames() const {
    return std::ranges::any_of(entries_, [this](const auto& item) {
        const std::shared_ptr<const ShaderProgram>& running = item.second.running.program;
        return item.second.neededAt == frame_ && running && running->file.remembers();
    });
}

std::map<std::string, std::string> ShaderCache::problems() const {
    std::map<std::string, std::string> problems;
    for (const auto& [file, entry] : entries_) {
        if (!entry.problem.empty()) problems.emplace(file, entry.problem);
    }
    return problems;
}

}  // namespace pvj
