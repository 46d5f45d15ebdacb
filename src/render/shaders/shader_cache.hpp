#pragma once

#include "base/threads/file_watcher.hpp"
#include "picture/picture_loader.hpp"
#include "picture/source_provider.hpp"
#include "render/compile_threads.hpp"
#include "render/shaders/shader_program.hpp"

namespace pvj {

/// Keeps the performers' shaders that are asked for as programs.
///
/// A worker reads a shader, compiles it in a context of its own, and tries it. That happens again whenever it is
/// saved, and the old program runs until a new one is good. A driver's compiler cannot be stopped, so a save during a
/// long compile starts another beside it, and the older result is dropped. It belongs to one thread, whose context must
/// be current. At most four compiles run at once, and one is reported after 5 s.
class ShaderCache {
public:
    /// What a live show has. Without it, a request waits for its shader, and no shader is too slow.
    struct Live {
        ContextMaker makeContext;
        FileWatcher& watcher;
        bool hasMaster = true;  ///< False for previews.
    };

    /// `pictures` loads what the shaders import.
    ShaderCache(const SourceProvider& provider, PictureLoader& pictures, Log& log, std::optional<Live> live);

    PictureStatus request(const std::string& file, PictureLoader::Need need);
    /// Once a frame, after all requests. A shader that would take more than `mostSeconds` at `output` is refused.
    void update(Size output, double mostSeconds);
    /// Null unless the shader can run.
    std::shared_ptr<const ShaderProgram> find(const std::string& file) const;
    /// Switches a shader off until its file is saved again.
    void bypass(const std::string& file, const std::string& reason);
    /// From now on this version runs in place of the shader's file. It is for a take, and not for a live show.
    void useVersion(const ShaderVersion& version);

    bool isLive() const { return live_.has_value(); }
    /// Whether a shader that has been needed since the last update depends on earlier frames.
    bool needsEarlierFrames() const;
    /// The first error of each shader that is in use and has one, by its file.
    std::map<std::string, std::string> problems() const;

private:
    using Revisions = std::map<std::string, Revision>;
    /// A program that has passed its trial.
    struct Runnable {
        std::shared_ptr<const ShaderProgram> program{};
        std::optional<std::uint64_t> version{};  ///< Unset for a shipped shader, which hangs no GPU.
    };
    struct Entry {
        Runnable running;
        Runnable next;  ///< Replaces `running` once its imported pictures are loaded.
        std::string problem;
        Revisions revisions;  ///< Of its files, as the newest compile read them. Empty before the first reading.
        bool hasBeenCompiled = false;
        std::int64_t wantedAt = 0, neededAt = -1;  ///< Frame numbers.
        std::optional<double> compilingSince;      ///< Of the newest compile, until it ends.
        int newestCompile = 0;                     ///< Compiles are numbered from 1.
        int compilesUnderWay = 0;
        bool isSaidToBeSlow = false;          ///< Whether the newest compile has been warned of.
        std::shared_ptr<void> drawingReport;  ///< Set while `running` is drawn with.
    };
    /// A worker sends this before it compiles.
    struct Reading {
        std::string file;
        int number = 0;
        Revisions revisions{};
    };
    struct Compiled {
        std::string file;
        int number = 0;
        Runnable runnable{};
        Diagnostics diagnostics{};
    };

    static Reading readingOf(const std::string& file, int number);
    Compiled compile(const Reading& reading, Size output, double mostSeconds) const;
    void accept(Compiled compiled);
    bool hasItsPictures(const ShaderProgram& shader, PictureLoader::Need need);
    bool isOutOfDate(const Entry& entry) const;
    void startCompiling(Size output, double mostSeconds);
    void reportSlowCompiles();
    void reportDrawing();

    const SourceProvider& provider_;
    PictureLoader& pictures_;
    Log& log_;
    std::optional<Live> live_;
    std::optional<FileWatcher::Watch> watch_;
    std::map<std::string, Entry> entries_;
    std::map<std::string, ShaderVersion> givenVersions_;  ///< By file. Always empty in a live show.
    std::int64_t frame_ = 0;
    Mailbox<Reading> readings_{0};
    CompileThreads<Compiled> compilers_;
};

}  // namespace pvj
