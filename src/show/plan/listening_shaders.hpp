#pragma once

#include <set>

#include "picture/picture_loader.hpp"
#include "show/plan/frame_plan.hpp"
#include "show/set/set.hpp"

namespace pvj {

/// Passes one frame's requests on, and notes which of the shaders that are needed now have an input for sound.
class ListeningShaders : public PictureLoader {
public:
    explicit ListeningShaders(PictureLoader& inner) : inner_(inner) {}

    PictureStatus request(const SourceSpec& source, Need need) override;
    bool isEmpty() const { return files_.empty(); }
    /// Whether the plan draws one of them that the set names. One that a playlist found in a folder hears an input
    /// that is open, but is no reason to open one: nobody chose that shader, or has seen what it does.
    bool askForInput(const FramePlan& plan, const Set& set) const;

private:
    PictureLoader& inner_;
    std::set<std::string> files_;
};

}  // namespace pvj
