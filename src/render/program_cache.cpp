#include "render/program_cache.hpp"

#include "base/system.hpp"
#include "base/text.hpp"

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

gl::Program compile(const ProgramSpec& spec, const ShaderFiles& files) {
    const ProgramText text = textOf(spec, files);
    gl::Program program(text.vertex, text.fragment);
    program.use();
    for (const auto& [name, unit] : spec.samplers) program.setInt(name, unit);
    return program;
}

}  // namespace

ProgramCache::ProgramCache(Log& log, ContextMaker makeContext)
    : log_(log), makeContext_(std::move(makeContext)), compiler_(log) {}

const CachedProgram& ProgramCache::add(ProgramSpec spec) {
    gl::Program program = compile(spec, files_);
    entries_.push_back({.spec = std::move(spec), .cached = {.program = std::move(program)}});
    return entries_.back().cached;
}

/// On the compiler's thread.
ProgramCache::Compiled ProgramCache::compileChanged(const std::vector<ProgramSpec>& specs, const ShaderFiles& before,
                                                    ShaderFiles files) const {
    lowerThreadPriority();
    try {
        const std::shared_ptr<void> context = makeContext_();
        Compiled compiled;
        for (std::size_t index = 0; index < specs.size(); ++index) {
            if (textOf(specs[index], files) != textOf(specs[index], before))
                compiled.programs.emplace(index, compile(specs[index], files));
        }
        // Another context may use a program only once the commands that made it have finished.
        glFinish();
        compiled.files = std::move(files);
        return compiled;
    } catch (const std::exception& error) {
        for (const std::string& line : split(error.what(), '\n')) log_.warn(line);
        return {};
    }
}

void ProgramCache::update() {
    for (Compiled& compiled : compiled_.collect().items) {
        isCompiling_ = false;
        if (!compiled.files) continue;
        files_ = std::move(*compiled.files);
        for (auto& [index, program] : compiled.programs) {
            entries_[index].cached.program = std::move(program);
            ++entries_[index].cached.revision;
        }
        log_.info("reloaded the shaders");
    }
    if (isCompiling_ || !wanted_) return;
    ShaderFiles files = *std::exchange(wanted_, std::nullopt);
    if (files == files_) return;
    std::vector<ProgramSpec> specs;
    for (const Entry& entry : entries_) specs.push_back(entry.spec);
    compiler_.post("", [this, all = std::move(specs), before = files_, after = std::move(files)] {
        compiled_.post(compileChanged(all, before, after));
    });
    isCompiling_ = true;
}

}  // namespace pvj
