#pragma once

#include <deque>
#include <optional>

#include "gl/draw_setup.hpp"
#include "render/compile_threads.hpp"
#include "render/shader_library.hpp"

namespace pvj {

/// What a program is made from.
struct ProgramSpec {
    std::string vertex = "fullscreen.vert";
    std::string fragment;
    std::string defines{};
    std::map<std::string, int> samplers{};  ///< The texture unit of each sampler that is not on unit 0.
    std::string variant{};                  ///< In a few words, for a profile.
    bool operator==(const ProgramSpec&) const = default;
};

/// A program that the cache keeps up to date. It stays at one address for as long as the cache lives.
struct CachedProgram {
    gl::Program program;
    std::string name{};  ///< For a profile.
    int revision = 0;    ///< Rises whenever the program has been compiled anew.
    /// The cache sets this for one frame, and the draws of that frame fill it.
    mutable std::optional<std::vector<gl::DrawSetup>> drawsSeen{};

    const gl::Program* operator->() const { return &program; }
    /// Draws `count` triangle strips. The program must be in use, and a vertex array bound.
    void drawStrips(int corners, int count) const;
    /// For a program with fullscreen.vert: runs it over the viewport.
    void drawFullscreen() const { drawStrips(3, 1); }
};

/// Owns every program of the renderer. They start from the built-in shaders. Edited shaders are compiled on another
/// thread, in a context of its own, while the frames go on with the old programs. That thread also makes the first
/// draws, since a driver finishes compiling only then. Engine thread only.
class ProgramCache {
public:
    /// Without a `makeContext` it can only hold the built-in shaders.
    explicit ProgramCache(Log& log, ContextMaker makeContext = {})
        : log_(log), compiler_(log, std::move(makeContext)) {}

    /// A new spec is compiled on the calling thread, so add each before the first frame. Throws Failure.
    const CachedProgram& add(ProgramSpec spec);
    /// Returns at once. Only the programs whose text differs are compiled.
    void useShaders(ShaderFiles files) { wanted_ = std::move(files); }
    /// Once a frame. The new programs take over together, or if one of them does not compile, none does.
    void update();

private:
    struct Entry {
        ProgramSpec spec;
        CachedProgram cached;
    };
    /// What the compiler's thread is told of one entry.
    struct Job {
        ProgramSpec spec;
        std::vector<gl::DrawSetup> draws;
    };
    /// What the compiler's thread hands back. The programs are by their index in `entries_`.
    struct Compiled {
        std::optional<ShaderFiles> files{};  ///< Unset after a failure.
        std::map<std::size_t, gl::Program> programs{};
    };

    void takeCompiled();
    void startCompiling();
    Compiled compileChanged(const std::vector<Job>& jobs, const ShaderFiles& before, ShaderFiles files) const;

    Log& log_;
    ShaderFiles files_ = builtInShaders();  ///< What the programs in use were made from.
    std::optional<ShaderFiles> wanted_;
    enum class Stage { Idle, WatchingDraws, Compiling };
    Stage stage_ = Stage::Idle;
    std::deque<Entry> entries_;
    CompileThreads<Compiled> compiler_;
};

}  // namespace pvj
