#pragma once

#include "live/live_output.hpp"
#include "live/performance.hpp"
#include "panel/desk.hpp"

namespace pvj {

/// Connects the panel to the running show.
class LiveDesk : public Desk {
public:
    LiveDesk(Performance& performance, LiveOutput& output, Desktop& desktop, const PictureSource& source, Log& log);

    /// Before each panel frame, in the output's GL context.
    void updateThumbnails() { thumbnails_.update(); }

    const Show& show() const override { return performance_.session().show(); }
    const Controller& controller() const override { return performance_.controller(); }
    const Venue& venue() const override { return performance_.venue(); }
    DeskStatus status() const override;
    unsigned thumbnail(const std::string& path, double& aspect) override;

    void apply(const Command& command) override;
    void request(Request request) override;
    void checkpoint() override { performance_.session().checkpoint(); }
    void edit(std::function<void(ShowDescription&)> change) override;
    void addLayerOf(const Path& fileOrFolder) override;
    void open(const Path& set) override { performance_.open(set); }
    void saveAs(const Path& file, bool replace) override;
    void adjust(const Venue& venue) override { performance_.adjust(venue); }
    void learn(const std::string& address) override;
    void unbind(const Binding& binding) override;
    void press(const KeyEvent& key) override { performance_.inputs().post(key); }

private:
    Performance& performance_;
    LiveOutput& output_;
    Desktop& desktop_;
    Log& log_;
    PictureCache thumbnails_;
    std::vector<std::string> audioInputs_;
};

}  // namespace pvj
