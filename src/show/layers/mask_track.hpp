#pragma once

#include <optional>
#include <string_view>

#include "picture/picture_loader.hpp"

namespace pvj {

/// Which mask one layer shows. The last one stays until the next is ready. With none, the window is a box.
class MaskTrack {
public:
    struct State {
        std::optional<SourceSpec> shown{};
        bool operator==(const State&) const = default;
    };
    /// What the track needs to know about this frame.
    struct Frame {
        PictureLoader& loader;
        std::string_view word;  ///< If there is one, it stands in place of the file.
        std::string_view font;
        bool isInUse = false;               ///< Otherwise the mask is only kept ready.
        std::optional<SourceSpec> ofAct{};  ///< If there is one, it stands in place of the word and the file.
    };

    explicit MaskTrack(std::optional<SourceSpec> file) : file_(std::move(file)) {}
    const State& state() const { return state_; }
    void restore(const State& state) { state_ = state; }

    void advance(const Frame& frame);
    /// Asks for the mask on show again.
    void keep(PictureLoader& loader) const;

    /// Whether the layer should stay hidden, because its first mask is still being made.
    bool isWaiting() const { return isWaiting_; }
    const MaskOpenings& openings() const { return openings_; }

private:
    std::optional<SourceSpec> file_;
    State state_;
    // `advance` works these out anew, so they are no state.
    bool isWaiting_ = false;
    MaskOpenings openings_;
};

}  // namespace pvj
