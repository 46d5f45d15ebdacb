#pragma once

#include "show/layer.hpp"

namespace pvj {

/// The most portals in one frame, over all layers. Past it the farthest are left out.
inline constexpr std::size_t kMostPortals = 1024;

/// All that reaches the show from outside, apart from commands.
struct FrameInput {
    double seconds = 0;  ///< Since the previous frame. May be of any length, and negative.
    double outputAspect = 16.0 / 9;
};

/// Turns commands and time into frame plans. Knows no clock, file or device. Frame thread only.
class Show : public CommandSink {
public:
    explicit Show(ShowDescription description);

    void apply(const Command& command) override;
    const FramePlan& advance(const FrameInput& input, PictureShelf& shelf);

    const ParameterStore& store() const { return store_; }
    /// For the addresses under /status, which only the frame loop knows.
    void report(GlobalKey key, double value) { store_.set(key, value); }
    const ShowDescription& description() const { return description_; }
    std::span<const Layer> layers() const { return layers_; }

private:
    void addLayer(const LayerDescription& layer);
    void fire(ParamId id);
    void select(double slot);
    double effective(GlobalKey key) const;
    void planPortals(const FrameInput& input, PictureShelf& shelf);

    ShowDescription description_;
    ParameterStore store_;
    Glides glides_{0};
    std::vector<Layer> layers_;
    MusicalTime music_;
    FramePlan plan_;
    bool started_ = false;
};

}  // namespace pvj
