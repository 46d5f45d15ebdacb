#include "live/live_desk.hpp"

#include "formats/set/media_files.hpp"
#include "formats/set/set_writer.hpp"
#include "show/edits.hpp"

namespace pvj {

LiveDesk::LiveDesk(Performance& performance, LiveOutput& output, Desktop& desktop, const PictureSource& source,
                   Log& log)
    : performance_(performance),
      output_(output),
      desktop_(desktop),
      log_(log),
      thumbnails_(source, {32U << 20U, 512U << 10U, std::size_t{256} * 144}, log) {}

DeskStatus LiveDesk::status() const {
    const MonitorChoice::Placement& placement = output_.output().placement();
    const SetSession& session = performance_.session();
    return {session.path(),
            session.canUndo(),
            session.canRedo(),
            performance_.tempoStatus(),
            performance_.oscStatus(),
            performance_.audioStatus(),
            performance_.recording(),
            audioInputs_,
            desktop_.monitors(),
            placement.mode == MonitorChoice::Mode::Fullscreen ? placement.monitor.name : "",
            placement.mode == MonitorChoice::Mode::Hidden,
            output_.size(),
            output_.previewTexture(),
            output_.testCard};
}

unsigned LiveDesk::thumbnail(const std::string& path, double& aspect) {
    // A camera can be opened only once, and the show comes first.
    if (path.empty() || isCamera(path)) return 0;
    const PictureStatus status = thumbnails_.request(path, PictureLoader::Need::Now);
    aspect = status.aspect;
    return status.state == PictureStatus::State::Ready ? thumbnails_[status.id].texture.name() : 0;
}

void LiveDesk::apply(const Command& command) {
    // Storing a scene adds parameters, which must not happen under the panel's feet.
    if (!show().store()[command.target.id].address.ends_with("/store")) return performance_.apply(command);
    performance_.later([this, address = show().store().address(command.target), value = command.value] {
        if (const std::optional<Target> target = show().store().resolve(address)) performance_.apply({*target, value});
    });
}

void LiveDesk::request(Request request) {
    switch (request) {
        case Request::Undo: performance_.changeSession([](SetSession& session) { session.undo(); }); break;
        case Request::Redo: performance_.changeSession([](SetSession& session) { session.redo(); }); break;
        case Request::Identify: desktop_.identifyMonitors(); break;
        case Request::ToggleTestCard: output_.testCard = !output_.testCard; break;
        case Request::ListenToAudio:
            performance_.listenToAudio();
            performance_.inBackground("audio inputs", [this, &performance = performance_] {
                performance.later([this, inputs = listAudioInputs()] { audioInputs_ = inputs; });
            });
            break;
        case Request::ToggleRecording:
            performance_.record(performance_.recording().empty() ? timestampedFile(".take") : Path());
            break;
        case Request::Screenshot: output_.wantsScreenshot = true; break;
    }
}

void LiveDesk::edit(std::function<void(ShowDescription&)> change) {
    performance_.changeSession(
        [this, run = std::move(change), generation = performance_.session().generation()](SetSession& session) {
            if (session.generation() != generation) return;  // It was meant for a show that a reload has just replaced.
            const std::size_t layersBefore = show().store().layerCount();
            session.edit(run);
            const std::size_t layers = show().store().layerCount();
            if (layers > layersBefore) performance_.apply({{show().store().layerParameter(layers - 1, "select")}});
        });
}

void LiveDesk::addLayerOf(const Path& fileOrFolder) {
    performance_.inBackground("", [this, &performance = performance_, &log = log_, fileOrFolder] {
        const std::vector<std::string> files = findMedia(fileOrFolder);
        if (files.empty()) return log.warn("there are no pictures directly in " + fileOrFolder.string());
        performance.later([this, fileOrFolder, files] {
            edit([fileOrFolder, files](ShowDescription& show) { addLayer(show, fileOrFolder, files); });
        });
    });
}

void LiveDesk::saveAs(const Path& file, bool replace) {
    SetFile set = performance_.session().current();
    set.show.seed = performance_.session().set().show.seed;
    // A set that opens black or frozen would look broken.
    std::erase_if(set.show.settings, [](const Setting& setting) {
        return setting.address == "/master/blackout" || setting.address == "/master/freeze";
    });
    performance_.inBackground("", [&log = log_, set, file, replace] {
        try {
            if (!replace && std::filesystem::exists(file))
                throw Failure(file.string() + " is there already, and was left as it is");
            writeFileWhole(file, setText(set, file.parent_path()));
            log.info("saved " + file.string());
        } catch (const Failure& failure) {
            log.warn(failure.what());
        }
    });
}

void LiveDesk::learn(const std::string& address) {
    if (address.empty()) return performance_.controller().cancelLearning();
    performance_.controller().learn(address, show().store());
}

void LiveDesk::unbind(const Binding& binding) {
    performance_.later([this, binding] {
        performance_.controller().forget([&binding](const Binding& other) { return other == binding; },
                                         performance_.stage(steadySeconds()));
    });
}

}  // namespace pvj
