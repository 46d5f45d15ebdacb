#include "render/program_cache.hpp"

#include <algorithm>

#include "base/text.hpp"
#include "gl/draw_profile.hpp"

namespace pvj {
namespace {

struct ProgramText {
    gl::ShaderText vertex, fragment;
    bool operator==(const ProgramText&) const = default;
};

ProgramText textOf(const ProgramSpec& spec, const ShaderFiles& files) {
    return {.vertex = assembleShader(files, spec.vertex, spec.defines),
            .fragment = assembleShader(files, spec.fragment, spec.defines)};
}

/// Leaves the program in use.
gl::Program compile(const ProgramSpec& spec, const ShaderFiles& files) {
    const ProgramText text = textOf(spec, files);
    gl::Program program(text.vertex, text.fragment);
    program.use();
    for (const auto& [name, unit] : spec.samplers) program.setInt(name, unit);
    return program;
}

}  // namespace

void CachedProgram::drawStrips(int corners, int count) const {
    if (drawsSeen) {
        const gl::DrawSetup setup = gl::DrawSetup::current();
        if (std::ranges::find(*drawsSeen, setup) == drawsSeen->end()) drawsSeen->push_back(setup);
    }
    const gl::ProfiledDraw profiled(name);
    glDrawArraysInstanced(GL_TRIANGLE_STRIP, 0, corners, count);
}

const CachedProgram& ProgramCache::add(ProgramSpec spec) {
    const auto known = std::ranges::find(entries_, spec, &Entry::spec);
    if (known != entries_.end()) return known->cached;
    gl::Program program = compile(spec, files_);
    std::string name = spec.variant.empty() ? spec.fragment : spec.fragment + ": " + spec.variant;
    entries_.push_back({.spec = std::move(spec), .cached = {.program = std::move(program), .name = std::move(name)}});
    return entries_.back().cached;
}

/// On the compiler's thread.
ProgramCache::Compiled ProgramCache::compileChanged(const std::vector<Job>& jobs, const ShaderFiles& before,
                                                    ShaderFiles files) const {
    try {
        Compiled compiled;
        compiler_.withContext([&] {
            // Local, so that after a failure the programs are deleted while the context is still current.
            std::map<std::size_t, gl::Program> programs;
            for (std::size_t index = 0; index < jobs.size(); ++index) {
                const Job& job = jobs[index];
                if (textOf(job.spec, files) == textOf(job.spec, before)) continue;
                programs.emplace(index, compile(job.spec, files));
                for (const gl::DrawSetup& draw : job.draws) draw.rehearse();
            }
            compiled.programs = std::move(programs);
        });
        compiled.files = std::move(files);
        return compiled;
    } catch (const std::exception& error) {
        for (const std::string& line : split(error.what(), '\n')) log_.warn(line);
        return {};
    }
}

void ProgramCache::takeCompiled() {
    for (Compiled& compiled : compiler_.takeFinished()) {
        stage_ = Stage::Idle;
        if (!compiled.files) continue;
        files_ = std::move(*compiled.files);
        for (auto& [index, program] : compiled.programs) {
            entries_[index].cached.program = std::move(program);
            ++entries_[index].cached.revision;
        }
        log_.info("reloaded the shaders");
    }
}

void ProgramCache::startCompiling() {
    std::vector<Job> jobs;
    for (const Entry& entry : entries_) {
        jobs.push_back({.spec = entry.spec, .draws = entry.cached.drawsSeen.value_or(std::vector<gl::DrawSetup>{})});
        entry.cached.drawsSeen.reset();
    }
    compiler_.start([this, all = std::move(jobs), before = files_, after = *std::exchange(wanted_, std::nullopt)] {
        return compileChanged(all, before, after);
    });
    stage_ = Stage::Compiling;
}

void ProgramCache::update() {
    takeCompiled();
    if (stage_ == Stage::WatchingDraws) {
        startCompiling();
    } else if (stage_ == Stage::Idle && wanted_ == files_) {
        wanted_.reset();
    } else if (stage_ == Stage::Idle && wanted_) {
        for (const Entry& entry : entries_) entry.cached.drawsSeen.emplace();
        stage_ = Stage::WatchingDraws;
    }
}

}  // namespace pvj
