#include "render/shaders/shader_cache.hpp"

#include <fmt/core.h>

#include "base/system.hpp"
#include "base/time.hpp"
#include "isf/shader_catalog.hpp"
#include "render/shaders/shader_trial.hpp"

namespace pvj {
namespace {

using Need = PictureLoader::Need;

/// A program that nothing has asked for in so many frames is let go.
constexpr std::int64_t kIdleShaderFrames = 3600;
constexpr std::int64_t kFramesBetweenShaderLooks = 4;
/// One at a time, so that the frame keeps a core. One that takes longer than this no longer holds the others up.
constexpr double kLongCompileSeconds = 2;

}  // namespace

ShaderCache::ShaderCache(const SourceProvider& provider, PictureLoader& pictures, Log& log, std::optional<Live> live)
    : provider_(provider), pictures_(pictures), log_(log), live_(std::move(live)), compilers_(log) {
    if (live_) watch_.emplace(live_->watcher);
}

/// On a worker, in a live show.
ShaderCache::Compiled ShaderCache::compile(const std::string& file, Size output, double mostSeconds) const {
    // The revisions are taken first, so that a save during the compiling counts as a change.
    Compiled compiled{.file = file, .revisions = {{file, statusOf(file).revision}}};
    for (const Path& vertex : vertexShaderFiles(file)) compiled.revisions[vertex] = statusOf(vertex).revision;
    const auto work = [&] {
        std::optional<ShaderFile> shader = loadShader(file, compiled.diagnostics);
        if (!shader) return;
        const std::shared_ptr<void> context = live_ ? live_->makeContext() : nullptr;
        const auto program = compileShader(std::move(*shader), compiled.diagnostics);
        const double seconds = program && live_ ? tryShader(program, output) : 0;
        // On a busy machine a trial can be far out. The shipped shaders are known to be quick, so only the watch stops
        // them.
        if (live_ && seconds > mostSeconds && !isShippedShader(file))
            throw Failure(fmt::format("it is too slow for this machine: one frame would take about {:.1f} s", seconds));
        if (program && live_ && live_->hasMaster) rehearseOnMaster(program);
        // Another context may use a program only once the commands that made it have finished.
        glFinish();
        compiled.program = program;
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
    const bool wasReadBefore = !entry.revisions.empty();
    entry.revisions = std::move(compiled.revisions);
    entry.compilingSince.reset();
    entry.problem = compiled.diagnostics.firstError();
    if (compiled.program) {
        entry.next = std::move(compiled.program);
        if (wasReadBefore) log_.info("reloaded " + compiled.file);
        return;
    }
    for (const Diagnostic& diagnostic : compiled.diagnostics.sorted()) {
        if (diagnostic.isError) log_.warn(diagnostic.text());
    }
    log_.printOnly(compiled.file + (entry.running ? ": its last good version plays on" : " is bypassed"));
}

/// A picture that is broken counts as there, since a plain one stands in.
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
    if (!live_ && need == Need::Now && entry.revisions.empty()) accept(compile(file, {}, 0));
    if (entry.next && hasItsPictures(*entry.next, need)) entry.running = std::exchange(entry.next, nullptr);
    if (entry.running && hasItsPictures(*entry.running, need))
        return {.state = PictureStatus::State::Ready, .listens = entry.running->file.listens()};
    const bool isBroken = !entry.running && !entry.next && !entry.problem.empty();
    return {.state = isBroken ? PictureStatus::State::Broken : PictureStatus::State::Loading};
}

/// A shader whose file has gone plays on.
bool ShaderCache::isOutOfDate(const Entry& entry) const {
    return entry.revisions.empty() || std::ranges::any_of(entry.revisions, [this](const auto& read) {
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
        if (entry.compilingSince || entry.wantedAt != frame_ || !isOutOfDate(entry)) continue;
        if (chosen == nullptr || entry.neededAt > chosen->second.neededAt) chosen = &candidate;
    }
    if (chosen == nullptr) return;
    chosen->second.compilingSince = now;
    compilers_.post(chosen->first, [this, file = chosen->first, output, mostSeconds] {
        lowerThreadPriority();
        compiled_.post(compile(file, output, mostSeconds), 0);
    });
}

void ShaderCache::update(Size output, double mostSeconds) {
    for (Compiled& compiled : compiled_.collect().items) accept(std::move(compiled));
    if (watch_ && frame_ % kFramesBetweenShaderLooks == 0) {
        std::set<std::string> files;
        for (const auto& [file, entry] : entries_) {
            for (const auto& read : entry.wantedAt == frame_ ? entry.revisions : Revisions{}) files.insert(read.first);
        }
        watch_->setPaths(std::move(files));
    }
    if (live_) startCompiling(output, mostSeconds);
    // One that is bypassed is remembered, or a playlist would try it again in each round.
    std::erase_if(entries_, [this](const auto& item) {
        const Entry& entry = item.second;
        return frame_ - entry.wantedAt > kIdleShaderFrames && !entry.compilingSince && entry.problem.empty();
    });
    ++frame_;
}

std::shared_ptr<const ShaderProgram> ShaderCache::find(const std::string& file) const {
    const auto found = entries_.find(file);
    return found == entries_.end() ? nullptr : found->second.running;
}

void ShaderCache::bypass(const std::string& file, const std::string& reason) {
    Entry& entry = entries_[file];
    entry.running.reset();
    entry.problem = fmt::format("{} is bypassed until it is saved again: {}", file, reason);
    log_.warn(entry.problem);
}

bool ShaderCache::needsEarlierFrames() const {
    return std::ranges::any_of(entries_, [this](const auto& item) {
        return item.second.neededAt == frame_ && item.second.running && item.second.running->file.remembers();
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
